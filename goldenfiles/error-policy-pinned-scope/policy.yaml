tools:
  pc_mine:
    description: Mine.
    operations:
      - {id: search_memory, pin: {scope_id: other}}
