settings:
  maxBytes: "4000"
