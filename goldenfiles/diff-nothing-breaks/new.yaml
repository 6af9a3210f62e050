openapi: 3.0.3
info: {title: Fixture, version: "0.1"}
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
  /export: {get: {operationId: export_all}}
  /c/approve: {post: {operationId: accept}}
  /search:
    post:
      operationId: search_memory
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Search"}}}}
      responses: {"200": {description: ""}}
  /remember:
    post:
      operationId: remember_memory
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Remember"}}}}
      responses: {"200": {description: ""}}
  /entries/get:
    post:
      operationId: get_memory_entry
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Cited"}}}}
      responses: {"200": {description: ""}}
  /entries/revise:
    post:
      operationId: revise_memory_entry
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Revise"}}}}
      responses: {"200": {description: ""}}
  /entries/retire:
    post:
      operationId: retire_memory_entry
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Cited"}}}}
      responses: {"200": {description: ""}}
  /artifact-candidates/list:
    post:
      operationId: list_artifact_candidates
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Scoped"}}}}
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
        status: {type: string, enum: [empty, ready]}
        content: {type: string}
        receipt: {type: string}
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
    Search:
      type: object
      additionalProperties: false
      required: [scope_id, query]
      properties:
        scope_id: {$ref: "#/components/schemas/Id"}
        query: {type: string, maxLength: 200000, pattern: '.*\S.*'}
        limit: {type: integer, maximum: 100, description: How many}
    Remember:
      type: object
      additionalProperties: false
      required: [kind, scope_id, text]
      description: New words
      properties:
        scope_id: {$ref: "#/components/schemas/Id"}
        tags: {type: array}
        kind: {$ref: "#/components/schemas/Id"}
        text: {type: string, maxLength: 200000, pattern: '.*\S.*'}
    Citation:
      type: object
      additionalProperties: false
      required: [entry_id]
      properties:
        entry_id: {$ref: "#/components/schemas/Id"}
    Cited:
      type: object
      additionalProperties: false
      required: [scope_id, citation]
      properties:
        scope_id: {$ref: "#/components/schemas/Id"}
        citation: {$ref: "#/components/schemas/Citation", description: Beside a reference}
    Revise:
      type: object
      additionalProperties: false
      required: [scope_id, citation, kind, text]
      properties:
        scope_id: {$ref: "#/components/schemas/Id"}
        citation: {$ref: "#/components/schemas/Citation"}
        kind: {$ref: "#/components/schemas/Id"}
        text: {type: string, maxLength: 200000, pattern: '.*\S.*'}
    Scoped:
      type: object
      additionalProperties: false
      required: [scope_id]
      properties:
        scope_id: {$ref: "#/components/schemas/Id"}
