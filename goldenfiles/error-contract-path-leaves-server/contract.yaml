openapi: 3.0.3
paths:
  "@other.test/x": {post: {operationId: prepare_context}}
