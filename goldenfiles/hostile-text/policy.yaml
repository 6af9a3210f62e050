# Only the tool under test.
profile: core
tools:
  pc_find:
    description: "'`${process.exit(1)} */ </script> \u2028\u2029\u202e\e[31m\n| [x](y) {{.}} \\\""
    operations: [find]
guidance: ["'`${process.exit(1)} */ </script> \u2028\u2029\u202e\e[31m\n| [x](y) {{.}} \\\""]
