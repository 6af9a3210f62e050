tools:
  pc_mine:
    description: Mine.
    operations: [replace_artifact]
