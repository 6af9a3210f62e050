openapi: 3.0.3
paths:
  /a: {$ref: "#/paths/~1a"}
