# Only the tool under test.
profile: core
tools:
  pc_find:
    description: Finds a thing.
    access: read
    operations: [find]
