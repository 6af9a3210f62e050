openapi: 3.0.3
paths:
  /a: {$ref: "../secrets.yaml#/a"}
