openapi: 3.1.0
info: {title: Shared schemas, version: 1.0.0}
components:
  schemas: {Id: {type: string}}
