version: 1
tools:
  pc_prefer:
    operations: [remember_memory]
