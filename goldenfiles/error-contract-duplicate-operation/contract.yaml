openapi: 3.0.3
paths:
  /a: {get: {operationId: same}}
  /b: {get: {operationId: same}}
