tools:
  pc_search:
    args: {query: false}
