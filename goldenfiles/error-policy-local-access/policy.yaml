version: 1
tools:
  pc_prefer:
    access: read
