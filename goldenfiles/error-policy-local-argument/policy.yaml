version: 1
tools:
  pc_prefer:
    args: {txet: The wish}
