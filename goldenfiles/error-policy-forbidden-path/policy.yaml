tools:
  pc_mine:
    description: Mine.
    operations: [accept]
