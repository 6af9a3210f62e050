tools:
  pc_mine:
    description: Mine.
    operations: [approve_candidate]
