openapi: 3.0.3
paths:
  /a: {$ref: "http://127.0.0.1:1/a.yaml"}
