openapi: 3.0.3
info: {title: Fixture, version: "'`${process.exit(1)} */ </script> \u2028\u2029\u202e\e[31m\n| [x](y) {{.}} \\\""}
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
  /find:
    post:
      operationId: find
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Find"}}}}
      responses: {"200": {description: ""}}
  /other:
    post:
      operationId: "'`${process.exit(1)} */ </script> \u2028\u2029\u202e\e[31m\n| [x](y) {{.}} \\\""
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
    Find:
      type: object
      required: [__proto__]
      properties:
        __proto__: {$ref: "#/components/schemas/__proto__"}
        ? "'`${process.exit(1)} */ </script> \u2028\u2029\u202e\e[31m\n| [x](y) {{.}} \\\""
        : {type: string, enum: ["'`${process.exit(1)} */ </script> \u2028\u2029\u202e\e[31m\n| [x](y) {{.}} \\\""], default: "'`${process.exit(1)} */ </script> \u2028\u2029\u202e\e[31m\n| [x](y) {{.}} \\\""}
        description: {type: string}
        $ref: {type: string}
    __proto__:
      type: object
      default: {__proto__: {polluted: true}}
      properties:
        __proto__: {type: boolean}
        constructor: {type: string}
