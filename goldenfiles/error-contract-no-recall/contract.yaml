openapi: 3.0.3
paths:
  /live: {get: {operationId: get_liveness}}
