tools:
  pc_serach: false
