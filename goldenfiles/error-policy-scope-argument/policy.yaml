tools:
  pc_mine:
    description: Mine.
    operations: [search_memory]
    args: {scope_id: Any project}
