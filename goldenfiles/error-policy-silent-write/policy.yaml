tools:
  pc_remember: {access: read}
