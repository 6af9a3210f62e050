tools:
  pc_mine:
    description: Mine.
    operations: [get_stat]
