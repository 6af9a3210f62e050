tools:
  pc_search:
    args:
      limit: {default: 500}
