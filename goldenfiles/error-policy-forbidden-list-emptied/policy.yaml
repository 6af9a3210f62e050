forbidden: {operations: []}
tools:
  pc_mine:
    description: Mine.
    operations: [create_scope]
