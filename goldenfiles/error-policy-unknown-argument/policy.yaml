tools:
  pc_search:
    args:
      limt: {default: 3}
