version: 1
profile: core
headers: {X-Team: blue}
tools:
  pc_memory_retire: false
  pc_memory_revise: false
  pc_memory_get: false
  pc_review_list: true
  pc_search:
    description: Search what the team knows.
    access: ask
    args:
      limit: {default: 3, enabled: false}
  pc_prefer:
    description: Keep a wish of the user's.
    args: {text: The wish, replaces: false}
  pc_stats:
    description: Count what is stored.
    operations: [get_stats]
forbidden:
  operations: [list_atomic_*]
