openapi: 3.1.0
info: {title: Events, version: 1.0.0}
webhooks:
  memoryChanged:
    post:
      responses: {"200": {description: Received}}
