tools:
  pc_mine: {operations: [get_stats]}
