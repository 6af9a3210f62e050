openapi: 3.0.3
info: {title: Fixture, version: "1"}
paths:
  /recall:
    post:
      operationId: prepare_context
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Recall"}}}}
      responses: {"200": {description: "", content: {application/json: {schema: {$ref: "#/components/schemas/Recalled"}}}}}
  /capture:
    post:
      operationId: capture_content_source
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Capture"}}}}
      responses: {"200": {description: ""}}
components:
  schemas:
    Id: {type: string, minLength: 1}
    Recall:
      type: object
      additionalProperties: false
      required: [scope_id, query]
      properties:
        scope_id: {$ref: "#/components/schemas/Id"}
        query: {type: string, maxLength: 500}
        max_bytes: {type: integer}
    Recalled:
      type: object
      additionalProperties: false
      required: [schema, status, content, content_bytes]
      properties:
        schema: {type: string, enum: [powercontext.prepared-context.v1]}
        status: {type: string, enum: [ready, empty]}
        content: {type: string}
        content_bytes: {type: integer}
    Capture:
      type: object
      additionalProperties: false
      required: [scope_id, source_id, content]
      properties:
        scope_id: {$ref: "#/components/schemas/Id"}
        source_id: {$ref: "#/components/schemas/Id"}
        content: {type: string, maxLength: 200000, pattern: '.*\S.*'}
        metadata: {type: object}
