tools:
  pc_mine:
    description: Mine.
    access: read
    operations: [remember_memory]
