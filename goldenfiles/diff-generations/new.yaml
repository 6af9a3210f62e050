openapi: 3.0.3
info: {title: Fixture, version: "1.4"}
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
  /flush:
    post:
      operationId: flush_memory
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Scoped"}}}}
      responses: {"200": {description: ""}}
  /resolve:
    post:
      operationId: resolve_scope_binding
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Resolve"}}}}
      responses: {"200": {description: ""}}
  /scopes:
    post:
      operationId: create_scope
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewScope"}}}}
      responses: {"200": {description: ""}}
  /bindings:
    put:
      operationId: set_scope_binding
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Binding"}}}}
      responses: {"200": {description: ""}}
  /scopes/{scope_id}/{family}/{artifact_id}:
    parameters:
      - {name: scope_id, in: path, required: true, schema: {$ref: "#/components/schemas/Id"}}
      - {name: family, in: path, required: true, schema: {type: string, enum: [atomic-memory, skill]}}
      - {name: artifact_id, in: path, required: true, schema: {$ref: "#/components/schemas/Id"}}
    get:
      operationId: get_artifact
      responses: {"200": {description: "", headers: {ETag: {schema: {type: string}}}}}
    put:
      operationId: replace_artifact
      parameters: [{name: If-Match, in: header, required: true, schema: {$ref: "#/components/schemas/Id"}}]
      requestBody: {content: {application/json: {schema: {oneOf: [{$ref: "#/components/schemas/Scoped"}, {$ref: "#/components/schemas/ReplaceAtomicMemoryArtifactRequest"}]}}}}
      responses: {"200": {description: ""}}
  /atomic/list:
    post:
      operationId: list_atomic_memories
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Scoped"}}}}
      responses: {"200": {description: ""}}
  /atomic/lifecycle:
    post:
      operationId: change_atomic_memory_lifecycle
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Lifecycle"}}}}
      responses: {"200": {description: ""}}
  /candidates/list:
    post:
      operationId: list_candidates
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Scoped"}}}}
      responses: {"200": {description: ""}}
  /stats:
    post:
      operationId: get_stats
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
    Search:
      type: object
      additionalProperties: false
      required: [scope_id, query]
      properties:
        scope_id: {$ref: "#/components/schemas/Id"}
        query: {type: string, maxLength: 200000, pattern: '.*\S.*'}
        limit: {type: integer, maximum: 50}
    Remember:
      type: object
      additionalProperties: false
      required: [scope_id, kind, text]
      properties:
        scope_id: {$ref: "#/components/schemas/Id"}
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
    Resolve:
      type: object
      additionalProperties: false
      required: []
      properties:
        binding_keys: {type: array}
        allow_default: {type: boolean}
    NewScope:
      type: object
      additionalProperties: false
      required: [title, summary, idempotency_key]
      properties:
        title: {$ref: "#/components/schemas/Id"}
        summary: {$ref: "#/components/schemas/Id"}
        idempotency_key: {$ref: "#/components/schemas/Id"}
    Binding:
      type: object
      additionalProperties: false
      required: [key, scope_id]
      properties:
        key: {type: object}
        scope_id: {$ref: "#/components/schemas/Id"}
    ReplaceAtomicMemoryArtifactRequest:
      type: object
      additionalProperties: false
      required: [content]
      properties:
        content: {$ref: "#/components/schemas/Entry"}
    Entry:
      type: object
      additionalProperties: false
      required: [kind, text]
      properties:
        kind: {$ref: "#/components/schemas/Id"}
        text: {type: string, maxLength: 200000, pattern: '.*\S.*'}
    Lifecycle:
      type: object
      additionalProperties: false
      required: [scope_id, state, target]
      properties:
        scope_id: {$ref: "#/components/schemas/Id"}
        state: {type: string, enum: [forgotten]}
        target: {$ref: "#/components/schemas/Target"}
    Target:
      type: object
      additionalProperties: false
      required: [artifact, state_version]
      properties:
        artifact: {$ref: "#/components/schemas/Artifact"}
        state_version: {type: integer}
    Artifact:
      type: object
      additionalProperties: false
      required: [family, artifact_id, revision]
      properties:
        family: {$ref: "#/components/schemas/Id"}
        artifact_id: {$ref: "#/components/schemas/Id"}
        revision: {type: integer}
