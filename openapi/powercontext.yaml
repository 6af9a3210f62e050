# Wire facts of the PowerContext Server's API, written by "pcgen contract pull".
openapi: 3.0.3
info:
  title: PowerContext API
  version: 1.4.1
paths:
  /health/live:
    get:
      operationId: get_liveness
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HealthResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
      security: []
  /health/ready:
    get:
      operationId: get_readiness
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReadinessResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '503':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReadinessResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
      security: []
  /v1/access/audit/list:
    post:
      operationId: list_access_audit
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ListAccessAuditRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AccessAuditPage'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: access.self
        resource:
          type: server
  /v1/access/bindings/create:
    post:
      operationId: create_access_binding
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateAccessBindingRequest'
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AccessBinding'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: access.self
        resource:
          type: server
  /v1/access/bindings/list:
    post:
      operationId: list_access_bindings
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ListAccessBindingsRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AccessBindingPage'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: access.self
        resource:
          type: server
  /v1/access/bindings/replace:
    post:
      operationId: replace_access_binding
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReplaceAccessBindingRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AccessBindingReplacement'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: access.self
        resource:
          type: server
  /v1/access/bindings/revoke:
    post:
      operationId: revoke_access_binding
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RevokeAccessBindingRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AccessBinding'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: access.self
        resource:
          type: server
  /v1/access/check:
    post:
      operationId: check_access
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AccessCheckRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AccessCheckResponse'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: access.self
        resource:
          type: server
  /v1/access/me:
    get:
      operationId: get_access_principal
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AccessMeResponse'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: access.self
        resource:
          type: server
      x-powercontext-feature-contracts: [access.principal]
  /v1/access/resources/list:
    post:
      operationId: list_access_resources
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ListAccessResourcesRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AccessResourcePage'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: access.self
        resource:
          type: server
  /v1/access/roles/list:
    post:
      operationId: list_access_roles
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ListAccessRolesRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AccessRolePage'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: access.self
        resource:
          type: server
  /v1/artifact-publications:
    post:
      operationId: publish_artifact
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PublishArtifactRequest'
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ArtifactPublication'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: publish_artifact_access
  /v1/atomic-memory/lifecycle:
    post:
      operationId: change_atomic_memory_lifecycle
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AtomicMemoryLifecycleRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AtomicMemoryMutationResponse'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: atomic_memory_domain_access
      x-powercontext-scope-mode: current
  /v1/atomic-memory/list:
    post:
      operationId: list_atomic_memories
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ListAtomicMemoryRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListAtomicMemoryResponse'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/atomic-memory/merges:
    post:
      operationId: merge_atomic_memories
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MergeAtomicMemoryRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AtomicMemoryMutationResponse'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: atomic_memory_domain_access
      x-powercontext-scope-mode: current
  /v1/atomic-memory/restoration-previews:
    post:
      operationId: preview_atomic_memory_restoration
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AtomicMemoryRestorationPreviewRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AtomicMemoryRestorationPreview'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: atomic_memory_domain_access
      x-powercontext-scope-mode: current
  /v1/atomic-memory/restorations:
    post:
      operationId: restore_atomic_memory
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AtomicMemoryRestorationRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AtomicMemoryRestorationResponse'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: atomic_memory_domain_access
      x-powercontext-scope-mode: current
  /v1/atomic-memory/search:
    post:
      operationId: search_atomic_memory
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SearchAtomicMemoryRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SearchAtomicMemoryResponse'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/candidates/approve:
    post:
      operationId: approve_candidate
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ApproveCandidateRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Candidate'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '426':
          $ref: '#/components/responses/ClientUpgradeRequired'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.review
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/candidates/get:
    post:
      operationId: get_candidate
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GetCandidateRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Candidate'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '426':
          $ref: '#/components/responses/ClientUpgradeRequired'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/candidates/history:
    post:
      operationId: get_candidate_history
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GetCandidateRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CandidateHistory'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '426':
          $ref: '#/components/responses/ClientUpgradeRequired'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/candidates/list:
    post:
      operationId: list_candidates
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ListCandidatesRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CandidatePage'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '426':
          $ref: '#/components/responses/ClientUpgradeRequired'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/candidates/reject:
    post:
      operationId: reject_candidate
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RejectCandidateRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Candidate'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '426':
          $ref: '#/components/responses/ClientUpgradeRequired'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.review
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/candidates/revise:
    post:
      operationId: revise_candidate
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviseCandidateRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Candidate'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '426':
          $ref: '#/components/responses/ClientUpgradeRequired'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.review
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/capabilities:
    get:
      operationId: get_capabilities
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Capabilities'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: server.observe
        resource:
          type: server
  /v1/connector-checkpoints/commit:
    post:
      operationId: commit_connector_checkpoint
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CommitConnectorCheckpointRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ConnectorCheckpointState'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.contribute
        resource:
          scope-id-from: binding.scope_id
          type: scope
  /v1/connector-checkpoints/get:
    post:
      operationId: get_connector_checkpoint
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GetConnectorCheckpointRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ConnectorCheckpointState'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.contribute
        resource:
          scope-id-from: binding.scope_id
          type: scope
  /v1/context/bootstrap:
    post:
      operationId: prepare_bootstrap_context
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BootstrapContextRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BootstrapContext'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/context/bootstrap/receipts:
    post:
      operationId: record_bootstrap_delivery
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RecordBootstrapDeliveryRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BootstrapDeliveryReceipt'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/context/prepare:
    post:
      operationId: prepare_context
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PrepareContextRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PreparedContext'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/experience/generate:
    post:
      operationId: generate_experience
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GenerateExperienceRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GeneratedCandidateResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: experience_candidate_write_access
      x-powercontext-scope-mode: current
  /v1/experience/get:
    post:
      operationId: get_experience
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GetExperienceRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExperienceArtifact'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: exact_experience_access
      x-powercontext-scope-mode: current
  /v1/experience/propose:
    post:
      operationId: propose_experience
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProposeExperienceRequest'
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Candidate'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: experience_candidate_write_access
      x-powercontext-scope-mode: current
  /v1/external-skills/import:
    post:
      operationId: import_external_skill
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ImportExternalSkillRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GeneratedCandidateResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.contribute
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/external-skills/list:
    post:
      operationId: list_external_skills
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ListExternalSkillsRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListExternalSkillsResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: server.observe
        resource:
          type: server
      x-powercontext-scope-mode: current
  /v1/external-skills/resolve:
    post:
      operationId: resolve_external_skill
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResolveExternalSkillRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExternalSkillResolution'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: server.observe
        resource:
          type: server
      x-powercontext-scope-mode: current
  /v1/external-skills/scan:
    post:
      operationId: scan_external_skills
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ScanExternalSkillsRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScanExternalSkillsResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: server.admin
        resource:
          type: server
      x-powercontext-scope-mode: current
  /v1/handoff-reports/get:
    post:
      operationId: get_handoff_report
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GetHandoffReportRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HandoffReportResponse'
            text/markdown:
              schema:
                type: string
          headers:
            Cache-Control:
              schema:
                type: string
                enum: [no-store]
            Content-Disposition:
              schema:
                type: string
            X-PowerContext-Report-Digest:
              schema:
                type: string
                pattern: ^sha256:[0-9a-f]{64}$
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
            X-PowerContext-Selection-Digest:
              schema:
                type: string
                pattern: ^sha256:[0-9a-f]{64}$
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/ReportTooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: scope_selection_read_access
      x-powercontext-scope-mode: selection
  /v1/handoff/activate:
    post:
      operationId: activate_handoff
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActivateHandoffRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HandoffActivation'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.contribute
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/handoff/commit:
    post:
      operationId: commit_handoff
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CommitHandoffRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CommittedHandoff'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: commit_handoff_access
      x-powercontext-scope-mode: current
  /v1/handoff/continue:
    post:
      operationId: continue_handoff
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ContinueHandoffRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HandoffResolution'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: continue_handoff_access
      x-powercontext-scope-mode: current
  /v1/handoff/finalize:
    post:
      operationId: finalize_handoff
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FinalizeHandoffRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PreparedHandoff'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.contribute
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/handoff/hint:
    post:
      operationId: prepare_handoff_hint
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PrepareHandoffHintRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PreparedContext'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: continue_handoff_access
      x-powercontext-scope-mode: current
  /v1/handoff/prepare:
    post:
      operationId: prepare_handoff
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PrepareHandoffRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HandoffDraft'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.contribute
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/memory/capacity:
    post:
      operationId: get_memory_capacity
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GetMemoryCapacityRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MemoryCapacity'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: atomic_memory_domain_access
      x-powercontext-scope-mode: none
  /v1/memory/changes:
    post:
      operationId: list_memory_changes
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ListMemoryChangesRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListMemoryChangesResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: none
  /v1/memory/entries/get:
    post:
      operationId: get_memory_entry
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GetMemoryEntryRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GetMemoryEntryResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: exact_memory_access
      x-powercontext-feature-contracts: [memory.explicit]
      x-powercontext-scope-mode: current
  /v1/memory/entries/list:
    post:
      operationId: list_memory_entries
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ListMemoryEntriesRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListMemoryEntriesResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/memory/entries/retire:
    post:
      operationId: retire_memory_entry
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RetireMemoryEntryRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MemoryMutationResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: exact_memory_write_access
      x-powercontext-scope-mode: none
  /v1/memory/entries/revise:
    post:
      operationId: revise_memory_entry
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviseMemoryEntryRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MemoryMutationResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: exact_memory_write_access
      x-powercontext-scope-mode: none
  /v1/memory/flush:
    post:
      operationId: flush_memory
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FlushMemoryRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FlushMemoryResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.contribute
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/memory/remember:
    post:
      operationId: remember_memory
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RememberMemoryRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MemoryMutationResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.contribute
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-feature-contracts: [memory.explicit]
      x-powercontext-scope-mode: current
  /v1/memory/search:
    post:
      operationId: search_memory
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SearchMemoryRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SearchMemoryResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-feature-contracts: [memory.explicit]
      x-powercontext-scope-mode: current
  /v1/profile/flush:
    post:
      operationId: flush_profile
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FlushProfileRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FlushProfileResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.contribute
        resource:
          scope-id-from: scope_id
          type: scope
  /v1/scope-bindings:
    put:
      operationId: set_scope_binding
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SetScopeBindingRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScopeBinding'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: server.admin
        resource:
          type: server
  /v1/scope-bindings/clear:
    post:
      operationId: clear_scope_binding
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClearScopeBindingRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClearScopeBindingResponse'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: server.admin
        resource:
          type: server
  /v1/scope-bindings/resolve:
    post:
      operationId: resolve_scope_binding
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResolveScopeBindingRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScopeDescriptor'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: server.observe
        resource:
          type: server
  /v1/scopes:
    get:
      operationId: list_scopes
      parameters:
        - name: query
          in: query
          required: false
          schema:
            type: string
            maxLength: 256
        - name: query_field
          in: query
          required: false
          schema:
            $ref: '#/components/schemas/ScopeQueryField'
        - name: parent_scope_id
          in: query
          required: false
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
        - name: external_reference_kind
          in: query
          required: false
          schema:
            type: string
            maxLength: 128
            minLength: 1
            pattern: .*\S.*
        - name: binding_integration
          in: query
          required: false
          schema:
            type: string
            maxLength: 128
            minLength: 1
            pattern: .*\S.*
        - name: binding_kind
          in: query
          required: false
          schema:
            type: string
            maxLength: 64
            minLength: 1
            pattern: .*\S.*
        - name: limit
          in: query
          required: false
          schema:
            type: integer
            default: 50
            maximum: 100
            minimum: 1
        - name: cursor
          in: query
          required: false
          schema:
            type: string
            maxLength: 4096
            minLength: 1
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScopePage'
          description: ''
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '410':
          $ref: '#/components/responses/CursorExpired'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: server.observe
        resource:
          type: server
      x-powercontext-feature-contracts: [scope.selection]
    post:
      operationId: create_scope
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateScopeRequest'
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScopeDescriptor'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: server.admin
        resource:
          type: server
  /v1/scopes/default:
    get:
      operationId: get_default_scope
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScopeDescriptor'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: server.observe
        resource:
          type: server
      x-powercontext-feature-contracts: [scope.selection]
    put:
      operationId: set_default_scope
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SetDefaultScopeRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScopeDescriptor'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: server.admin
        resource:
          type: server
  /v1/scopes/selection/resolve:
    post:
      operationId: resolve_scope_selection
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResolveScopeSelectionRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScopePage'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: scope_selection_read_access
  /v1/scopes/{scope_id}:
    get:
      operationId: get_scope
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScopeDescriptor'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: path_scope_read_access
      x-powercontext-feature-contracts: [scope.selection]
    put:
      operationId: update_scope
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UpdateScopeRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScopeDescriptor'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: path_scope_admin_access
  /v1/scopes/{scope_id}/artifact-handles/{family}/{key}:
    get:
      operationId: resolve_artifact_handle
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
        - name: family
          in: path
          required: true
          schema:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[\x21-\x7E]+$
        - name: key
          in: path
          required: true
          schema:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[a-z0-9]+(?:-[a-z0-9]+)*$
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ArtifactHandleBinding'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
    put:
      operationId: bind_artifact_handle
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
        - name: family
          in: path
          required: true
          schema:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[\x21-\x7E]+$
        - name: key
          in: path
          required: true
          schema:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[a-z0-9]+(?:-[a-z0-9]+)*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BindArtifactHandleRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ArtifactHandleBinding'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.admin
        resource:
          scope-id-from: scope_id
          type: scope
  /v1/scopes/{scope_id}/artifact-tags/query:
    post:
      operationId: query_artifact_tags
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/QueryArtifactTagsRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ArtifactTagPage'
          description: ''
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '410':
          $ref: '#/components/responses/CursorExpired'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: path_scope_read_access
  /v1/scopes/{scope_id}/artifacts:
    post:
      operationId: create_artifact
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateArtifactRequest'
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ArtifactCreated'
          headers:
            ETag:
              $ref: '#/components/headers/ArtifactETag'
            Location:
              $ref: '#/components/headers/Location'
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: create_artifact_access
  /v1/scopes/{scope_id}/artifacts/atomic-memory/{artifact_id}/state:
    get:
      operationId: get_atomic_memory_state
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
        - name: artifact_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 128
            minLength: 1
        - name: If-None-Match
          in: header
          required: false
          schema:
            type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AtomicMemoryStateResponse'
          headers:
            ETag:
              schema:
                type: string
          description: ''
        '304':
          headers:
            ETag:
              schema:
                type: string
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: atomic_memory_state_access
      x-powercontext-scope-mode: current
  /v1/scopes/{scope_id}/artifacts/memory/{artifact_id}/entries/{entry_id}/tags:
    get:
      operationId: get_memory_entry_tags
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
        - name: artifact_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 128
            minLength: 1
        - name: entry_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 128
            minLength: 1
        - name: If-None-Match
          in: header
          required: false
          schema:
            type: string
            minLength: 1
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ArtifactTagSet'
          headers:
            ETag:
              schema:
                type: string
          description: ''
        '304':
          headers:
            ETag:
              schema:
                type: string
          description: ''
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: path_memory_entry_read_access
    put:
      operationId: replace_memory_entry_tags
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
        - name: artifact_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 128
            minLength: 1
        - name: entry_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 128
            minLength: 1
        - name: If-Match
          in: header
          required: true
          schema:
            type: string
            minLength: 1
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReplaceArtifactTagsRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ArtifactTagSet'
          headers:
            ETag:
              schema:
                type: string
          description: ''
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '412':
          $ref: '#/components/responses/PreconditionFailed'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '428':
          $ref: '#/components/responses/PreconditionRequired'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: path_memory_entry_write_access
  /v1/scopes/{scope_id}/artifacts/{family}:
    get:
      operationId: list_artifacts
      parameters:
        - name: tag
          in: query
          required: false
          explode: true
          schema:
            type: array
            items:
              type: string
              maxLength: 64
              minLength: 1
            maxItems: 16
            minItems: 1
          style: form
        - name: tag_match
          in: query
          required: false
          schema:
            $ref: '#/components/schemas/TagMatch'
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
        - name: family
          in: path
          required: true
          schema:
            $ref: '#/components/schemas/ArtifactReadFamily'
        - name: limit
          in: query
          required: false
          schema:
            type: integer
            default: 50
            maximum: 100
            minimum: 1
        - name: cursor
          in: query
          required: false
          schema:
            type: string
            maxLength: 4096
            minLength: 1
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ArtifactPage'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '410':
          $ref: '#/components/responses/CursorExpired'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
  /v1/scopes/{scope_id}/artifacts/{family}/search:
    post:
      operationId: search_artifacts
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
        - name: family
          in: path
          required: true
          schema:
            type: string
            minLength: 1
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SearchArtifactsRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SearchArtifactsResponse'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
  /v1/scopes/{scope_id}/artifacts/{family}/{artifact_id}:
    get:
      operationId: get_artifact
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
        - name: family
          in: path
          required: true
          schema:
            $ref: '#/components/schemas/ArtifactReadFamily'
        - name: artifact_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[\x21-\x7E]+$
        - name: If-None-Match
          in: header
          required: false
          schema:
            type: string
            minLength: 1
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ArtifactRevision'
          headers:
            ETag:
              $ref: '#/components/headers/ArtifactETag'
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '304':
          headers:
            ETag:
              $ref: '#/components/headers/ArtifactETag'
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: path_artifact_read_access
      x-powercontext-scope-mode: current
    put:
      operationId: replace_artifact
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
        - name: family
          in: path
          required: true
          schema:
            type: string
            enum: [memory, atomic-memory, experience, skill, handoff, prompt, topic-memory, profile]
        - name: artifact_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[\x21-\x7E]+$
        - name: If-Match
          in: header
          required: true
          schema:
            type: string
            minLength: 1
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReplaceArtifactRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ArtifactRevision'
          headers:
            ETag:
              $ref: '#/components/headers/ArtifactETag'
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '412':
          $ref: '#/components/responses/PreconditionFailed'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '428':
          $ref: '#/components/responses/PreconditionRequired'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: path_artifact_write_access
      x-powercontext-scope-mode: current
  /v1/scopes/{scope_id}/artifacts/{family}/{artifact_id}/revisions:
    get:
      operationId: list_artifact_revisions
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
        - name: family
          in: path
          required: true
          schema:
            $ref: '#/components/schemas/ArtifactReadFamily'
        - name: artifact_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[\x21-\x7E]+$
        - name: limit
          in: query
          required: false
          schema:
            type: integer
            default: 50
            maximum: 100
            minimum: 1
        - name: cursor
          in: query
          required: false
          schema:
            type: string
            maxLength: 4096
            minLength: 1
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ArtifactRevisionPage'
          description: ''
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '410':
          $ref: '#/components/responses/CursorExpired'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: path_artifact_read_access
  /v1/scopes/{scope_id}/artifacts/{family}/{artifact_id}/revisions/{revision}:
    get:
      operationId: get_artifact_revision
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
        - name: family
          in: path
          required: true
          schema:
            $ref: '#/components/schemas/ArtifactReadFamily'
        - name: artifact_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[\x21-\x7E]+$
        - name: revision
          in: path
          required: true
          schema:
            type: integer
            minimum: 1
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ArtifactRevision'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: path_artifact_read_access
      x-powercontext-scope-mode: current
  /v1/scopes/{scope_id}/artifacts/{family}/{artifact_id}/tags:
    get:
      operationId: get_artifact_tags
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
        - name: family
          in: path
          required: true
          schema:
            $ref: '#/components/schemas/TaggableArtifactFamily'
        - name: artifact_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 128
            minLength: 1
        - name: If-None-Match
          in: header
          required: false
          schema:
            type: string
            minLength: 1
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ArtifactTagSet'
          headers:
            ETag:
              schema:
                type: string
          description: ''
        '304':
          headers:
            ETag:
              schema:
                type: string
          description: ''
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: path_artifact_read_access
    put:
      operationId: replace_artifact_tags
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
        - name: family
          in: path
          required: true
          schema:
            $ref: '#/components/schemas/TaggableArtifactFamily'
        - name: artifact_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 128
            minLength: 1
        - name: If-Match
          in: header
          required: true
          schema:
            type: string
            minLength: 1
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReplaceArtifactTagsRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ArtifactTagSet'
          headers:
            ETag:
              schema:
                type: string
          description: ''
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '412':
          $ref: '#/components/responses/PreconditionFailed'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '428':
          $ref: '#/components/responses/PreconditionRequired'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: path_artifact_tags_write_access
  /v1/scopes/{scope_id}/code/query:
    post:
      operationId: query_code
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CodeQueryRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CodeQueryResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '501':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ErrorResponse'
          description: ''
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/scopes/{scope_id}/dream:
    get:
      operationId: list_dream_runs
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
        - name: status
          in: query
          required: false
          schema:
            type: string
            enum: [queued, running, succeeded, failed]
        - name: operation
          in: query
          required: false
          schema:
            type: string
            enum: [refine_experience, derive_skill]
        - name: cursor
          in: query
          required: false
          schema:
            type: string
        - name: limit
          in: query
          required: false
          schema:
            type: integer
            default: 20
            maximum: 100
            minimum: 1
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DreamRunPage'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '426':
          $ref: '#/components/responses/ClientUpgradeRequired'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: path_scope_read_access
    post:
      operationId: create_dream_run
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateDreamRunRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DreamRun'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DreamRun'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '426':
          $ref: '#/components/responses/ClientUpgradeRequired'
        '429':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ErrorResponse'
          headers:
            Retry-After:
              schema:
                type: integer
                minimum: 1
          description: ''
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: path_scope_read_access
  /v1/scopes/{scope_id}/dream/{run_id}:
    get:
      operationId: get_dream_run
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
        - name: run_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 64
            minLength: 1
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DreamRun'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '426':
          $ref: '#/components/responses/ClientUpgradeRequired'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: path_scope_read_access
  /v1/scopes/{scope_id}/profile-policy:
    get:
      operationId: get_profile_policy
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProfilePolicyResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
    put:
      operationId: put_profile_policy
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PutProfilePolicyRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProfilePolicyResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.admin
        resource:
          scope-id-from: scope_id
          type: scope
  /v1/scopes/{scope_id}/prompts/{prompt_key}:
    get:
      operationId: get_prompt_configuration
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
        - name: prompt_key
          in: path
          required: true
          schema:
            $ref: '#/components/schemas/PromptKey'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PromptConfiguration'
          headers:
            Cache-Control:
              schema:
                type: string
                enum: [no-store]
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
  /v1/scopes/{scope_id}/prompts/{prompt_key}/demonstrations:
    post:
      operationId: generate_prompt_demonstrations
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
        - name: prompt_key
          in: path
          required: true
          schema:
            type: string
            enum:
              - memory.extract
              - memory.rerank
              - atomic_memory.extract
              - atomic_memory.reconcile
              - experience.incubate
              - experience.generate
              - skill.generate
              - handoff.generate
              - topic_memory.probe
              - topic_memory.global
              - topic_memory.planner
              - topic_memory.evolve
              - topic_memory.temporary
              - topic_memory.reduce
              - topic_memory.reconcile
              - profile.generate
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GeneratePromptDemonstrationsRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PromptDemonstrationResult'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.admin
        resource:
          scope-id-from: scope_id
          type: scope
  /v1/scopes/{scope_id}/sources:
    get:
      operationId: list_sources
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
        - name: limit
          in: query
          required: false
          schema:
            type: integer
            default: 50
            maximum: 100
            minimum: 1
        - name: cursor
          in: query
          required: false
          schema:
            type: string
            maxLength: 4096
            minLength: 1
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SourcePage'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '410':
          $ref: '#/components/responses/CursorExpired'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: path_scope_read_access
    post:
      operationId: create_source
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateSourceRequest'
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SourceRecord'
          headers:
            Location:
              $ref: '#/components/headers/Location'
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.contribute
        resource:
          scope-id-from: scope_id
          type: scope
  /v1/scopes/{scope_id}/sources/{source_type}/{source_id}:
    get:
      operationId: get_source
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
        - name: source_type
          in: path
          required: true
          schema:
            type: string
            enum: [content]
        - name: source_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SourceRecord'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: path_scope_read_access
  /v1/scopes/{scope_id}/subject-sources:
    post:
      operationId: create_subject_source
      parameters:
        - name: scope_id
          in: path
          required: true
          schema:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateSubjectSourceRequest'
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CreateSubjectSourceResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.contribute
        resource:
          scope-id-from: scope_id
          type: scope
  /v1/server-info:
    get:
      operationId: get_server_info
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServerInfo'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: server.observe
        resource:
          type: server
  /v1/skill/generate:
    post:
      operationId: generate_skill
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GenerateSkillRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GeneratedCandidateResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: skill_candidate_write_access
      x-powercontext-scope-mode: current
  /v1/skill/get:
    post:
      operationId: get_skill
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GetSkillRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SkillArtifact'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: exact_skill_access
      x-powercontext-scope-mode: current
  /v1/skill/library:
    post:
      operationId: list_managed_skills
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ListManagedSkillsRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListManagedSkillsResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/skill/lifecycle:
    post:
      operationId: update_skill_lifecycle
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UpdateSkillLifecycleRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SkillGovernance'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: skill_identity_write_access
      x-powercontext-scope-mode: current
  /v1/skill/package/download:
    post:
      operationId: download_skill_package
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GetSkillPackageRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SkillPackageDownload'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: exact_skill_access
      x-powercontext-scope-mode: current
  /v1/skill/package/manifest:
    post:
      operationId: get_skill_package_manifest
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GetSkillPackageRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SkillPackageManifest'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: exact_skill_access
      x-powercontext-scope-mode: current
  /v1/skill/package/propose:
    post:
      operationId: propose_skill_package
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProposeSkillPackageRequest'
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Candidate'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: skill_candidate_write_access
      x-powercontext-scope-mode: current
  /v1/skill/propose:
    post:
      operationId: propose_skill
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProposeSkillRequest'
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Candidate'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: skill_candidate_write_access
      x-powercontext-scope-mode: current
  /v1/skill/remote/package/download:
    post:
      operationId: download_remote_skill_package
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DownloadRemoteSkillPackageRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SkillPackageDownload'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
      security:
        - TargetBearerAuth: []
  /v1/skill/remote/publication/publish:
    post:
      operationId: publish_remote_skill
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PublishRemoteSkillRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RemoteSkillPublication'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: publish_remote_skill_access
      x-powercontext-scope-mode: current
  /v1/skill/remote/publication/unpublish:
    post:
      operationId: unpublish_remote_skill
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UnpublishRemoteSkillRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RemoteSkillPublication'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.admin
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/skill/remote/receipt:
    post:
      operationId: record_remote_skill_receipt
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RecordRemoteSkillReceiptRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RemoteSkillReceiptResponse'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
      security:
        - TargetBearerAuth: []
  /v1/skill/remote/reconcile:
    post:
      operationId: reconcile_remote_skills
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReconcileRemoteSkillsRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReconcileRemoteSkillsResponse'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
      security:
        - TargetBearerAuth: []
  /v1/skill/remote/target/create:
    post:
      operationId: create_remote_skill_target
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateRemoteSkillTargetRequest'
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RemoteSkillTargetEnrollment'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.admin
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/skill/remote/target/enroll:
    post:
      operationId: enroll_remote_skill_target
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EnrollRemoteSkillTargetRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RemoteSkillTargetCredential'
          description: ''
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
      security: []
  /v1/skill/remote/target/rename:
    post:
      operationId: rename_remote_skill_target
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RenameRemoteSkillTargetRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RemoteSkillTarget'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.admin
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/skill/remote/target/revoke:
    post:
      operationId: revoke_remote_skill_target
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RevokeRemoteSkillTargetRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RemoteSkillTarget'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.admin
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/skill/remote/targets:
    post:
      operationId: list_remote_skill_targets
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ListRemoteSkillTargetsRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListRemoteSkillTargetsResponse'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.admin
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/skill/usage:
    post:
      operationId: record_skill_usage
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RecordSkillUsageRequest'
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CaptureContentSourceResponse'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: skill_usage_access
      x-powercontext-scope-mode: current
  /v1/source-definitions/register:
    post:
      operationId: register_source_definition
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RegisterSourceDefinitionRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SourceDefinitionManifest'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: server.admin
        resource:
          type: server
  /v1/source-observations:
    post:
      operationId: submit_source_observation
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SubmitSourceObservationRequest'
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SourceObservationReceipt'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.contribute
        resource:
          scope-id-from: scope_id
          type: scope
  /v1/sources/content:
    post:
      operationId: capture_content_source
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CaptureContentSourceRequest'
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CaptureContentSourceResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.contribute
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/sources/working-notes:
    post:
      operationId: capture_working_note
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CaptureWorkingNoteRequest'
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CaptureContentSourceResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.contribute
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/stats:
    post:
      operationId: get_stats
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GetStatsRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScopedStats'
          headers:
            Cache-Control:
              schema:
                type: string
                enum: [no-store]
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: scope_selection_read_access
      x-powercontext-scope-mode: selection
  /v1/topic-memory/flush:
    post:
      operationId: flush_topic_memory
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FlushTopicMemoryRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FlushTopicMemoryResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.contribute
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/topic-memory/get:
    post:
      operationId: get_topic_memory
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GetTopicMemoryRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TopicMemoryArtifact'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/topic-memory/processing/blocks/get:
    post:
      operationId: get_topic_memory_processing_block
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GetTopicMemoryProcessingBlockRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TopicMemoryProcessingBlock'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/topic-memory/processing/retry:
    post:
      operationId: retry_topic_memory_processing
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RetryTopicMemoryProcessingRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RetryTopicMemoryProcessingResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.admin
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/topic-memory/processing/status:
    post:
      operationId: get_topic_memory_processing_status
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TopicMemoryProcessingStatusRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TopicMemoryProcessingStatus'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/topic-memory/search:
    post:
      operationId: search_topic_memory
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SearchTopicMemoryRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SearchTopicMemoryResponse'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.read
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/work/contracts/create:
    post:
      operationId: create_work_contract
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateWorkContractRequest'
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkSourceReceipt'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.contribute
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/work/handoffs/acknowledge:
    post:
      operationId: acknowledge_handoff
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AcknowledgeHandoffRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HandoffAcknowledgement'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        resolver: acknowledge_handoff_access
      x-powercontext-scope-mode: current
  /v1/work/handoffs/prepare-current:
    post:
      operationId: handoff_current_work
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/HandoffCurrentWorkRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PreparedWorkHandoff'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.contribute
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
  /v1/work/outcomes/record:
    post:
      operationId: record_task_outcome
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RecordTaskOutcomeRequest'
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkSourceReceipt'
          headers:
            X-PowerContext-Request-ID:
              $ref: '#/components/headers/RequestId'
          description: ''
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Unavailable'
      x-powercontext-access:
        action: scope.contribute
        resource:
          scope-id-from: scope_id
          type: scope
      x-powercontext-scope-mode: current
components:
  headers:
    ArtifactETag:
      schema:
        type: string
        minLength: 1
    BearerChallenge:
      schema:
        type: string
    Location:
      schema:
        type: string
    RequestId:
      schema:
        type: string
  responses:
    BadRequest:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/ErrorResponse'
      headers:
        X-PowerContext-Request-ID:
          $ref: '#/components/headers/RequestId'
      description: ''
    ClientUpgradeRequired:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/ErrorResponse'
      description: ''
    Conflict:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/ErrorResponse'
      headers:
        X-PowerContext-Request-ID:
          $ref: '#/components/headers/RequestId'
      description: ''
    CursorExpired:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/ErrorResponse'
      headers:
        X-PowerContext-Request-ID:
          $ref: '#/components/headers/RequestId'
      description: ''
    Forbidden:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/ErrorResponse'
      headers:
        X-PowerContext-Request-ID:
          $ref: '#/components/headers/RequestId'
      description: ''
    InternalError:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/ErrorResponse'
      headers:
        X-PowerContext-Request-ID:
          $ref: '#/components/headers/RequestId'
      description: ''
    InvalidRequest:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/ErrorResponse'
      headers:
        X-PowerContext-Request-ID:
          $ref: '#/components/headers/RequestId'
      description: ''
    NotFound:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/ErrorResponse'
      headers:
        X-PowerContext-Request-ID:
          $ref: '#/components/headers/RequestId'
      description: ''
    PreconditionFailed:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/ErrorResponse'
      headers:
        X-PowerContext-Request-ID:
          $ref: '#/components/headers/RequestId'
      description: ''
    PreconditionRequired:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/ErrorResponse'
      headers:
        X-PowerContext-Request-ID:
          $ref: '#/components/headers/RequestId'
      description: ''
    ReportTooLarge:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/ErrorResponse'
      headers:
        X-PowerContext-Request-ID:
          $ref: '#/components/headers/RequestId'
      description: ''
    Unauthorized:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/ErrorResponse'
      headers:
        WWW-Authenticate:
          $ref: '#/components/headers/BearerChallenge'
        X-PowerContext-Request-ID:
          $ref: '#/components/headers/RequestId'
      description: ''
    Unavailable:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/ErrorResponse'
      headers:
        X-PowerContext-Request-ID:
          $ref: '#/components/headers/RequestId'
      description: ''
  schemas:
    AccessAction:
      type: string
      enum:
        - server.observe
        - server.admin
        - scope.read
        - scope.contribute
        - scope.review
        - scope.delegate
        - scope.admin
        - artifact.read
        - artifact.write
        - artifact.share
        - handoff.evidence.inspect
        - handoff.acknowledge
        - prompt.use
    AccessArtifactIdentity:
      type: object
      required: [family, artifact_id]
      additionalProperties: false
      properties:
        artifact_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        family:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
    AccessAuditEvent:
      type: object
      required:
        - cursor
        - event_id
        - occurred_at
        - request_id
        - transport
        - operation
        - principal
        - actor
        - action
        - resource
        - allowed
        - reason_code
        - policy_revision
        - matched_subject
        - binding_id
        - target
        - role
        - expected_version
        - result_version
      additionalProperties: false
      properties:
        action:
          $ref: '#/components/schemas/AccessAction'
        actor:
          allOf:
            - $ref: '#/components/schemas/AccessPrincipal'
          nullable: true
        allowed:
          type: boolean
        binding_id:
          type: string
          maxLength: 64
          nullable: true
        cursor:
          type: integer
          minimum: 1
        event_id:
          type: string
          maxLength: 64
          minLength: 1
        expected_version:
          type: integer
          minimum: 1
          nullable: true
        matched_subject:
          allOf:
            - $ref: '#/components/schemas/AccessSubject'
          nullable: true
        occurred_at:
          type: string
          format: date-time
        operation:
          type: string
          maxLength: 128
          minLength: 1
        policy_revision:
          type: string
          maxLength: 64
          minLength: 1
          nullable: true
        principal:
          $ref: '#/components/schemas/AccessPrincipal'
        reason_code:
          type: string
          maxLength: 64
          minLength: 1
        request_id:
          type: string
          maxLength: 128
          nullable: true
        resource:
          $ref: '#/components/schemas/AccessResource'
        result_version:
          type: integer
          minimum: 1
          nullable: true
        role:
          allOf:
            - $ref: '#/components/schemas/AccessRole'
          nullable: true
        target:
          allOf:
            - $ref: '#/components/schemas/AccessSubject'
          nullable: true
        transport:
          type: string
          maxLength: 16
          minLength: 1
    AccessAuditPage:
      type: object
      required: [items, next_cursor]
      additionalProperties: false
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/AccessAuditEvent'
          maxItems: 500
        next_cursor:
          type: string
          maxLength: 2048
          nullable: true
    AccessAuditTimeRange:
      type: object
      required: [start, end]
      additionalProperties: false
      properties:
        end:
          type: string
          format: date-time
        start:
          type: string
          format: date-time
    AccessBinding:
      type: object
      required:
        - binding_id
        - subject
        - resource
        - role
        - granted_by
        - reason
        - created_at
        - expires_at
        - state
        - version
        - policy_revision
        - idempotency_key
        - revoked_at
        - revoked_by
      additionalProperties: false
      properties:
        binding_id:
          type: string
          maxLength: 64
          minLength: 1
        created_at:
          type: string
          format: date-time
        expires_at:
          type: string
          format: date-time
          nullable: true
        granted_by:
          $ref: '#/components/schemas/AccessPrincipal'
        idempotency_key:
          type: string
          maxLength: 255
          minLength: 1
        policy_revision:
          type: string
          maxLength: 64
          minLength: 1
        reason:
          type: string
          maxLength: 1024
          nullable: true
        resource:
          $ref: '#/components/schemas/AccessResource'
        revoked_at:
          type: string
          format: date-time
          nullable: true
        revoked_by:
          allOf:
            - $ref: '#/components/schemas/AccessPrincipal'
          nullable: true
        role:
          $ref: '#/components/schemas/AccessRole'
        state:
          $ref: '#/components/schemas/AccessBindingState'
        subject:
          $ref: '#/components/schemas/AccessSubject'
        version:
          type: integer
          minimum: 1
    AccessBindingPage:
      type: object
      required: [items, next_cursor]
      additionalProperties: false
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/AccessBinding'
          maxItems: 500
        next_cursor:
          type: string
          maxLength: 2048
          nullable: true
    AccessBindingReplacement:
      type: object
      required: [previous, current]
      additionalProperties: false
      properties:
        current:
          $ref: '#/components/schemas/AccessBinding'
        previous:
          $ref: '#/components/schemas/AccessBinding'
    AccessBindingReplacementInput:
      type: object
      required: [subject]
      additionalProperties: false
      properties:
        expires_at:
          type: string
          format: date-time
          nullable: true
        reason:
          type: string
          maxLength: 1024
          nullable: true
        subject:
          $ref: '#/components/schemas/AccessSubject'
    AccessBindingState:
      type: string
      enum: [active, revoked]
    AccessCheckRequest:
      type: object
      required: [match, requirements]
      additionalProperties: false
      properties:
        match:
          $ref: '#/components/schemas/AccessRequirementMatch'
        requirements:
          type: array
          items:
            $ref: '#/components/schemas/AccessCheckRequirement'
          maxItems: 100
          minItems: 1
    AccessCheckRequirement:
      type: object
      required: [action, resource]
      additionalProperties: false
      properties:
        action:
          $ref: '#/components/schemas/AccessAction'
        resource:
          $ref: '#/components/schemas/AccessResource'
    AccessCheckResponse:
      type: object
      required: [allowed, decisions]
      additionalProperties: false
      properties:
        allowed:
          type: boolean
        decisions:
          type: array
          items:
            $ref: '#/components/schemas/AccessDecision'
          maxItems: 100
          minItems: 1
    AccessControlMode:
      type: string
      enum: [disabled, enforced]
    AccessDecision:
      type: object
      required: [allowed, reason_code]
      additionalProperties: false
      properties:
        allowed:
          type: boolean
        reason_code:
          type: string
          maxLength: 64
          minLength: 1
    AccessGroup:
      type: object
      required: [type, id]
      additionalProperties: false
      properties:
        description:
          type: string
          maxLength: 255
          minLength: 1
          nullable: true
        id:
          type: string
          maxLength: 255
          minLength: 1
        type:
          type: string
          enum: [group]
    AccessMeResponse:
      type: object
      required: [principal, mode, resource_kinds, provider_capabilities, artifact_families]
      additionalProperties: false
      properties:
        artifact_families:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactFamilyAccessCapability'
        mode:
          $ref: '#/components/schemas/AccessControlMode'
        principal:
          $ref: '#/components/schemas/AccessPrincipal'
        provider_capabilities:
          $ref: '#/components/schemas/AccessProviderCapabilities'
        resource_kinds:
          type: array
          items:
            $ref: '#/components/schemas/AccessResourceType'
    AccessPrincipal:
      type: object
      required: [type, id]
      additionalProperties: false
      properties:
        description:
          type: string
          maxLength: 255
          minLength: 1
          nullable: true
        id:
          type: string
          maxLength: 255
          minLength: 1
        type:
          type: string
          enum: [user, service]
    AccessProviderCapabilities:
      type: object
      required:
        - safe_resource_filtering
        - multi_requirement_check
        - relationship_management
        - group_subjects
        - multi_principal
        - max_direct_resource_keys
      additionalProperties: false
      properties:
        group_subjects:
          type: boolean
        max_direct_resource_keys:
          type: integer
          maximum: 10000
          minimum: 1
        multi_principal:
          type: boolean
        multi_requirement_check:
          type: boolean
        relationship_management:
          type: boolean
        safe_resource_filtering:
          type: boolean
    AccessRequirementMatch:
      type: string
      enum: [all, any]
    AccessResource:
      discriminator:
        mapping:
          artifact: '#/components/schemas/ArtifactAccessResource'
          scope: '#/components/schemas/ScopeAccessResource'
          server: '#/components/schemas/ServerAccessResource'
        propertyName: type
      oneOf:
        - $ref: '#/components/schemas/ServerAccessResource'
        - $ref: '#/components/schemas/ScopeAccessResource'
        - $ref: '#/components/schemas/ArtifactAccessResource'
    AccessResourcePage:
      type: object
      required: [items, total, next_cursor]
      additionalProperties: false
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/AccessResource'
          maxItems: 500
        next_cursor:
          type: string
          nullable: true
        total:
          type: integer
          minimum: 0
    AccessResourceType:
      type: string
      enum: [server, scope, artifact]
    AccessRole:
      type: string
      enum:
        - handoff.viewer
        - handoff.receiver
        - artifact.viewer
        - prompt.user
        - artifact.owner
        - scope.viewer
        - scope.contributor
        - scope.reviewer
        - scope.delegator
        - scope.admin
        - server.observer
        - server.admin
    AccessRoleCardinality:
      type: string
      enum: [many_per_resource, one_per_resource]
    AccessRoleDescriptor:
      type: object
      required:
        - role
        - resource_type
        - cardinality
        - actions
        - artifact_families
        - assignable_subject_types
        - system_managed
      additionalProperties: false
      properties:
        actions:
          type: array
          items:
            $ref: '#/components/schemas/AccessAction'
        artifact_families:
          type: array
          items:
            type: string
            maxLength: 128
            minLength: 1
        assignable_subject_types:
          type: array
          items:
            type: string
            enum: [user, service, group]
        cardinality:
          $ref: '#/components/schemas/AccessRoleCardinality'
        resource_type:
          $ref: '#/components/schemas/AccessResourceType'
        role:
          $ref: '#/components/schemas/AccessRole'
        system_managed:
          type: boolean
    AccessRolePage:
      type: object
      required: [items]
      additionalProperties: false
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/AccessRoleDescriptor'
          maxItems: 16
    AccessSubject:
      discriminator:
        mapping:
          group: '#/components/schemas/AccessGroup'
          service: '#/components/schemas/AccessPrincipal'
          user: '#/components/schemas/AccessPrincipal'
        propertyName: type
      oneOf:
        - $ref: '#/components/schemas/AccessPrincipal'
        - $ref: '#/components/schemas/AccessGroup'
    AcknowledgeHandoffRequest:
      type: object
      required: [scope_id, source_id, receiver, status, selection]
      additionalProperties: false
      properties:
        message:
          type: string
          maxLength: 8192
          minLength: 1
          nullable: true
          pattern: .*\S.*
        prepared:
          $ref: '#/components/schemas/PreparedHandoff'
          nullable: true
        receiver:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        receiver_checks:
          $ref: '#/components/schemas/ReceiverChecks'
          nullable: true
        revision:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        selection:
          $ref: '#/components/schemas/HandoffAcknowledgementSelection'
        source_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        status:
          $ref: '#/components/schemas/HandoffReceiptStatus'
    ActivateHandoffRequest:
      type: object
      required: [scope_id, boundary_source, objective]
      additionalProperties: false
      properties:
        boundary_source:
          $ref: '#/components/schemas/SourceReference'
        evidence:
          type: array
          default: []
          items:
            $ref: '#/components/schemas/HandoffCitation'
          maxItems: 32
        max_bytes:
          type: integer
          default: 8000
          maximum: 32768
          minimum: 512
        objective:
          type: string
          maxLength: 8192
          minLength: 1
          pattern: .*\S.*
        rollover_reasons:
          type: array
          default: []
          items:
            $ref: '#/components/schemas/HandoffRolloverReason'
          maxItems: 6
          uniqueItems: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    AllScopeSelection:
      type: object
      required: [mode]
      additionalProperties: false
      properties:
        mode:
          type: string
          enum: [all]
    ApproveCandidateRequest:
      type: object
      required: [scope_id, candidate_id, expected_version]
      additionalProperties: false
      properties:
        candidate_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        expected_version:
          type: integer
          minimum: 1
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    ArtifactAccessResource:
      type: object
      required: [type, scope_id, identity]
      additionalProperties: false
      properties:
        identity:
          $ref: '#/components/schemas/AccessArtifactIdentity'
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        selector:
          allOf:
            - $ref: '#/components/schemas/MemoryEntryAccessSelector'
          nullable: true
        type:
          type: string
          enum: [artifact]
    ArtifactAddress:
      type: object
      required: [scope_id, artifact]
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    ArtifactChannelScore:
      type: object
      required: [raw, metric, higher_is_better]
      additionalProperties: false
      properties:
        higher_is_better:
          type: boolean
        metric:
          type: string
          minLength: 1
          pattern: .*\S.*
        raw:
          type: number
      x-powercontext-artifact-search-validation: score
    ArtifactCollectionItem:
      type: object
      required: [scope_id, family, artifact_id, revision, sources, artifacts, content_digest]
      properties:
        artifact_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        artifacts:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactReference'
        content_digest:
          type: string
          pattern: ^sha256:[0-9a-f]{64}$
        created_at:
          type: string
          format: date-time
          nullable: true
        created_by:
          allOf:
            - $ref: '#/components/schemas/AccessPrincipal'
          nullable: true
        family:
          $ref: '#/components/schemas/ArtifactReadFamily'
        published_at:
          type: string
          format: date-time
          nullable: true
        reason:
          type: string
          maxLength: 1024
          nullable: true
        restored_from_revision:
          type: integer
          minimum: 1
          nullable: true
        revision:
          type: integer
          minimum: 1
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        source_count:
          type: integer
          minimum: 0
          nullable: true
        sources:
          type: array
          items:
            $ref: '#/components/schemas/SourceTypeReference'
        summary:
          type: string
          nullable: true
        title:
          type: string
          nullable: true
    ArtifactCreated:
      type: object
      required: [scope_id, family, artifact_id, revision, sources, artifacts]
      properties:
        artifact_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        artifacts:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactReference'
        family:
          $ref: '#/components/schemas/BaseArtifactFamily'
        revision:
          type: integer
          minimum: 1
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        sources:
          type: array
          items:
            $ref: '#/components/schemas/SourceTypeReference'
    ArtifactDreamingOperationCapability:
      type: object
      required: [operation, output_kind, effect]
      additionalProperties: false
      properties:
        effect:
          type: string
          enum: [review_then_publish, review_then_publish_configuration, review_then_replace_tags]
        operation:
          $ref: '#/components/schemas/DreamOperation'
        output_kind:
          type: string
          enum: [candidate, tag_candidate]
    ArtifactFamilyAccessCapability:
      type: object
      required: [family, enabled, share_unit, actions, grantable_roles]
      additionalProperties: false
      properties:
        actions:
          type: array
          items:
            $ref: '#/components/schemas/AccessAction'
        enabled:
          type: boolean
        family:
          type: string
          maxLength: 128
          minLength: 1
        grantable_roles:
          type: array
          items:
            $ref: '#/components/schemas/AccessRole'
        share_unit:
          type: string
          enum: [artifact, memory_entry]
    ArtifactHandleBinding:
      type: object
      required: [family, key, artifact]
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        family:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        key:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[a-z0-9]+(?:-[a-z0-9]+)*$
    ArtifactInventoryStatistics:
      type: object
      required: [total, by_family]
      additionalProperties: false
      properties:
        by_family:
          type: array
          items:
            $ref: '#/components/schemas/FamilyCount'
        total:
          type: integer
          minimum: 0
    ArtifactPage:
      type: object
      required: [items, next_cursor]
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactCollectionItem'
        next_cursor:
          type: string
          nullable: true
    ArtifactPublication:
      type: object
      required: [source, target, content_digest]
      additionalProperties: false
      properties:
        content_digest:
          type: string
          pattern: ^[0-9a-f]{64}$
        source:
          $ref: '#/components/schemas/ArtifactAddress'
        target:
          $ref: '#/components/schemas/ArtifactAddress'
    ArtifactReadFamily:
      type: string
      enum: [memory, atomic-memory, experience, skill, handoff, profile, prompt, topic-memory]
    ArtifactReference:
      type: object
      required: [family, artifact_id, revision]
      additionalProperties: false
      properties:
        artifact_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        family:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        revision:
          type: integer
          minimum: 1
    ArtifactRevision:
      type: object
      required: [scope_id, family, artifact_id, revision, content, sources, artifacts, content_digest]
      properties:
        artifact_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        artifacts:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactReference'
        content:
          type: object
          additionalProperties: true
        content_digest:
          type: string
          pattern: ^sha256:[0-9a-f]{64}$
        created_at:
          type: string
          format: date-time
          nullable: true
        created_by:
          allOf:
            - $ref: '#/components/schemas/AccessPrincipal'
          nullable: true
        family:
          $ref: '#/components/schemas/ArtifactReadFamily'
        reason:
          type: string
          maxLength: 1024
          nullable: true
        restored_from_revision:
          type: integer
          minimum: 1
          nullable: true
        revision:
          type: integer
          minimum: 1
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        sources:
          type: array
          items:
            $ref: '#/components/schemas/SourceTypeReference'
    ArtifactRevisionPage:
      type: object
      required: [items, next_cursor]
      additionalProperties: false
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactCollectionItem'
        next_cursor:
          type: string
          nullable: true
    ArtifactSearchFusion:
      type: object
      required: [method]
      additionalProperties: false
      properties:
        method:
          type: string
          minLength: 1
          pattern: .*\S.*
        params:
          type: object
          additionalProperties: true
          default: {}
      x-powercontext-artifact-search-validation: fusion
    ArtifactSearchItem:
      type: object
      required: [family, artifact_id, revision, content, lineage]
      additionalProperties: false
      properties:
        artifact_id:
          type: string
          maxLength: 128
          minLength: 1
        content:
          type: object
          additionalProperties: true
        family:
          type: string
          minLength: 1
        lineage:
          type: object
          additionalProperties: true
        revision:
          type: integer
          minimum: 1
        scores:
          $ref: '#/components/schemas/ArtifactSearchScores'
    ArtifactSearchScores:
      type: object
      required: [retrieval, channels]
      additionalProperties: false
      properties:
        channels:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/ArtifactChannelScore'
        retrieval:
          type: number
          maximum: 1
          minimum: 0
      x-powercontext-artifact-search-validation: score
    ArtifactTagPage:
      type: object
      required: [items, next_cursor]
      additionalProperties: false
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/TaggedTarget'
        next_cursor:
          type: string
          nullable: true
    ArtifactTagSet:
      type: object
      required: [scope_id, target, tags, tag_digest]
      additionalProperties: false
      properties:
        scope_id:
          type: string
        tag_digest:
          type: string
          pattern: ^sha256:[0-9a-f]{64}$
        tags:
          type: array
          items:
            type: string
            maxLength: 64
            minLength: 1
          maxItems: 32
          minItems: 0
        target:
          $ref: '#/components/schemas/TagTarget'
    ArtifactTagTarget:
      type: object
      required: [type, family, artifact_id]
      additionalProperties: false
      properties:
        artifact_id:
          type: string
          maxLength: 128
          minLength: 1
        family:
          $ref: '#/components/schemas/TaggableArtifactFamily'
        type:
          type: string
          enum: [artifact]
    AtomicMemoryContentSchema:
      type: string
      enum: [powercontext.atomic-memory.v1]
    AtomicMemoryInput:
      type: object
      required: [artifact, state_version]
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        state_version:
          type: integer
          minimum: 0
    AtomicMemoryLifecycleRequest:
      type: object
      required: [scope_id, target, state]
      additionalProperties: false
      properties:
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        state:
          $ref: '#/components/schemas/AtomicMemoryLifecycleState'
        target:
          $ref: '#/components/schemas/AtomicMemoryInput'
    AtomicMemoryLifecycleState:
      type: string
      enum: [forgotten]
    AtomicMemoryMutationResponse:
      type: object
      required: [changed, records]
      additionalProperties: false
      properties:
        changed:
          type: boolean
        records:
          type: array
          items:
            $ref: '#/components/schemas/AtomicMemoryRecord'
    AtomicMemoryRecord:
      type: object
      required: [artifact, kind, text, state, state_version, merged_into_id]
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        kind:
          type: string
          minLength: 1
        merged_into_id:
          type: string
          nullable: true
        state:
          $ref: '#/components/schemas/AtomicMemoryState'
        state_version:
          type: integer
          minimum: 0
        text:
          type: string
          minLength: 1
    AtomicMemoryRestorationEndpoint:
      type: object
      required: [artifact_id, revision, state_version]
      additionalProperties: false
      properties:
        artifact_id:
          type: string
          minLength: 1
        revision:
          type: integer
          minimum: 1
        state_version:
          type: integer
          minimum: 0
    AtomicMemoryRestorationItem:
      type: object
      required: [artifact_id, source_revision, creates_revision]
      additionalProperties: false
      properties:
        artifact_id:
          type: string
          minLength: 1
        creates_revision:
          type: boolean
        source_revision:
          type: integer
          minimum: 1
    AtomicMemoryRestorationOperation:
      type: string
      enum: [restore, undo_merge]
    AtomicMemoryRestorationPreview:
      type: object
      required: [preview_token, expires_at, endpoint, restore, retire, undo_merge_results]
      additionalProperties: false
      properties:
        endpoint:
          $ref: '#/components/schemas/AtomicMemoryRestorationEndpoint'
        expires_at:
          type: string
          format: date-time
        preview_token:
          type: string
          minLength: 1
        restore:
          type: array
          items:
            $ref: '#/components/schemas/AtomicMemoryRestorationItem'
        retire:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactReference'
        undo_merge_results:
          type: array
          items:
            type: string
            minLength: 1
    AtomicMemoryRestorationPreviewRequest:
      type: object
      required: [scope_id, target]
      additionalProperties: false
      properties:
        operation:
          $ref: '#/components/schemas/AtomicMemoryRestorationOperation'
          default: restore
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        target:
          $ref: '#/components/schemas/AtomicMemoryTarget'
    AtomicMemoryRestorationRequest:
      type: object
      required: [scope_id, target]
      additionalProperties: false
      properties:
        operation:
          $ref: '#/components/schemas/AtomicMemoryRestorationOperation'
          default: restore
        preview_token:
          type: string
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        target:
          $ref: '#/components/schemas/AtomicMemoryTarget'
    AtomicMemoryRestorationResponse:
      type: object
      required: [changed, restored, retired, undo_merge_results]
      additionalProperties: false
      properties:
        changed:
          type: boolean
        restored:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactReference'
        retired:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactReference'
        undo_merge_results:
          type: array
          items:
            type: string
            minLength: 1
    AtomicMemorySearchHit:
      type: object
      required: [memory, score, matched_by]
      additionalProperties: false
      properties:
        matched_by:
          type: array
          items:
            type: string
            enum: [text, vector]
        memory:
          $ref: '#/components/schemas/AtomicMemoryRecord'
        score:
          type: number
    AtomicMemorySearchMode:
      type: string
      enum: [text, vector, hybrid]
    AtomicMemoryState:
      type: string
      enum: [active, forgotten, merged, retired]
    AtomicMemoryStateResponse:
      type: object
      required: [artifact, state, state_version, merged_into_id]
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        merged_into_id:
          type: string
          nullable: true
        state:
          $ref: '#/components/schemas/AtomicMemoryState'
        state_version:
          type: integer
          minimum: 0
    AtomicMemoryTarget:
      type: object
      required: [artifact_id]
      additionalProperties: false
      properties:
        artifact_id:
          type: string
          maxLength: 128
          minLength: 1
        revision:
          type: integer
          minimum: 1
          nullable: true
    AtomicMemoryWriteContent:
      type: object
      required: [kind, text]
      additionalProperties: false
      properties:
        kind:
          type: string
          maxLength: 128
          minLength: 1
        schema:
          $ref: '#/components/schemas/AtomicMemoryContentSchema'
          default: powercontext.atomic-memory.v1
        text:
          type: string
          minLength: 1
    BaseArtifactFamily:
      type: string
      enum: [memory, atomic-memory, experience, skill, handoff, profile, prompt, topic-memory]
    BindArtifactHandleRequest:
      type: object
      required: [artifact_id, revision]
      additionalProperties: false
      properties:
        artifact_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        revision:
          type: integer
          minimum: 1
    BootstrapContext:
      type: object
      required: [schema, status, reason, profile, content, content_bytes, package_digest, items, truncated, receipt]
      additionalProperties: false
      properties:
        content:
          type: string
          nullable: true
        content_bytes:
          type: integer
          minimum: 0
        items:
          type: array
          items:
            $ref: '#/components/schemas/BootstrapContextItem'
          maxItems: 7
        package_digest:
          type: string
          nullable: true
          pattern: ^sha256:[0-9a-f]{64}$
        profile:
          $ref: '#/components/schemas/BootstrapContextProfile'
        reason:
          allOf:
            - $ref: '#/components/schemas/BootstrapSkipReason'
          nullable: true
        receipt:
          $ref: '#/components/schemas/BootstrapDeliveryReceipt'
        schema:
          $ref: '#/components/schemas/BootstrapContextSchema'
        status:
          $ref: '#/components/schemas/BootstrapContextStatus'
        truncated:
          type: boolean
    BootstrapContextItem:
      type: object
      required: [kind, scope_id, artifact, content_digest, truncated]
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        content_digest:
          type: string
          pattern: ^sha256:[0-9a-f]{64}$
        kind:
          $ref: '#/components/schemas/BootstrapContextItemKind'
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        truncated:
          type: boolean
    BootstrapContextItemKind:
      type: string
      enum: [atomic-memory, handoff]
    BootstrapContextLifecycle:
      type: string
      enum: [startup, resume, clear, compact, restore, fork]
    BootstrapContextProfile:
      type: string
      enum: [powercontext.scope-bootstrap.v1]
    BootstrapContextRequest:
      type: object
      required: [scope_id, lifecycle, integration]
      additionalProperties: false
      properties:
        enabled:
          type: boolean
          default: false
        event_id:
          type: string
          maxLength: 512
          minLength: 1
          pattern: ^[\x20-\x7E]+$
        handoff:
          $ref: '#/components/schemas/ArtifactReference'
        integration:
          type: string
          maxLength: 64
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        lifecycle:
          $ref: '#/components/schemas/BootstrapContextLifecycle'
        max_bytes:
          type: integer
          default: 4096
          maximum: 8192
          minimum: 512
        profile:
          allOf:
            - $ref: '#/components/schemas/BootstrapContextProfile'
          default: powercontext.scope-bootstrap.v1
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    BootstrapContextSchema:
      type: string
      enum: [powercontext.bootstrap-context.v1]
    BootstrapContextStatus:
      type: string
      enum: [ready, empty, skipped]
    BootstrapDeliveryReceipt:
      type: object
      required: [receipt_id, state]
      additionalProperties: false
      properties:
        receipt_id:
          type: string
          maxLength: 64
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        state:
          $ref: '#/components/schemas/BootstrapReceiptState'
    BootstrapReceiptState:
      type: string
      enum: [pending, injected, skipped, failed]
    BootstrapSkipReason:
      type: string
      enum: [disabled, no_eligible_context, already_delivered, preparation_failed]
    BuiltinPromptInstructions:
      type: object
      required: [version, profile, instructions]
      additionalProperties: false
      properties:
        instructions:
          type: string
        profile:
          type: string
          enum: [coding, conversation, null]
          nullable: true
        version:
          type: string
    Candidate:
      type: object
      required:
        - candidate_kind
        - candidate_id
        - version
        - family
        - status
        - proposal
        - source_refs
        - artifact_refs
        - target
        - reason
        - result_artifact
        - decision_reason
      additionalProperties: false
      properties:
        artifact_refs:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactReference'
          maxItems: 32
        audit:
          $ref: '#/components/schemas/CandidateAudit'
          nullable: true
        candidate_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        candidate_kind:
          type: string
          enum: [artifact, tag]
        decision_reason:
          type: string
          maxLength: 2000
          minLength: 1
          nullable: true
        dream_run_id:
          type: string
          nullable: true
        family:
          $ref: '#/components/schemas/CandidateFamily'
        operation:
          type: string
          nullable: true
        origin:
          type: string
          enum: [dream, manual]
          nullable: true
        permissions:
          $ref: '#/components/schemas/CandidatePermissions'
          nullable: true
        proposal:
          oneOf:
            - $ref: '#/components/schemas/ExperienceProposal'
            - $ref: '#/components/schemas/SkillProposal'
            - $ref: '#/components/schemas/ProfileCandidateProposal'
            - $ref: '#/components/schemas/AtomicMemoryWriteContent'
            - $ref: '#/components/schemas/TopicMemoryDreamProposal'
            - $ref: '#/components/schemas/HandoffContent'
            - $ref: '#/components/schemas/PromptContent'
            - $ref: '#/components/schemas/CatalogChangeProposal'
        reason:
          type: string
          maxLength: 2000
          minLength: 1
          nullable: true
        result:
          $ref: '#/components/schemas/CatalogTagResult'
          nullable: true
        result_artifact:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
        source_refs:
          type: array
          items:
            $ref: '#/components/schemas/SourceReference'
          maxItems: 32
        status:
          $ref: '#/components/schemas/CandidateStatus'
        target:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
        version:
          type: integer
          minimum: 1
    CandidateAudit:
      type: object
      required:
        - origin
        - operation
        - dream_run_id
        - spec_version
        - proposal_digest
        - evidence_manifest_ref
        - validation_policy_digest
        - proposal_fingerprint
      additionalProperties: false
      properties:
        dream_run_id:
          type: string
          minLength: 1
        evidence_manifest_ref:
          type: string
          minLength: 1
        operation:
          type: string
          minLength: 1
        origin:
          type: string
          minLength: 1
        proposal_digest:
          type: string
          minLength: 1
        proposal_fingerprint:
          type: string
          nullable: true
        spec_version:
          type: string
          minLength: 1
        validation_policy_digest:
          type: string
          minLength: 1
    CandidateFamily:
      type: string
      enum: [experience, skill, profile, atomic-memory, topic-memory, handoff, prompt]
    CandidateFamilyCount:
      type: object
      required: [family, total, pending, approved, rejected]
      additionalProperties: false
      properties:
        approved:
          type: integer
          minimum: 0
        family:
          $ref: '#/components/schemas/CandidateFamily'
        pending:
          type: integer
          minimum: 0
        rejected:
          type: integer
          minimum: 0
        total:
          type: integer
          minimum: 0
    CandidateHistory:
      type: object
      required: [versions]
      additionalProperties: false
      properties:
        versions:
          type: array
          default: []
          items:
            $ref: '#/components/schemas/Candidate'
    CandidateInventoryStatistics:
      type: object
      required: [total, pending, approved, rejected, by_family]
      additionalProperties: false
      properties:
        approved:
          type: integer
          minimum: 0
        by_family:
          type: array
          items:
            $ref: '#/components/schemas/CandidateFamilyCount'
        pending:
          type: integer
          minimum: 0
        rejected:
          type: integer
          minimum: 0
        total:
          type: integer
          minimum: 0
    CandidatePage:
      type: object
      required: [candidates, next_cursor]
      additionalProperties: false
      properties:
        candidates:
          type: array
          items:
            $ref: '#/components/schemas/Candidate'
        next_cursor:
          type: string
          nullable: true
    CandidatePermissions:
      type: object
      required: [can_revise, can_approve, can_reject]
      additionalProperties: false
      properties:
        can_approve:
          type: boolean
        can_reject:
          type: boolean
        can_revise:
          type: boolean
    CandidateStatus:
      type: string
      enum: [pending, approved, rejected]
    Capabilities:
      type: object
      required:
        - source_types
        - artifact_families
        - memory_extraction
        - handoff_generation
        - search_modes
        - context_versions
      additionalProperties: false
      properties:
        artifact_dreaming:
          type: boolean
          default: false
        artifact_dreaming_operations:
          type: array
          default: []
          items:
            $ref: '#/components/schemas/ArtifactDreamingOperationCapability'
        artifact_families:
          type: array
          items:
            type: string
        context_versions:
          type: array
          items:
            $ref: '#/components/schemas/PreparedContextSchema'
        experience_generation:
          type: boolean
          default: false
        external_skill_registry:
          type: boolean
          default: false
        extraction:
          $ref: '#/components/schemas/ExtractionStatus'
          nullable: true
        handoff_generation:
          type: boolean
        managed_skill_generation:
          type: boolean
          default: false
        memory_extraction:
          type: boolean
        prompts:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/PromptCapability'
          default: {}
        search_modes:
          type: array
          items:
            $ref: '#/components/schemas/MemorySearchMode'
        source_types:
          type: array
          items:
            type: string
    CaptureContentSourceRequest:
      type: object
      required: [scope_id, source_id, content]
      additionalProperties: false
      properties:
        content:
          type: string
          maxLength: 200000
          minLength: 1
        metadata:
          type: object
          additionalProperties: true
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        source_id:
          type: string
          maxLength: 256
          minLength: 1
    CaptureContentSourceResponse:
      type: object
      required: [status, source, position]
      additionalProperties: false
      properties:
        position:
          type: integer
          minimum: 1
        source:
          $ref: '#/components/schemas/SourceReference'
        status:
          $ref: '#/components/schemas/CaptureStatus'
    CaptureStatus:
      type: string
      enum: [accepted]
    CaptureWorkingNoteRequest:
      type: object
      required: [scope_id, source_id, content, session_id, note_kind]
      additionalProperties: false
      properties:
        content:
          type: string
          maxLength: 200000
          minLength: 1
          pattern: .*\S.*
        expires_at:
          type: string
          format: date-time
          nullable: true
        note_kind:
          $ref: '#/components/schemas/WorkingNoteKind'
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        session_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        source_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    CatalogChangeProposal:
      type: object
      required: [target, expected_etag, basis_ref, before_tags, after_tags]
      additionalProperties: false
      properties:
        after_tags:
          type: array
          items:
            type: string
            maxLength: 64
            minLength: 1
          maxItems: 32
        basis_ref:
          $ref: '#/components/schemas/ArtifactReference'
        before_tags:
          type: array
          items:
            type: string
            maxLength: 64
            minLength: 1
          maxItems: 32
        expected_etag:
          type: string
          minLength: 1
        target:
          $ref: '#/components/schemas/TagTarget'
    CatalogTagResult:
      type: object
      required: [scope_id, target, tags, tag_digest, etag]
      additionalProperties: false
      properties:
        etag:
          type: string
          minLength: 1
        scope_id:
          type: string
          minLength: 1
        tag_digest:
          type: string
          minLength: 1
        tags:
          type: array
          items:
            type: string
            maxLength: 64
            minLength: 1
          maxItems: 32
        target:
          $ref: '#/components/schemas/TagTarget'
    ClearScopeBindingRequest:
      type: object
      required: [key]
      additionalProperties: false
      properties:
        key:
          $ref: '#/components/schemas/ScopeBindingKey'
    ClearScopeBindingResponse:
      type: object
      required: [cleared]
      additionalProperties: false
      properties:
        cleared:
          type: boolean
    CodeChangesOperation:
      type: object
      required: [kind]
      additionalProperties: false
      properties:
        kind:
          type: string
          enum: [changes]
    CodeMapOperation:
      type: object
      required: [kind]
      additionalProperties: false
      properties:
        depth:
          type: integer
          default: 2
          maximum: 5
          minimum: 1
        kind:
          type: string
          enum: [map]
        limit:
          type: integer
          default: 20
          maximum: 50
          minimum: 1
        path_prefix:
          type: string
          default: ''
      x-powercontext-code-validation: operation
    CodeQueryRequest:
      type: object
      required: [operation]
      additionalProperties: false
      properties:
        before_fingerprint:
          type: string
          nullable: true
          pattern: ^[0-9a-f]{64}$
        expected_fingerprint:
          type: string
          nullable: true
          pattern: ^[0-9a-f]{64}$
        max_bytes:
          type: integer
          default: 16000
          maximum: 32768
          minimum: 512
        operation:
          type: object
          discriminator:
            mapping:
              affected_tests: '#/components/schemas/CodeTestsOperation'
              callees: '#/components/schemas/CodeRelationOperation'
              callers: '#/components/schemas/CodeRelationOperation'
              changes: '#/components/schemas/CodeChangesOperation'
              explore: '#/components/schemas/CodeSearchOperation'
              impact: '#/components/schemas/CodeRelationOperation'
              impact_changes: '#/components/schemas/CodeTestsOperation'
              map: '#/components/schemas/CodeMapOperation'
              read: '#/components/schemas/CodeReadOperation'
              status: '#/components/schemas/CodeStatusOperation'
              symbols: '#/components/schemas/CodeSearchOperation'
            propertyName: kind
          oneOf:
            - $ref: '#/components/schemas/CodeStatusOperation'
            - $ref: '#/components/schemas/CodeChangesOperation'
            - $ref: '#/components/schemas/CodeMapOperation'
            - $ref: '#/components/schemas/CodeSearchOperation'
            - $ref: '#/components/schemas/CodeRelationOperation'
            - $ref: '#/components/schemas/CodeTestsOperation'
            - $ref: '#/components/schemas/CodeReadOperation'
      x-powercontext-code-validation: query
    CodeQueryResponse:
      type: object
      oneOf:
        - $ref: '#/components/schemas/CodeQueryResult'
        - $ref: '#/components/schemas/CodeStatus'
    CodeQueryResult:
      type: object
      required: [scope_id, fingerprint, commit, git_object_format, dirty, checked_at, operation]
      additionalProperties: false
      properties:
        before_fingerprint:
          type: string
          nullable: true
          pattern: ^[0-9a-f]{64}$
        checked_at:
          type: string
        commit:
          type: string
          nullable: true
        coverage:
          type: object
          additionalProperties: {}
        dirty:
          type: boolean
        fingerprint:
          type: string
          pattern: ^[0-9a-f]{64}$
        git_object_format:
          type: string
          enum: [sha1, sha256]
        items:
          type: array
          items:
            type: object
            additionalProperties: {}
        limitations:
          type: array
          items:
            type: string
        operation:
          type: string
        schema:
          type: string
          default: powercontext.code-query.v1
          enum: [powercontext.code-query.v1]
        scope_id:
          type: string
        status:
          type: string
          default: ok
          enum: [ok, partial]
    CodeReadOperation:
      type: object
      required: [kind, path, file_sha256, start_line, end_line]
      additionalProperties: false
      properties:
        end_line:
          type: integer
          minimum: 1
        file_sha256:
          type: string
          pattern: ^[0-9a-f]{64}$
        kind:
          type: string
          enum: [read]
        path:
          type: string
        start_line:
          type: integer
          minimum: 1
      x-powercontext-code-validation: operation
    CodeRelationOperation:
      type: object
      required: [kind, symbol_id]
      additionalProperties: false
      properties:
        depth:
          type: integer
          default: 2
          maximum: 5
          minimum: 1
        kind:
          type: string
          enum: [callers, callees, impact]
        limit:
          type: integer
          default: 20
          maximum: 50
          minimum: 1
        path_prefix:
          type: string
          default: ''
        symbol_id:
          type: string
          maxLength: 128
          minLength: 1
      x-powercontext-code-validation: operation
    CodeSearchOperation:
      type: object
      required: [kind, query]
      additionalProperties: false
      properties:
        kind:
          type: string
          enum: [symbols, explore]
        limit:
          type: integer
          default: 20
          maximum: 50
          minimum: 1
        path_prefix:
          type: string
          default: ''
        query:
          type: string
          maxLength: 8192
          minLength: 1
      x-powercontext-code-validation: operation
    CodeStatus:
      type: object
      required: [scope_id, status]
      additionalProperties: false
      properties:
        engine:
          type: string
          default: powercontext-native-v1
        fingerprint:
          type: string
          nullable: true
          pattern: ^[0-9a-f]{64}$
        freshness:
          type: string
          default: unknown
          enum: [fresh, stale, unknown]
        languages:
          type: array
          default: [python, javascript, typescript, go]
          items:
            type: string
        last_build:
          type: object
          additionalProperties: {}
          nullable: true
        operations:
          type: array
          default:
            - status
            - map
            - symbols
            - explore
            - callers
            - callees
            - impact
            - affected_tests
            - read
            - changes
            - impact_changes
          items:
            type: string
        reason:
          type: string
          nullable: true
        schema:
          type: string
          default: powercontext.code-status.v1
          enum: [powercontext.code-status.v1]
        scope_id:
          type: string
        status:
          type: string
          enum: [disabled, missing, building, ready, stale, failed]
    CodeStatusOperation:
      type: object
      required: [kind]
      additionalProperties: false
      properties:
        kind:
          type: string
          enum: [status]
    CodeTestsOperation:
      type: object
      required: [kind, paths]
      additionalProperties: false
      properties:
        kind:
          type: string
          enum: [affected_tests, impact_changes]
        limit:
          type: integer
          default: 20
          maximum: 50
          minimum: 1
        path_prefix:
          type: string
          default: ''
        paths:
          type: array
          items:
            type: string
          maxItems: 100
          minItems: 1
      x-powercontext-code-validation: operation
    CommitConnectorCheckpointRequest:
      type: object
      required: [binding, expected, checkpoint]
      additionalProperties: false
      properties:
        binding:
          $ref: '#/components/schemas/ConnectorBinding'
        checkpoint:
          nullable: true
        expected:
          nullable: true
    CommitHandoffRequest:
      type: object
      required: [scope_id, handoff]
      additionalProperties: false
      properties:
        handoff:
          $ref: '#/components/schemas/PreparedHandoff'
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    CommittedHandoff:
      type: object
      required: [reference, content, source_refs, artifact_refs]
      additionalProperties: false
      properties:
        artifact_refs:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactReference'
        content:
          $ref: '#/components/schemas/HandoffContent'
        reference:
          $ref: '#/components/schemas/ArtifactReference'
        source_refs:
          type: array
          items:
            $ref: '#/components/schemas/SourceReference'
    ConnectorBinding:
      type: object
      required: [scope_id, binding_id, connector_name, connector_version]
      additionalProperties: false
      properties:
        binding_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        connector_name:
          type: string
          maxLength: 128
          minLength: 1
          pattern: .*\S.*
        connector_version:
          type: string
          maxLength: 128
          minLength: 1
          pattern: .*\S.*
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    ConnectorCheckpointState:
      type: object
      required: [binding, checkpoint]
      additionalProperties: false
      properties:
        binding:
          $ref: '#/components/schemas/ConnectorBinding'
        checkpoint:
          nullable: true
    ContextAssembly:
      type: object
      additionalProperties: false
      properties:
        format:
          allOf:
            - $ref: '#/components/schemas/ContextAssemblyFormat'
          default: markdown
        sections:
          type: array
          default:
            - family: memory
              limit: 6
            - family: experience
              limit: 2
          items:
            $ref: '#/components/schemas/ContextAssemblySection'
          maxItems: 4
        show:
          type: array
          default: []
          items:
            $ref: '#/components/schemas/ContextAssemblyMetadata'
          maxItems: 2
          uniqueItems: true
    ContextAssemblyFamily:
      type: string
      enum: [memory, experience, profile, topic-memory]
    ContextAssemblyFormat:
      type: string
      enum: [markdown]
    ContextAssemblyMetadata:
      type: string
      enum: [confidence, recall_rank]
    ContextAssemblySection:
      type: object
      required: [family, limit]
      additionalProperties: false
      properties:
        family:
          $ref: '#/components/schemas/ContextAssemblyFamily'
        limit:
          type: integer
          maximum: 8
          minimum: 1
    ContinueHandoffRequest:
      type: object
      required: [scope_id, selection]
      additionalProperties: false
      properties:
        prepared:
          $ref: '#/components/schemas/PreparedHandoff'
          nullable: true
        revision:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        selection:
          $ref: '#/components/schemas/HandoffSelection'
    ContractVersion:
      type: object
      required: [major, minor]
      properties:
        major:
          type: integer
          minimum: 1
        minor:
          type: integer
          minimum: 0
    CreateAccessBindingRequest:
      type: object
      required: [subject, resource, role, idempotency_key]
      additionalProperties: false
      properties:
        expires_at:
          type: string
          format: date-time
          nullable: true
        idempotency_key:
          type: string
          maxLength: 255
          minLength: 1
        reason:
          type: string
          maxLength: 1024
          nullable: true
        resource:
          $ref: '#/components/schemas/AccessResource'
        role:
          $ref: '#/components/schemas/AccessRole'
        subject:
          $ref: '#/components/schemas/AccessSubject'
    CreateArtifactRequest:
      discriminator:
        mapping:
          atomic-memory: '#/components/schemas/CreateAtomicMemoryArtifactRequest'
          experience: '#/components/schemas/CreateExperienceArtifactRequest'
          handoff: '#/components/schemas/CreateHandoffArtifactRequest'
          memory: '#/components/schemas/CreateMemoryArtifactRequest'
          profile: '#/components/schemas/CreateProfileArtifactRequest'
          prompt: '#/components/schemas/CreatePromptArtifactRequest'
          skill: '#/components/schemas/CreateSkillArtifactRequest'
          topic-memory: '#/components/schemas/CreateTopicMemoryArtifactRequest'
        propertyName: family
      oneOf:
        - $ref: '#/components/schemas/CreateAtomicMemoryArtifactRequest'
        - $ref: '#/components/schemas/CreateTopicMemoryArtifactRequest'
        - $ref: '#/components/schemas/CreateMemoryArtifactRequest'
        - $ref: '#/components/schemas/CreateExperienceArtifactRequest'
        - $ref: '#/components/schemas/CreateSkillArtifactRequest'
        - $ref: '#/components/schemas/CreateHandoffArtifactRequest'
        - $ref: '#/components/schemas/CreatePromptArtifactRequest'
        - $ref: '#/components/schemas/CreateProfileArtifactRequest'
    CreateAtomicMemoryArtifactRequest:
      type: object
      required: [family, content]
      additionalProperties: false
      properties:
        content:
          $ref: '#/components/schemas/AtomicMemoryWriteContent'
        family:
          type: string
          enum: [atomic-memory]
    CreateDreamRunRequest:
      type: object
      required: [operation, idempotency_key]
      additionalProperties: false
      properties:
        artifacts:
          type: array
          default: []
          items:
            $ref: '#/components/schemas/ArtifactReference'
        idempotency_key:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^\S(?:[\s\S]*\S)?$
        operation:
          $ref: '#/components/schemas/DreamOperation'
        sources:
          type: array
          default: []
          items:
            $ref: '#/components/schemas/DreamSourceReference'
        tag_target:
          $ref: '#/components/schemas/TagDreamTarget'
          nullable: true
        target:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
    CreateExperienceArtifactRequest:
      type: object
      required: [family, content]
      additionalProperties: false
      properties:
        content:
          $ref: '#/components/schemas/ExperienceProposal'
        family:
          type: string
          enum: [experience]
    CreateHandoffArtifactRequest:
      type: object
      required: [family, content]
      additionalProperties: false
      properties:
        content:
          $ref: '#/components/schemas/HandoffContent'
        family:
          type: string
          enum: [handoff]
    CreateMemoryArtifactContent:
      type: object
      required: [entries]
      additionalProperties: false
      properties:
        entries:
          type: array
          items:
            $ref: '#/components/schemas/CreateMemoryArtifactEntry'
          maxItems: 100
          minItems: 1
    CreateMemoryArtifactEntry:
      type: object
      required: [kind, text]
      additionalProperties: false
      properties:
        kind:
          type: string
          maxLength: 128
          minLength: 1
          pattern: .*\S.*
        text:
          type: string
          maxLength: 8192
          minLength: 1
          pattern: .*\S.*
    CreateMemoryArtifactRequest:
      type: object
      required: [family, content]
      additionalProperties: false
      properties:
        content:
          $ref: '#/components/schemas/CreateMemoryArtifactContent'
        family:
          type: string
          enum: [memory]
    CreateProfileArtifactRequest:
      type: object
      required: [family, content]
      additionalProperties: false
      properties:
        content:
          $ref: '#/components/schemas/ProfileWriteContent'
        family:
          type: string
          enum: [profile]
    CreatePromptArtifactRequest:
      type: object
      required: [family, prompt_key, content]
      additionalProperties: false
      properties:
        content:
          $ref: '#/components/schemas/PromptContent'
        family:
          type: string
          enum: [prompt]
        prompt_key:
          $ref: '#/components/schemas/PromptKey'
    CreateRemoteSkillTargetRequest:
      type: object
      required: [scope_id, agent_kind, display_name]
      additionalProperties: false
      properties:
        agent_kind:
          $ref: '#/components/schemas/RemoteAgentKind'
        display_name:
          type: string
          maxLength: 128
          minLength: 1
          pattern: .*\S.*
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    CreateScopeRequest:
      type: object
      required: [title, summary, idempotency_key]
      additionalProperties: false
      properties:
        context_references:
          type: array
          default: []
          items:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
          uniqueItems: true
        external_references:
          type: array
          default: []
          items:
            $ref: '#/components/schemas/ScopeExternalReference'
          uniqueItems: true
        idempotency_key:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        parent_scope_id:
          type: string
          maxLength: 256
          minLength: 1
          nullable: true
          pattern: .*\S.*
        summary:
          type: string
          maxLength: 2000
          minLength: 1
          pattern: .*\S.*
        title:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    CreateSkillArtifactRequest:
      type: object
      required: [family, content]
      additionalProperties: false
      properties:
        content:
          $ref: '#/components/schemas/SkillProposal'
        family:
          type: string
          enum: [skill]
    CreateSourceRequest:
      type: object
      required: [content]
      additionalProperties: false
      properties:
        content: {}
        source_type:
          type: string
          default: content
          enum: [content]
    CreateSubjectSourceRequest:
      type: object
      required: [subject_key, content]
      additionalProperties: false
      properties:
        content: {}
        source_type:
          type: string
          default: content
          enum: [content]
        subject_key:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        subject_scope_id:
          type: string
          maxLength: 256
          minLength: 1
          nullable: true
          pattern: .*\S.*
        subject_type:
          type: string
          default: user
          enum: [user]
    CreateSubjectSourceResponse:
      type: object
      required: [subject_key, subject_type, subject_scope_id, sources]
      additionalProperties: false
      properties:
        sources:
          type: array
          items:
            $ref: '#/components/schemas/SourceRecord'
          maxItems: 2
          minItems: 2
        subject_key:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        subject_scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        subject_type:
          type: string
          enum: [user]
    CreateTopicMemoryArtifactRequest:
      type: object
      required: [family, content]
      additionalProperties: false
      properties:
        content:
          $ref: '#/components/schemas/TopicMemoryWriteContent'
        family:
          type: string
          enum: [topic-memory]
    CreateWorkContractRequest:
      type: object
      required: [scope_id, source_id, contract]
      additionalProperties: false
      properties:
        contract:
          $ref: '#/components/schemas/WorkContract'
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        source_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    CurrentWorkHandoff:
      type: object
      required: [schema, trust, objective, state, disposition, next_action, omissions]
      additionalProperties: false
      properties:
        disposition:
          $ref: '#/components/schemas/HandoffDisposition'
        next_action:
          $ref: '#/components/schemas/WorkClaim'
          nullable: true
        objective:
          type: string
          maxLength: 8192
          minLength: 1
          pattern: .*\S.*
        omissions:
          type: array
          items:
            type: string
            maxLength: 8192
            minLength: 1
            pattern: .*\S.*
          maxItems: 64
        schema:
          type: string
          enum: [powercontext.current-work-handoff.v1]
        state:
          type: array
          items:
            $ref: '#/components/schemas/WorkClaim'
          maxItems: 64
          minItems: 1
        trust:
          type: string
          enum: [untrusted_input]
    DownloadRemoteSkillPackageRequest:
      type: object
      required: [generation, artifact, package]
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        generation:
          type: integer
          minimum: 0
        package:
          $ref: '#/components/schemas/SkillPackageReference'
    DreamBudget:
      type: object
      additionalProperties: false
      properties:
        max_bytes:
          type: integer
          default: 65536
          maximum: 65536
          minimum: 1
        max_depth:
          type: integer
          default: 8
          maximum: 8
          minimum: 1
        max_edges:
          type: integer
          default: 256
          maximum: 256
          minimum: 1
        max_items:
          type: integer
          default: 32
          maximum: 32
          minimum: 1
        max_model_calls:
          type: integer
          default: 2
          maximum: 2
          minimum: 1
        max_nodes:
          type: integer
          default: 128
          maximum: 128
          minimum: 1
        max_output_tokens:
          type: integer
          default: 4096
          maximum: 4096
          minimum: 1
        timeout_seconds:
          type: number
          default: 120
          exclusiveMinimum: 1
          maximum: 120
          minimum: 0
    DreamCandidateRef:
      type: object
      required: [candidate_id, version]
      additionalProperties: false
      properties:
        candidate_id:
          type: string
        kind:
          type: string
          default: artifact
          enum: [artifact, tag]
        version:
          type: integer
          minimum: 1
    DreamEvidenceEdge:
      type: object
      required: [derived_id, upstream_id]
      additionalProperties: false
      properties:
        derived_id:
          type: string
        upstream_id:
          type: string
    DreamEvidenceIndependence:
      type: string
      enum: [attested, unknown]
    DreamEvidenceKind:
      type: string
      enum:
        - source
        - experience
        - memory
        - profile
        - topic_memory
        - handoff
        - skill
        - prompt
        - catalog_target
        - unresolved
    DreamEvidenceNode:
      type: object
      required: [evidence_id, kind, digest, role]
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
        digest:
          type: string
        evidence_id:
          type: string
        historical:
          type: boolean
          default: false
        kind:
          $ref: '#/components/schemas/DreamEvidenceKind'
        role:
          $ref: '#/components/schemas/DreamEvidenceRole'
        source:
          $ref: '#/components/schemas/DreamSourceReference'
          nullable: true
    DreamEvidenceRole:
      type: string
      enum: [root, derived, target, lineage_only, unresolved]
    DreamInputManifest:
      type: object
      required: [projection_digest, projection_bytes]
      additionalProperties: false
      properties:
        artifacts:
          type: array
          default: []
          items:
            $ref: '#/components/schemas/ArtifactReference'
        edges:
          type: array
          default: []
          items:
            $ref: '#/components/schemas/DreamEvidenceEdge'
        incomplete:
          type: boolean
          default: false
        nodes:
          type: array
          default: []
          items:
            $ref: '#/components/schemas/DreamEvidenceNode'
        projection_bytes:
          type: integer
        projection_digest:
          type: string
        root_groups:
          type: array
          default: []
          items:
            $ref: '#/components/schemas/DreamRootEvidenceGroup'
        sources:
          type: array
          default: []
          items:
            $ref: '#/components/schemas/DreamSourceReference'
        transform_version:
          type: string
          default: powercontext.dream.evidence.v1
    DreamOperation:
      type: string
      enum:
        - refine_experience
        - derive_skill
        - revise_skill
        - revise_profile
        - revise_memory
        - revise_topic_memory
        - refresh_handoff
        - revise_prompt
        - revise_tags
    DreamOutcome:
      type: string
      enum: [proposed, no_change, needs_evidence]
    DreamRootEvidenceGroup:
      type: object
      required: [group_id, sources]
      additionalProperties: false
      properties:
        group_id:
          type: string
        independence:
          $ref: '#/components/schemas/DreamEvidenceIndependence'
          default: unknown
        sources:
          type: array
          items:
            $ref: '#/components/schemas/DreamSourceReference'
    DreamRun:
      type: object
      required: [scope_id, run_id, operation, accepted_at, model_config_id]
      additionalProperties: false
      properties:
        accepted_at:
          type: string
          format: date-time
        attempt_count:
          type: integer
          default: 0
        budget:
          $ref: '#/components/schemas/DreamBudget'
        candidate:
          $ref: '#/components/schemas/DreamCandidateRef'
          nullable: true
        completed_at:
          type: string
          format: date-time
          nullable: true
        error:
          type: string
          nullable: true
        historical_data:
          type: object
          additionalProperties: true
        input_manifest:
          $ref: '#/components/schemas/DreamInputManifest'
          nullable: true
        model_config_id:
          type: string
          nullable: true
        operation:
          $ref: '#/components/schemas/DreamOperation'
        outcome:
          $ref: '#/components/schemas/DreamOutcome'
          nullable: true
        prompt_version:
          type: string
          default: powercontext.dream.v1.4
        reason:
          type: string
          nullable: true
        reused:
          type: boolean
          default: false
        run_id:
          type: string
        scope_id:
          type: string
        started_at:
          type: string
          format: date-time
          nullable: true
        status:
          $ref: '#/components/schemas/DreamStatus'
          default: queued
        tag_target:
          $ref: '#/components/schemas/TagDreamTarget'
          nullable: true
        target:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
        usage:
          $ref: '#/components/schemas/DreamUsage'
    DreamRunPage:
      type: object
      required: [runs]
      additionalProperties: false
      properties:
        next_cursor:
          type: string
          nullable: true
        runs:
          type: array
          items:
            $ref: '#/components/schemas/DreamRun'
    DreamSourceReference:
      type: object
      required: [source_type, source_id]
      additionalProperties: false
      properties:
        source_id:
          type: string
          maxLength: 256
          minLength: 1
        source_type:
          type: string
          maxLength: 128
          minLength: 1
    DreamStatus:
      type: string
      enum: [queued, running, succeeded, failed]
    DreamUsage:
      type: object
      additionalProperties: false
      properties:
        input_tokens:
          type: integer
          minimum: 0
          nullable: true
        model_calls:
          type: integer
          default: 0
          minimum: 0
        output_tokens:
          type: integer
          minimum: 0
          nullable: true
    EnrollRemoteSkillTargetRequest:
      type: object
      required: [enrollment_code, installation_id, receiver_version]
      additionalProperties: false
      properties:
        enrollment_code:
          type: string
          maxLength: 256
          minLength: 32
        environment_fingerprint:
          type: string
          nullable: true
          pattern: ^[0-9a-f]{64}$
        installation_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        machine_hostname:
          type: string
          maxLength: 255
          minLength: 1
          nullable: true
          pattern: .*\S.*
        receiver_version:
          type: string
          maxLength: 64
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        workspace_name:
          type: string
          maxLength: 128
          minLength: 1
          nullable: true
          pattern: .*\S.*
    EntryChange:
      type: object
      required: [op, entry_id, from_entry_version_id, to_entry_version_id, reason]
      additionalProperties: false
      properties:
        entry_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        from_entry_version_id:
          type: string
          maxLength: 128
          minLength: 1
          nullable: true
          pattern: ^[\x21-\x7E]+$
        op:
          $ref: '#/components/schemas/EntryChangeOperation'
        reason:
          type: string
          nullable: true
        to_entry_version_id:
          type: string
          maxLength: 128
          minLength: 1
          nullable: true
          pattern: ^[\x21-\x7E]+$
    EntryChangeOperation:
      type: string
      enum: [add, revise, deactivate, reactivate, compact]
    ErrorDetail:
      type: object
      required: [code, message, details]
      additionalProperties: false
      properties:
        code:
          type: string
        details:
          type: object
          additionalProperties: true
          nullable: true
        message:
          type: string
    ErrorResponse:
      type: object
      required: [error]
      additionalProperties: false
      properties:
        error:
          $ref: '#/components/schemas/ErrorDetail'
    ExactScopeSelection:
      type: object
      required: [mode, scope_ids]
      additionalProperties: false
      properties:
        mode:
          type: string
          enum: [exact]
        scope_ids:
          type: array
          items:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
          minItems: 1
          uniqueItems: true
    ExperienceArtifact:
      type: object
      required: [artifact, content, source_refs, artifact_refs]
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        artifact_refs:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactReference'
        content:
          $ref: '#/components/schemas/ExperienceProposal'
        source_refs:
          type: array
          items:
            $ref: '#/components/schemas/SourceReference'
    ExperienceProposal:
      type: object
      required: [situation, action, outcome, lesson]
      additionalProperties: false
      properties:
        action:
          type: string
          maxLength: 8000
          minLength: 1
          pattern: .*\S.*
        failure:
          $ref: '#/components/schemas/FailureRecord'
          nullable: true
        lesson:
          type: string
          maxLength: 8000
          minLength: 1
          pattern: .*\S.*
        outcome:
          type: string
          maxLength: 8000
          minLength: 1
          pattern: .*\S.*
        situation:
          type: string
          maxLength: 8000
          minLength: 1
          pattern: .*\S.*
    ExternalSkillImportMode:
      type: string
      enum: [import, fork]
    ExternalSkillInstallationScope:
      type: string
      enum: [user, project, plugin]
    ExternalSkillRegistration:
      type: object
      required:
        - external_skill_id
        - provider
        - agent_kind
        - host_id
        - installation_scope
        - locator
        - fingerprint
        - name
        - description
      additionalProperties: false
      properties:
        agent_kind:
          type: string
          enum: [codex, claude_code]
        description:
          type: string
          maxLength: 2000
          minLength: 1
          pattern: ^\S(?:.*\S)?$
        external_skill_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        fingerprint:
          type: string
          pattern: ^[0-9a-f]{64}$
        host_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^\S(?:.*\S)?$
        installation_scope:
          $ref: '#/components/schemas/ExternalSkillInstallationScope'
        locator:
          type: string
          maxLength: 2000
          minLength: 1
          pattern: ^\S(?:.*\S)?$
        name:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^\S(?:.*\S)?$
        provider:
          type: string
          enum: [codex, claude_code]
    ExternalSkillResolution:
      type: object
      required: [registration, status, entrypoint]
      additionalProperties: false
      properties:
        entrypoint:
          type: string
          nullable: true
        registration:
          $ref: '#/components/schemas/ExternalSkillRegistration'
        status:
          $ref: '#/components/schemas/ExternalSkillResolutionStatus'
    ExternalSkillResolutionStatus:
      type: string
      enum: [available, unavailable]
    ExtractionBackground:
      type: object
      required: [location, state]
      additionalProperties: false
      properties:
        automatic_processing_enabled:
          type: boolean
          nullable: true
        location:
          type: string
          enum: [local, external, none]
        role:
          type: string
          enum: [leader, standby]
          nullable: true
        state:
          type: string
          enum: [running, degraded, stopped, unknown]
    ExtractionFailure:
      type: object
      required: [code, stage, occurred_at]
      additionalProperties: false
      properties:
        code:
          type: string
        occurred_at:
          type: string
          format: date-time
        stage:
          type: string
          enum: [inference, flush, worker, supervisor, lease_renewal, scope_discovery]
    ExtractionObservation:
      type: object
      required: [status, since]
      additionalProperties: false
      properties:
        last_failure:
          $ref: '#/components/schemas/ExtractionFailure'
          nullable: true
        last_success_at:
          type: string
          format: date-time
          nullable: true
        since:
          type: string
          format: date-time
        status:
          type: string
          enum: [unverified, observed]
    ExtractionStatus:
      type: object
      required: [configuration, background, observation]
      additionalProperties: false
      properties:
        background:
          $ref: '#/components/schemas/ExtractionBackground'
        configuration:
          type: string
          enum: [configured, unconfigured, unknown]
        observation:
          $ref: '#/components/schemas/ExtractionObservation'
    FailureRecord:
      type: object
      required: [signature, repair_surface, verification]
      additionalProperties: false
      properties:
        repair_surface:
          $ref: '#/components/schemas/RepairSurface'
        signature:
          $ref: '#/components/schemas/FailureSignature'
        verification:
          $ref: '#/components/schemas/FailureVerification'
    FailureSignature:
      type: object
      required: [recall_cue]
      additionalProperties: false
      properties:
        recall_cue:
          type: string
          maxLength: 512
          minLength: 1
          pattern: .*\S.*
        symptom:
          type: string
          maxLength: 8000
          minLength: 1
          nullable: true
          pattern: .*\S.*
    FailureVerification:
      type: object
      required: [condition, check_subject]
      additionalProperties: false
      properties:
        check_subject:
          type: string
          maxLength: 512
          minLength: 1
          pattern: .*\S.*
        condition:
          type: string
          maxLength: 8000
          minLength: 1
          pattern: .*\S.*
    FamilyCount:
      type: object
      required: [family, total]
      additionalProperties: false
      properties:
        family:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        total:
          type: integer
          minimum: 0
    FeatureContract:
      type: object
      required: [version, operations]
      properties:
        operations:
          type: array
          items:
            type: string
          minItems: 1
          uniqueItems: true
        version:
          $ref: '#/components/schemas/ContractVersion'
    FinalizeHandoffRequest:
      type: object
      required: [scope_id, draft]
      additionalProperties: false
      properties:
        draft:
          $ref: '#/components/schemas/HandoffDraft'
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    FlushMemoryRequest:
      type: object
      required: [scope_id]
      additionalProperties: false
      properties:
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    FlushMemoryResponse:
      type: object
      required: [status, previous_cursor, current_cursor, high_watermark, processed_source_count]
      additionalProperties: false
      properties:
        current_cursor:
          type: integer
          minimum: 0
        held_count:
          type: integer
          default: 0
          minimum: 0
        high_watermark:
          type: integer
          minimum: 0
        hold_codes:
          type: array
          default: []
          items:
            type: string
        memory:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
        previous_cursor:
          type: integer
          minimum: 0
        processed_source_count:
          type: integer
          minimum: 0
        remaining_work:
          type: boolean
          default: false
        status:
          $ref: '#/components/schemas/FlushStatus'
    FlushProfileRequest:
      type: object
      required: [scope_id]
      additionalProperties: false
      properties:
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    FlushProfileResponse:
      type: object
      required: [status, previous_cursor, current_cursor, high_watermark, processed_source_count]
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
        candidate_id:
          type: string
          nullable: true
        current_cursor:
          type: integer
          minimum: 0
        high_watermark:
          type: integer
          minimum: 0
        previous_cursor:
          type: integer
          minimum: 0
        processed_source_count:
          type: integer
          minimum: 0
        status:
          type: string
          enum: [updated, noop, review_pending, disabled, conflict]
    FlushStatus:
      type: string
      enum: [idle, processed]
    FlushTopicMemoryRequest:
      type: object
      required: [scope_id]
      additionalProperties: false
      properties:
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    FlushTopicMemoryResponse:
      type: object
      required: [status]
      additionalProperties: false
      properties:
        status:
          $ref: '#/components/schemas/TopicMemoryFlushStatus'
    GenerateExperienceRequest:
      type: object
      required: [scope_id, source_refs, artifact_refs]
      additionalProperties: false
      properties:
        artifact_refs:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactReference'
          maxItems: 32
        reason:
          type: string
          maxLength: 2000
          minLength: 1
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        source_refs:
          type: array
          items:
            $ref: '#/components/schemas/SourceReference'
          maxItems: 32
        target:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
    GeneratePromptDemonstrationsRequest:
      type: object
      required: [instructions, demonstration_count]
      additionalProperties: false
      properties:
        demonstration_count:
          type: integer
          maximum: 20
          minimum: 1
        instructions:
          type: string
          maxLength: 32768
          minLength: 1
          pattern: .*\S.*
    GenerateSkillRequest:
      type: object
      required: [scope_id, origin, source_refs, artifact_refs]
      additionalProperties: false
      properties:
        artifact_refs:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactReference'
          maxItems: 32
        origin:
          $ref: '#/components/schemas/SkillGenerationOrigin'
        reason:
          type: string
          maxLength: 2000
          minLength: 1
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        source_refs:
          type: array
          items:
            $ref: '#/components/schemas/SourceReference'
          maxItems: 32
        target:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
    GeneratedCandidateResponse:
      type: object
      required: [status, candidate]
      additionalProperties: false
      properties:
        candidate:
          $ref: '#/components/schemas/Candidate'
          nullable: true
        status:
          $ref: '#/components/schemas/GeneratedCandidateStatus'
    GeneratedCandidateStatus:
      type: string
      enum: [pending, no_op]
    GetCandidateRequest:
      type: object
      required: [scope_id, candidate_id]
      additionalProperties: false
      properties:
        candidate_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    GetConnectorCheckpointRequest:
      type: object
      required: [binding]
      additionalProperties: false
      properties:
        binding:
          $ref: '#/components/schemas/ConnectorBinding'
    GetExperienceRequest:
      type: object
      required: [scope_id, artifact]
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    GetHandoffReportRequest:
      type: object
      required: [selection]
      additionalProperties: false
      properties:
        download:
          type: boolean
          default: false
        format:
          $ref: '#/components/schemas/ReportFormat'
          default: json
        selection:
          $ref: '#/components/schemas/ScopeSelection'
    GetMemoryCapacityRequest:
      type: object
      required: [scope_id]
      additionalProperties: false
      properties:
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    GetMemoryEntryRequest:
      type: object
      required: [scope_id]
      additionalProperties: false
      oneOf:
        - required: [citation]
        - required: [target]
      properties:
        citation:
          type: object
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        target:
          $ref: '#/components/schemas/LegacyMemoryTarget'
      x-powercontext-exclusive-fields: [citation, target]
    GetMemoryEntryResponse:
      $ref: '#/components/schemas/AtomicMemoryRecord'
    GetSkillPackageRequest:
      type: object
      required: [scope_id, artifact]
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    GetSkillRequest:
      type: object
      required: [scope_id, artifact]
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    GetStatsRequest:
      type: object
      required: [selection]
      additionalProperties: false
      properties:
        period:
          $ref: '#/components/schemas/StatsPeriod'
          default: 30d
        selection:
          $ref: '#/components/schemas/ScopeSelection'
    GetTopicMemoryProcessingBlockRequest:
      type: object
      required: [scope_id, block_id]
      additionalProperties: false
      properties:
        block_id:
          type: string
          maxLength: 36
          minLength: 1
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    GetTopicMemoryRequest:
      type: object
      required: [scope_id, artifact]
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    HandoffAcknowledgement:
      type: object
      required: [resolution, receipt]
      additionalProperties: false
      properties:
        receipt:
          $ref: '#/components/schemas/WorkSourceReceipt'
        receipt_identity:
          $ref: '#/components/schemas/HandoffReceiptIdentity'
          nullable: true
        resolution:
          $ref: '#/components/schemas/HandoffResolution'
    HandoffAcknowledgementSelection:
      type: string
      enum: [prepared, exact]
    HandoffActivation:
      type: object
      required: [status, boundary_source, previous_position, current_position, draft]
      additionalProperties: false
      properties:
        boundary_source:
          $ref: '#/components/schemas/SourceReference'
        current_position:
          type: integer
          minimum: 0
        draft:
          $ref: '#/components/schemas/HandoffDraft'
          nullable: true
        previous_position:
          type: integer
          minimum: 0
        status:
          $ref: '#/components/schemas/HandoffActivationStatus'
    HandoffActivationStatus:
      type: string
      enum: [generated, ignored]
    HandoffArtifactCitation:
      type: object
      required: [kind, artifact_ref]
      additionalProperties: false
      properties:
        artifact_ref:
          $ref: '#/components/schemas/ArtifactReference'
        kind:
          type: string
          enum: [artifact]
    HandoffCitation:
      discriminator:
        mapping:
          artifact: '#/components/schemas/HandoffArtifactCitation'
          source: '#/components/schemas/HandoffSourceCitation'
        propertyName: kind
      oneOf:
        - $ref: '#/components/schemas/HandoffSourceCitation'
        - $ref: '#/components/schemas/HandoffArtifactCitation'
    HandoffClaim:
      type: string
      enum: [state, next_action]
    HandoffContent:
      type: object
      required: [schema, objective, state, disposition, next_action, omissions]
      additionalProperties: false
      properties:
        disposition:
          $ref: '#/components/schemas/HandoffDisposition'
        generation:
          $ref: '#/components/schemas/HandoffGenerationMetadata'
          nullable: true
        next_action:
          $ref: '#/components/schemas/HandoffStatement'
          nullable: true
        objective:
          type: string
          maxLength: 8192
          minLength: 1
          pattern: .*\S.*
        omissions:
          type: array
          items:
            $ref: '#/components/schemas/HandoffOmission'
          maxItems: 64
        schema:
          $ref: '#/components/schemas/HandoffSchema'
        state:
          type: array
          items:
            $ref: '#/components/schemas/HandoffStatement'
          maxItems: 64
          minItems: 1
    HandoffCurrentWorkRequest:
      type: object
      required: [scope_id, source_id, handoff]
      additionalProperties: false
      properties:
        handoff:
          $ref: '#/components/schemas/CurrentWorkHandoff'
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        source_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    HandoffDisposition:
      type: string
      enum: [continuable, blocked, complete]
    HandoffDraft:
      type: object
      required: [objective, state, disposition, next_action, omissions]
      additionalProperties: false
      properties:
        disposition:
          $ref: '#/components/schemas/HandoffDisposition'
        generation:
          $ref: '#/components/schemas/HandoffGenerationEnvelope'
          nullable: true
        next_action:
          $ref: '#/components/schemas/HandoffStatement'
          nullable: true
        objective:
          type: string
          maxLength: 8192
          minLength: 1
          pattern: .*\S.*
        omissions:
          type: array
          items:
            $ref: '#/components/schemas/HandoffOmission'
          maxItems: 64
        state:
          type: array
          items:
            $ref: '#/components/schemas/HandoffStatement'
          maxItems: 64
          minItems: 1
    HandoffEvidenceCheck:
      type: object
      required: [claim, state_index, status, unavailable_evidence]
      additionalProperties: false
      properties:
        claim:
          $ref: '#/components/schemas/HandoffClaim'
        state_index:
          type: integer
          minimum: 0
          nullable: true
        status:
          $ref: '#/components/schemas/HandoffEvidenceStatus'
        unavailable_evidence:
          type: array
          items:
            $ref: '#/components/schemas/HandoffCitation'
          maxItems: 32
    HandoffEvidenceStatus:
      type: string
      enum: [available, unavailable]
    HandoffGenerationEnvelope:
      type: object
      required: [receipt]
      additionalProperties: false
      properties:
        receipt:
          type: string
          maxLength: 8192
          minLength: 1
    HandoffGenerationMetadata:
      type: object
      required:
        - scope_id
        - prompt_key
        - selection
        - artifact
        - definition_version
        - builtin_version
        - compiled_digest
        - original_draft_digest
        - edit_status
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
        builtin_version:
          type: string
          maxLength: 256
          minLength: 1
        compiled_digest:
          type: string
          pattern: ^[0-9a-f]{64}$
        definition_version:
          type: string
          maxLength: 256
          minLength: 1
        edit_status:
          type: string
          enum: [unchanged, edited]
        original_draft_digest:
          type: string
          pattern: ^[0-9a-f]{64}$
        prompt_key:
          $ref: '#/components/schemas/HandoffPromptKey'
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
        selection:
          type: string
          enum: [built_in, artifact]
    HandoffOmission:
      type: object
      required: [text, citation]
      additionalProperties: false
      properties:
        citation:
          $ref: '#/components/schemas/HandoffCitation'
          nullable: true
        text:
          type: string
          maxLength: 8192
          minLength: 1
          pattern: .*\S.*
    HandoffPromptKey:
      type: string
      enum: [handoff.generate]
    HandoffReceiptIdentity:
      type: object
      required: [principal, receiver_identity_matches]
      additionalProperties: false
      properties:
        principal:
          $ref: '#/components/schemas/AccessPrincipal'
        receiver_identity_matches:
          type: boolean
    HandoffReceiptStatus:
      type: string
      enum: [accepted, needs_clarification, declined]
    HandoffReportResponse:
      type: object
      required: [format, report, markdown, selection_digest, report_digest]
      additionalProperties: false
      properties:
        format:
          $ref: '#/components/schemas/ReportFormat'
        markdown:
          type: string
          nullable: true
        report:
          type: object
          additionalProperties: true
          nullable: true
        report_digest:
          type: string
          pattern: ^sha256:[0-9a-f]{64}$
        selection_digest:
          type: string
          pattern: ^sha256:[0-9a-f]{64}$
    HandoffResolution:
      type: object
      required: [trust, status, scope_id, content, selection, selected_revision, current_revision, evidence_checks]
      additionalProperties: false
      properties:
        content:
          $ref: '#/components/schemas/HandoffContent'
          nullable: true
        current_revision:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
        evidence_checks:
          type: array
          items:
            $ref: '#/components/schemas/HandoffEvidenceCheck'
          maxItems: 65
        scope_id:
          type: string
        selected_revision:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
        selection:
          $ref: '#/components/schemas/HandoffSelection'
          nullable: true
        status:
          $ref: '#/components/schemas/HandoffResolutionStatus'
        trust:
          type: string
          enum: [untrusted_history]
    HandoffResolutionStatus:
      type: string
      enum: [empty, resolved]
    HandoffRolloverReason:
      type: string
      enum:
        - user_requested
        - host_context_budget
        - host_compaction
        - context_quality
        - delegation
        - manual_checkpoint
    HandoffSchema:
      type: string
      enum: [powercontext.handoff.v1]
    HandoffSelection:
      type: string
      enum: [prepared, exact, latest]
    HandoffSourceCitation:
      type: object
      required: [kind, source_ref]
      additionalProperties: false
      properties:
        kind:
          type: string
          enum: [source]
        source_ref:
          $ref: '#/components/schemas/SourceReference'
    HandoffStatement:
      type: object
      required: [text, citations]
      additionalProperties: false
      properties:
        citations:
          type: array
          items:
            $ref: '#/components/schemas/HandoffCitation'
          maxItems: 32
          minItems: 1
        text:
          type: string
          maxLength: 8192
          minLength: 1
          pattern: .*\S.*
    HealthResponse:
      type: object
      required: [status]
      additionalProperties: false
      properties:
        status:
          type: string
    ImportExternalSkillRequest:
      type: object
      required: [scope_id, external_skill_id, fingerprint, mode]
      additionalProperties: false
      properties:
        external_skill_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        fingerprint:
          type: string
          pattern: ^[0-9a-f]{64}$
        mode:
          $ref: '#/components/schemas/ExternalSkillImportMode'
        reason:
          type: string
          maxLength: 2000
          minLength: 1
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    InventoryStatistics:
      type: object
      required: [sources, artifacts, candidates, memory]
      additionalProperties: false
      properties:
        artifacts:
          $ref: '#/components/schemas/ArtifactInventoryStatistics'
        candidates:
          $ref: '#/components/schemas/CandidateInventoryStatistics'
        memory:
          $ref: '#/components/schemas/MemoryInventoryStatistics'
        sources:
          $ref: '#/components/schemas/SourceInventoryStatistics'
    LegacyMemoryTarget:
      $ref: '#/components/schemas/MemoryEntryTagTarget'
    ListAccessAuditRequest:
      type: object
      required: [resource]
      additionalProperties: false
      properties:
        action:
          allOf:
            - $ref: '#/components/schemas/AccessAction'
          nullable: true
        cursor:
          type: string
          maxLength: 2048
          nullable: true
        limit:
          type: integer
          default: 100
          maximum: 500
          minimum: 1
        resource:
          discriminator:
            propertyName: type
          oneOf:
            - $ref: '#/components/schemas/ServerAccessResource'
            - $ref: '#/components/schemas/ScopeAccessResource'
        result:
          type: string
          enum: [allowed, denied]
          nullable: true
        subject:
          allOf:
            - $ref: '#/components/schemas/AccessSubject'
          nullable: true
        time_range:
          allOf:
            - $ref: '#/components/schemas/AccessAuditTimeRange'
          nullable: true
    ListAccessBindingsRequest:
      type: object
      required: [management_resource]
      additionalProperties: false
      properties:
        cursor:
          type: string
          maxLength: 2048
          nullable: true
        limit:
          type: integer
          default: 100
          maximum: 500
          minimum: 1
        management_resource:
          $ref: '#/components/schemas/AccessResource'
        role:
          allOf:
            - $ref: '#/components/schemas/AccessRole'
          nullable: true
        state:
          allOf:
            - $ref: '#/components/schemas/AccessBindingState'
          nullable: true
        subject:
          allOf:
            - $ref: '#/components/schemas/AccessSubject'
          nullable: true
    ListAccessResourcesRequest:
      type: object
      required: [action, resource_type]
      additionalProperties: false
      properties:
        action:
          $ref: '#/components/schemas/AccessAction'
        cursor:
          type: string
          nullable: true
        family:
          type: string
          maxLength: 128
          minLength: 1
          nullable: true
        limit:
          type: integer
          default: 100
          maximum: 500
          minimum: 1
        resource_type:
          $ref: '#/components/schemas/AccessResourceType'
    ListAccessRolesRequest:
      type: object
      additionalProperties: false
      properties:
        family:
          type: string
          maxLength: 128
          minLength: 1
          nullable: true
        resource_type:
          allOf:
            - $ref: '#/components/schemas/AccessResourceType'
          nullable: true
    ListArtifactRevisionsRequest:
      type: object
      additionalProperties: false
      properties:
        cursor:
          type: string
          maxLength: 4096
          minLength: 1
          nullable: true
        limit:
          type: integer
          default: 50
          maximum: 100
          minimum: 1
    ListArtifactsRequest:
      type: object
      additionalProperties: false
      properties:
        cursor:
          type: string
          maxLength: 4096
          minLength: 1
          nullable: true
        limit:
          type: integer
          default: 50
          maximum: 100
          minimum: 1
        tag:
          type: array
          items:
            type: string
            maxLength: 64
            minLength: 1
          maxItems: 16
          minItems: 1
        tag_match:
          $ref: '#/components/schemas/TagMatch'
    ListAtomicMemoryRequest:
      type: object
      required: [scope_id]
      additionalProperties: false
      properties:
        cursor:
          type: string
          maxLength: 4096
          nullable: true
        kind:
          type: string
          minLength: 1
          nullable: true
        limit:
          type: integer
          default: 50
          maximum: 100
          minimum: 1
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        states:
          type: array
          items:
            $ref: '#/components/schemas/AtomicMemoryState'
        tag_match:
          $ref: '#/components/schemas/TagMatch'
        tags:
          type: array
          items:
            type: string
            minLength: 1
          maxItems: 16
    ListAtomicMemoryResponse:
      type: object
      required: [items, next_cursor]
      additionalProperties: false
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/AtomicMemoryRecord'
        next_cursor:
          type: string
          nullable: true
    ListCandidatesRequest:
      type: object
      required: [scope_id]
      additionalProperties: false
      properties:
        candidate_kind:
          type: string
          enum: [artifact, tag]
          nullable: true
        cursor:
          type: string
          maxLength: 128
          minLength: 1
          nullable: true
        family:
          $ref: '#/components/schemas/CandidateFamily'
          nullable: true
        limit:
          type: integer
          default: 50
          maximum: 100
          minimum: 1
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        status:
          $ref: '#/components/schemas/CandidateStatus'
          default: pending
    ListDreamRunsRequest:
      type: object
      additionalProperties: false
      properties:
        cursor:
          type: string
          nullable: true
        limit:
          type: integer
          default: 20
          maximum: 100
          minimum: 1
        operation:
          $ref: '#/components/schemas/DreamOperation'
          nullable: true
        status:
          $ref: '#/components/schemas/DreamStatus'
          nullable: true
    ListExternalSkillsRequest:
      type: object
      required: [scope_id]
      additionalProperties: false
      properties:
        include_unavailable:
          type: boolean
          default: false
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    ListExternalSkillsResponse:
      type: object
      required: [skills]
      additionalProperties: false
      properties:
        skills:
          type: array
          items:
            $ref: '#/components/schemas/ExternalSkillResolution'
    ListManagedSkillsRequest:
      type: object
      required: [scope_id]
      additionalProperties: false
      properties:
        include_deprecated:
          type: boolean
          default: false
        limit:
          type: integer
          default: 100
          maximum: 200
          minimum: 1
        query:
          type: string
          maxLength: 2000
          minLength: 1
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    ListManagedSkillsResponse:
      type: object
      required: [skills]
      additionalProperties: false
      properties:
        skills:
          type: array
          items:
            $ref: '#/components/schemas/ManagedSkillLibraryEntry'
          maxItems: 200
    ListMemoryChangesRequest:
      type: object
      required: [scope_id]
      additionalProperties: false
      properties:
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        since_revision:
          type: integer
          minimum: 0
          nullable: true
    ListMemoryChangesResponse:
      type: object
      required: [revisions]
      additionalProperties: false
      properties:
        memory:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
        revisions:
          type: array
          items:
            $ref: '#/components/schemas/MemoryRevisionChanges'
    ListMemoryEntriesRequest:
      type: object
      required: [scope_id]
      additionalProperties: false
      properties:
        cursor:
          type: string
          minLength: 1
          nullable: true
        include_inactive:
          type: boolean
          default: false
        limit:
          type: integer
          default: 50
          maximum: 100
          minimum: 1
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        tag_filter:
          $ref: '#/components/schemas/TagFilter'
    ListMemoryEntriesResponse:
      type: object
      required: [entries]
      additionalProperties: false
      properties:
        entries:
          type: array
          items:
            $ref: '#/components/schemas/AtomicMemoryRecord'
        next_cursor:
          type: string
          nullable: true
    ListRemoteSkillTargetsRequest:
      type: object
      required: [scope_id]
      additionalProperties: false
      properties:
        limit:
          type: integer
          default: 100
          maximum: 200
          minimum: 1
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        target_id:
          type: string
          maxLength: 64
          minLength: 1
          nullable: true
          pattern: ^[a-z0-9]+(?:-[a-z0-9]+)*$
    ListRemoteSkillTargetsResponse:
      type: object
      required: [targets]
      additionalProperties: false
      properties:
        targets:
          type: array
          items:
            $ref: '#/components/schemas/RemoteSkillTargetStatus'
          maxItems: 200
    ListScopesRequest:
      type: object
      additionalProperties: false
      properties:
        binding_integration:
          type: string
          maxLength: 128
          minLength: 1
          nullable: true
          pattern: .*\S.*
        binding_kind:
          type: string
          maxLength: 64
          minLength: 1
          nullable: true
          pattern: .*\S.*
        cursor:
          type: string
          maxLength: 4096
          minLength: 1
          nullable: true
        external_reference_kind:
          type: string
          maxLength: 128
          minLength: 1
          nullable: true
          pattern: .*\S.*
        limit:
          type: integer
          default: 50
          maximum: 100
          minimum: 1
        parent_scope_id:
          type: string
          maxLength: 256
          minLength: 1
          nullable: true
          pattern: .*\S.*
        query:
          type: string
          maxLength: 256
          nullable: true
        query_field:
          allOf:
            - $ref: '#/components/schemas/ScopeQueryField'
          nullable: true
    ListSourcesRequest:
      type: object
      additionalProperties: false
      properties:
        cursor:
          type: string
          maxLength: 4096
          minLength: 1
          nullable: true
        limit:
          type: integer
          default: 50
          maximum: 100
          minimum: 1
    LiveStateCheckStatus:
      type: string
      enum: [confirmed, mismatch, not_checked]
    ManagedSkillLibraryEntry:
      type: object
      required: [artifact, content, source_refs, artifact_refs, governance]
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        artifact_refs:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactReference'
        content:
          $ref: '#/components/schemas/SkillProposal'
        governance:
          $ref: '#/components/schemas/SkillGovernance'
        source_refs:
          type: array
          items:
            $ref: '#/components/schemas/SourceReference'
    MemoryCapacity:
      type: object
      required:
        - memory_ref
        - active_entry_count
        - manifest_entry_count
        - manifest_bytes
        - compactable_entry_count
        - budget
        - exceeded
      additionalProperties: false
      properties:
        active_entry_count:
          type: integer
          minimum: 0
        budget:
          $ref: '#/components/schemas/MemoryCapacityBudget'
        compactable_entry_count:
          type: integer
          minimum: 0
        exceeded:
          type: array
          items:
            $ref: '#/components/schemas/MemoryCapacityDimension'
        manifest_bytes:
          type: integer
          minimum: 0
        manifest_entry_count:
          type: integer
          minimum: 0
        memory_ref:
          $ref: '#/components/schemas/ArtifactReference'
    MemoryCapacityBudget:
      type: object
      required: [max_active_entries, max_manifest_entries, max_manifest_bytes]
      additionalProperties: false
      properties:
        max_active_entries:
          type: integer
          minimum: 1
        max_manifest_bytes:
          type: integer
          minimum: 1024
        max_manifest_entries:
          type: integer
          minimum: 1
    MemoryCapacityDimension:
      type: string
      enum: [active_entries, manifest_entries, manifest_bytes]
    MemoryEntryAccessSelector:
      type: object
      required: [type, entry_id]
      additionalProperties: false
      properties:
        entry_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        type:
          type: string
          enum: [memory_entry]
    MemoryEntryInventoryStatistics:
      type: object
      required: [total, active, inactive, by_kind]
      additionalProperties: false
      properties:
        active:
          type: integer
          minimum: 0
        by_kind:
          type: array
          items:
            $ref: '#/components/schemas/MemoryKindCount'
        inactive:
          type: integer
          minimum: 0
        total:
          type: integer
          minimum: 0
    MemoryEntryTagTarget:
      type: object
      required: [type, family, artifact_id, entry_id]
      additionalProperties: false
      properties:
        artifact_id:
          type: string
          maxLength: 128
          minLength: 1
        entry_id:
          type: string
          maxLength: 128
          minLength: 1
        family:
          type: string
          enum: [memory]
        type:
          type: string
          enum: [memory_entry]
    MemoryInventoryStatistics:
      type: object
      required: [entries]
      additionalProperties: false
      properties:
        entries:
          $ref: '#/components/schemas/MemoryEntryInventoryStatistics'
    MemoryKindCount:
      type: object
      required: [kind, total, active, inactive]
      additionalProperties: false
      properties:
        active:
          type: integer
          minimum: 0
        inactive:
          type: integer
          minimum: 0
        kind:
          type: string
          maxLength: 128
          minLength: 1
        total:
          type: integer
          minimum: 0
    MemoryMutationResponse:
      type: object
      required: [changed, records]
      additionalProperties: false
      properties:
        changed:
          type: boolean
        records:
          type: array
          items:
            $ref: '#/components/schemas/AtomicMemoryRecord'
    MemoryRevisionChanges:
      type: object
      required: [memory_ref, changes]
      additionalProperties: false
      properties:
        changes:
          type: array
          items:
            $ref: '#/components/schemas/EntryChange'
        memory_ref:
          $ref: '#/components/schemas/ArtifactReference'
    MemorySearchMode:
      type: string
      enum: [auto, fts, vector, hybrid]
    MemoryUsedSearchMode:
      type: string
      enum: [fts, vector, hybrid]
    MergeAtomicMemoryRequest:
      type: object
      required: [scope_id, inputs, content]
      additionalProperties: false
      properties:
        artifact_refs:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactReference'
        content:
          $ref: '#/components/schemas/AtomicMemoryWriteContent'
        inputs:
          type: array
          items:
            $ref: '#/components/schemas/AtomicMemoryInput'
          minItems: 2
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        source_refs:
          type: array
          items:
            $ref: '#/components/schemas/SourceReference'
    ModelUsageDay:
      type: object
      required: [date, generation, embedding, by_purpose]
      additionalProperties: false
      properties:
        by_purpose:
          type: array
          items:
            $ref: '#/components/schemas/ModelUsagePurposeBreakdown'
          maxItems: 16
        date:
          type: string
          format: date
        embedding:
          $ref: '#/components/schemas/ModelUsageValue'
        generation:
          $ref: '#/components/schemas/ModelUsageValue'
    ModelUsagePurposeBreakdown:
      type: object
      required: [purpose, generation, embedding]
      additionalProperties: false
      properties:
        embedding:
          $ref: '#/components/schemas/ModelUsageValue'
        generation:
          $ref: '#/components/schemas/ModelUsageValue'
        purpose:
          type: string
          maxLength: 64
          minLength: 1
    ModelUsageStatistics:
      type: object
      required: [generation, embedding]
      additionalProperties: false
      properties:
        embedding:
          $ref: '#/components/schemas/ModelUsageValue'
        generation:
          $ref: '#/components/schemas/ModelUsageValue'
    ModelUsageValue:
      type: object
      required: [requests, input_tokens, output_tokens]
      additionalProperties: false
      properties:
        input_tokens:
          type: integer
          minimum: 0
          nullable: true
        output_tokens:
          type: integer
          minimum: 0
          nullable: true
        requests:
          type: integer
          minimum: 0
    PrepareContextRequest:
      type: object
      required: [scope_id, query]
      additionalProperties: false
      properties:
        assembly:
          $ref: '#/components/schemas/ContextAssembly'
        bootstrap_receipt_id:
          type: string
          maxLength: 64
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        explain:
          type: boolean
          default: false
        include_code:
          type: boolean
          default: false
        max_bytes:
          type: integer
          default: 8000
          maximum: 32768
          minimum: 512
        query:
          type: string
          maxLength: 8192
          minLength: 1
          pattern: .*\S.*
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    PrepareHandoffHintRequest:
      type: object
      required: [scope_id, selection]
      additionalProperties: false
      properties:
        max_bytes:
          type: integer
          default: 2000
          maximum: 4000
          minimum: 1
        prepared:
          $ref: '#/components/schemas/PreparedHandoff'
          nullable: true
        revision:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        selection:
          $ref: '#/components/schemas/HandoffSelection'
    PrepareHandoffRequest:
      type: object
      required: [scope_id, objective, evidence]
      additionalProperties: false
      properties:
        evidence:
          type: array
          items:
            $ref: '#/components/schemas/HandoffCitation'
          maxItems: 32
          minItems: 1
        max_bytes:
          type: integer
          default: 8000
          maximum: 32768
          minimum: 512
        objective:
          type: string
          maxLength: 8192
          minLength: 1
          pattern: .*\S.*
        rollover_reasons:
          type: array
          default: []
          items:
            $ref: '#/components/schemas/HandoffRolloverReason'
          maxItems: 6
          uniqueItems: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    PreparedContext:
      type: object
      required: [schema, status, content, content_bytes]
      additionalProperties: false
      properties:
        content:
          type: string
          nullable: true
        content_bytes:
          type: integer
          minimum: 0
        reason:
          allOf:
            - $ref: '#/components/schemas/PreparedContextReason'
          nullable: true
        schema:
          $ref: '#/components/schemas/PreparedContextSchema'
        status:
          $ref: '#/components/schemas/PreparedContextStatus'
    PreparedContextReason:
      type: string
      enum: [inference_timeout, inference_unavailable]
    PreparedContextSchema:
      type: string
      enum: [powercontext.prepared-context.v1]
    PreparedContextStatus:
      type: string
      enum: [ready, empty]
    PreparedHandoff:
      type: object
      required: [schema, scope_id, base, content]
      additionalProperties: false
      properties:
        base:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
        content:
          $ref: '#/components/schemas/HandoffContent'
        generation:
          $ref: '#/components/schemas/HandoffGenerationEnvelope'
          nullable: true
        schema:
          $ref: '#/components/schemas/PreparedHandoffSchema'
        scope_id:
          type: string
    PreparedHandoffSchema:
      type: string
      enum: [powercontext.prepared-handoff.v1]
    PreparedWorkHandoff:
      type: object
      required: [boundary, handoff]
      additionalProperties: false
      properties:
        boundary:
          $ref: '#/components/schemas/WorkSourceReceipt'
        handoff:
          $ref: '#/components/schemas/PreparedHandoff'
    ProfileCandidateProposal:
      type: object
      required: [schema, content, generator_id, generator_version, created_at]
      additionalProperties: false
      properties:
        content:
          type: string
          minLength: 1
        created_at:
          type: string
          format: date-time
        dream_run_id:
          type: string
          nullable: true
        generator_id:
          type: string
          minLength: 1
        generator_version:
          type: string
          minLength: 1
        policy_digest:
          type: string
          nullable: true
        policy_snapshot:
          $ref: '#/components/schemas/ProfileDreamPolicy'
          nullable: true
        schema:
          type: string
          enum: [powercontext.profile-candidate.v1]
        source_window:
          $ref: '#/components/schemas/ProfileSourceWindow'
          nullable: true
    ProfileDreamPolicy:
      type: object
      required: [format_version, generation_enabled]
      additionalProperties: false
      properties:
        format_version:
          type: integer
          default: 1
          enum: [1]
        generation_enabled:
          type: boolean
    ProfilePolicyResponse:
      type: object
      required: [scope_id, generation_enabled, activation_mode, pending_candidate_id, version, updated_at]
      additionalProperties: false
      properties:
        activation_mode:
          type: string
          enum: [automatic, review_required]
        generation_enabled:
          type: boolean
        pending_candidate_id:
          type: string
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        updated_at:
          type: string
          format: date-time
        version:
          type: integer
          minimum: 1
    ProfileSourceWindow:
      type: object
      required: [after, through]
      additionalProperties: false
      properties:
        after:
          type: integer
          minimum: 0
        through:
          type: integer
          minimum: 0
    ProfileWriteContent:
      type: object
      required: [content]
      additionalProperties: false
      properties:
        content:
          type: string
          minLength: 1
        restored_from_revision:
          type: integer
          minimum: 1
          nullable: true
    PromptCapability:
      type: object
      required: [status, reason, definition_version, builtin_version, builtin_profile]
      additionalProperties: false
      properties:
        builtin_profile:
          type: string
          enum: [coding, conversation, null]
          nullable: true
        builtin_version:
          type: string
        definition_version:
          type: string
        reason:
          type: string
          enum: [operation_disabled, provider_not_configured, injected_component, null]
          nullable: true
        status:
          type: string
          enum: [supported, disabled, unsupported]
    PromptConfiguration:
      type: object
      required: [scope_id, prompt_key, status, reason, mode, artifact, artifact_etag, effective, builtin]
      additionalProperties: false
      properties:
        artifact:
          allOf:
            - $ref: '#/components/schemas/ArtifactReference'
          nullable: true
        artifact_etag:
          type: string
          nullable: true
        builtin:
          allOf:
            - $ref: '#/components/schemas/BuiltinPromptInstructions'
          nullable: true
        effective:
          allOf:
            - $ref: '#/components/schemas/PromptInstructions'
          nullable: true
        mode:
          type: string
          enum: [auto, custom]
        prompt_key:
          $ref: '#/components/schemas/PromptKey'
        reason:
          type: string
          enum: [operation_disabled, provider_not_configured, injected_component, null]
          nullable: true
        scope_id:
          type: string
        status:
          type: string
          enum: [supported, disabled, unsupported]
    PromptContent:
      type: object
      required: [schema_version, mode, instructions, demonstrations]
      additionalProperties: false
      properties:
        demonstrations:
          type: array
          items:
            $ref: '#/components/schemas/PromptDemonstration'
          maxItems: 50
        instructions:
          type: string
          maxLength: 32768
        mode:
          type: string
          enum: [auto, custom]
        schema_version:
          type: string
          enum: [powercontext.prompt.v1]
    PromptDemonstration:
      type: object
      required: [input, expected_output]
      additionalProperties: false
      properties:
        expected_output: {}
        input: {}
    PromptDemonstrationResult:
      type: object
      required: [prompt_key, demonstrations]
      additionalProperties: false
      properties:
        demonstrations:
          type: array
          items:
            $ref: '#/components/schemas/PromptDemonstration'
          maxItems: 20
          minItems: 1
        prompt_key:
          $ref: '#/components/schemas/PromptKey'
    PromptInstructions:
      type: object
      required: [instructions, demonstrations]
      additionalProperties: false
      properties:
        demonstrations:
          type: array
          items:
            $ref: '#/components/schemas/PromptDemonstration'
        instructions:
          type: string
    PromptKey:
      type: string
      enum:
        - memory.extract
        - memory.rerank
        - atomic_memory.extract
        - atomic_memory.reconcile
        - experience.incubate
        - experience.generate
        - skill.generate
        - handoff.generate
        - topic_memory.probe
        - topic_memory.global
        - topic_memory.planner
        - topic_memory.evolve
        - topic_memory.temporary
        - topic_memory.reduce
        - topic_memory.reconcile
        - profile.generate
    ProposeExperienceRequest:
      type: object
      required: [scope_id, proposal, source_refs, artifact_refs]
      additionalProperties: false
      properties:
        artifact_refs:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactReference'
          maxItems: 32
        proposal:
          $ref: '#/components/schemas/ExperienceProposal'
        reason:
          type: string
          maxLength: 2000
          minLength: 1
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        source_refs:
          type: array
          items:
            $ref: '#/components/schemas/SourceReference'
          maxItems: 32
        target:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
    ProposeSkillPackageRequest:
      type: object
      required: [scope_id, archive_base64]
      additionalProperties: false
      properties:
        archive_base64:
          type: string
          maxLength: 6990508
          minLength: 1
          pattern: ^[A-Za-z0-9+/]*={0,2}$
        reason:
          type: string
          maxLength: 2000
          minLength: 1
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        target:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
    ProposeSkillRequest:
      type: object
      required: [scope_id, proposal, source_refs, artifact_refs]
      additionalProperties: false
      properties:
        artifact_refs:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactReference'
          maxItems: 32
        proposal:
          $ref: '#/components/schemas/SkillProposal'
        reason:
          type: string
          maxLength: 2000
          minLength: 1
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        source_refs:
          type: array
          items:
            $ref: '#/components/schemas/SourceReference'
          maxItems: 32
        target:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
    PublishArtifactRequest:
      type: object
      required: [source, target_scope_id, idempotency_key]
      additionalProperties: false
      properties:
        idempotency_key:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        source:
          $ref: '#/components/schemas/ArtifactAddress'
        target_scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    PublishRemoteSkillRequest:
      type: object
      required: [scope_id, target_id, artifact, expected_generation]
      additionalProperties: false
      properties:
        allow_deprecated:
          type: boolean
          default: false
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        expected_generation:
          type: integer
          minimum: 0
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        target_id:
          type: string
          maxLength: 64
          minLength: 1
          pattern: ^[a-z0-9]+(?:-[a-z0-9]+)*$
    PutProfilePolicyRequest:
      type: object
      required: [generation_enabled, expected_version]
      additionalProperties: false
      properties:
        activation_mode:
          type: string
          default: automatic
          enum: [automatic, review_required]
        expected_version:
          type: integer
          minimum: 0
        generation_enabled:
          type: boolean
    QueryArtifactTagsRequest:
      type: object
      required: [tags]
      additionalProperties: false
      properties:
        cursor:
          type: string
          maxLength: 4096
          minLength: 1
          nullable: true
        families:
          type: array
          items:
            $ref: '#/components/schemas/TaggableArtifactFamily'
          maxItems: 7
          minItems: 1
          uniqueItems: true
        include_inactive:
          type: boolean
          default: false
        limit:
          type: integer
          default: 50
          maximum: 100
          minimum: 1
        match:
          $ref: '#/components/schemas/TagMatch'
          default: all
        tags:
          type: array
          items:
            type: string
            maxLength: 64
            minLength: 1
          maxItems: 16
          minItems: 1
        target_types:
          type: array
          items:
            $ref: '#/components/schemas/TagTargetType'
          maxItems: 2
          minItems: 1
          uniqueItems: true
    ReadinessResponse:
      type: object
      required: [status, checks]
      additionalProperties: false
      properties:
        checks:
          type: object
          additionalProperties:
            type: string
        status:
          $ref: '#/components/schemas/ReadinessStatus'
    ReadinessStatus:
      type: string
      enum: [ready, degraded, not_ready]
    RecallTokenDay:
      type: object
      required:
        - date
        - preparations
        - ready_preparations
        - comparable_preparations
        - baseline_tokens
        - recalled_tokens
        - token_reduction
      additionalProperties: false
      properties:
        baseline_tokens:
          type: integer
          minimum: 0
        comparable_preparations:
          type: integer
          minimum: 0
        date:
          type: string
          format: date
        preparations:
          type: integer
          minimum: 0
        ready_preparations:
          type: integer
          minimum: 0
        recalled_tokens:
          type: integer
          minimum: 0
        token_reduction:
          type: integer
    RecallTokenStatistics:
      type: object
      required: [period, estimator, totals, daily]
      additionalProperties: false
      properties:
        daily:
          type: array
          items:
            $ref: '#/components/schemas/RecallTokenDay'
          maxItems: 30
        estimator:
          $ref: '#/components/schemas/TokenEstimatorProfile'
          nullable: true
        period:
          $ref: '#/components/schemas/ResolvedUsagePeriod'
        totals:
          $ref: '#/components/schemas/RecallTokenValue'
    RecallTokenValue:
      type: object
      required:
        - preparations
        - ready_preparations
        - comparable_preparations
        - baseline_tokens
        - recalled_tokens
        - token_reduction
      additionalProperties: false
      properties:
        baseline_tokens:
          type: integer
          minimum: 0
        comparable_preparations:
          type: integer
          minimum: 0
        preparations:
          type: integer
          minimum: 0
        ready_preparations:
          type: integer
          minimum: 0
        recalled_tokens:
          type: integer
          minimum: 0
        token_reduction:
          type: integer
    ReceiverChecks:
      type: object
      required: [live_state, capability, authorization]
      additionalProperties: false
      properties:
        authorization:
          $ref: '#/components/schemas/ReceiverReadinessCheckStatus'
        capability:
          $ref: '#/components/schemas/ReceiverReadinessCheckStatus'
        live_state:
          $ref: '#/components/schemas/LiveStateCheckStatus'
    ReceiverReadinessCheckStatus:
      type: string
      enum: [confirmed, insufficient, not_checked]
    ReconcileRemoteSkillsRequest:
      type: object
      required: [observations, receiver_version]
      additionalProperties: false
      properties:
        environment_fingerprint:
          type: string
          nullable: true
          pattern: ^[0-9a-f]{64}$
        observations:
          type: array
          items:
            $ref: '#/components/schemas/RemoteSkillObservation'
          maxItems: 256
        receiver_version:
          type: string
          maxLength: 64
          minLength: 1
          pattern: ^[\x21-\x7E]+$
    ReconcileRemoteSkillsResponse:
      type: object
      required: [scope_id, target_id, actions]
      additionalProperties: false
      properties:
        actions:
          type: array
          items:
            $ref: '#/components/schemas/RemoteSkillAction'
          maxItems: 256
        scope_id:
          type: string
        target_id:
          type: string
    RecordBootstrapDeliveryRequest:
      type: object
      required: [scope_id, receipt_id, outcome]
      additionalProperties: false
      properties:
        outcome:
          type: string
          enum: [injected, failed]
        receipt_id:
          type: string
          maxLength: 64
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    RecordRemoteSkillReceiptRequest:
      type: object
      required:
        - operation
        - generation
        - artifact
        - expected_tree_digest
        - observed_tree_digest
        - outcome
        - failure_state
        - error_code
        - receiver_version
        - environment_fingerprint
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        environment_fingerprint:
          type: string
          nullable: true
          pattern: ^[0-9a-f]{64}$
        error_code:
          type: string
          maxLength: 128
          minLength: 1
          nullable: true
        expected_tree_digest:
          type: string
          pattern: ^[0-9a-f]{64}$
        failure_state:
          $ref: '#/components/schemas/RemoteSkillFailureState'
          nullable: true
        generation:
          type: integer
          minimum: 0
        observed_tree_digest:
          type: string
          nullable: true
          pattern: ^[0-9a-f]{64}$
        operation:
          $ref: '#/components/schemas/RemoteSkillOperation'
        outcome:
          $ref: '#/components/schemas/RemoteSkillReceiptOutcome'
        receiver_version:
          type: string
          maxLength: 64
          minLength: 1
          pattern: ^[\x21-\x7E]+$
    RecordSkillUsageRequest:
      type: object
      required:
        - scope_id
        - observation_id
        - skill_ref
        - package_digest
        - target_id
        - selected
        - invoked
        - validation
        - outcome
      additionalProperties: false
      properties:
        environment_fingerprint:
          type: string
          nullable: true
          pattern: ^sha256:[0-9a-f]{64}$
        invoked:
          type: string
          enum: ['true', 'false', unknown]
        observation_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        outcome:
          type: string
          enum: [success, failure, unknown]
        package_digest:
          type: string
          pattern: ^sha256:[0-9a-f]{64}$
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        selected:
          type: boolean
        skill_ref:
          $ref: '#/components/schemas/ArtifactReference'
        target_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: .*\S.*
        task_source:
          $ref: '#/components/schemas/SourceReference'
          nullable: true
        validation:
          type: string
          enum: [passed, failed, unknown]
    RecordTaskOutcomeRequest:
      type: object
      required: [scope_id, source_id, outcome]
      additionalProperties: false
      properties:
        outcome:
          $ref: '#/components/schemas/TaskOutcome'
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        source_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    RecurrenceStatistics:
      type: object
      required: [selected, recurred, avoided, unknown, unlinked_handoff_citations, needing_review, top_revisions]
      additionalProperties: false
      properties:
        avoided:
          type: integer
          minimum: 0
        needing_review:
          type: integer
          minimum: 0
        recurred:
          type: integer
          minimum: 0
        selected:
          type: integer
          minimum: 0
        top_revisions:
          type: array
          items:
            $ref: '#/components/schemas/RecurrenceStreak'
          maxItems: 20
        unknown:
          type: integer
          minimum: 0
        unlinked_handoff_citations:
          type: integer
          minimum: 0
    RecurrenceStreak:
      type: object
      required: [artifact_ref, signature_key, terminal_recurred_streak]
      additionalProperties: false
      properties:
        artifact_ref:
          $ref: '#/components/schemas/ArtifactReference'
        signature_key:
          type: string
        terminal_recurred_streak:
          type: integer
          minimum: 0
    RegisterSourceDefinitionRequest:
      type: object
      required: [manifest]
      additionalProperties: false
      properties:
        manifest:
          $ref: '#/components/schemas/SourceDefinitionManifest'
    RejectCandidateRequest:
      type: object
      required: [scope_id, candidate_id, expected_version, reason]
      additionalProperties: false
      properties:
        candidate_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        expected_version:
          type: integer
          minimum: 1
        reason:
          type: string
          maxLength: 2000
          minLength: 1
          pattern: .*\S.*
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    RememberMemoryRequest:
      type: object
      required: [scope_id, kind, text]
      additionalProperties: false
      properties:
        expected_revision:
          type: integer
          minimum: 1
          nullable: true
        kind:
          type: string
          maxLength: 128
          minLength: 1
        reason:
          type: string
          maxLength: 512
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        text:
          type: string
          minLength: 1
    RemoteAgentKind:
      type: string
      enum: [codex, claude_code]
    RemoteSkillAction:
      type: object
      required:
        - operation
        - generation
        - artifact
        - tree_digest
        - skill_name
        - package
        - expected_local
        - blocked_error_code
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        blocked_error_code:
          type: string
          maxLength: 128
          minLength: 1
          nullable: true
        expected_local:
          $ref: '#/components/schemas/RemoteSkillObservation'
          nullable: true
        generation:
          type: integer
          minimum: 0
        operation:
          $ref: '#/components/schemas/RemoteSkillOperation'
        package:
          $ref: '#/components/schemas/SkillPackageReference'
          nullable: true
        skill_name:
          type: string
          maxLength: 64
          minLength: 1
        tree_digest:
          type: string
          pattern: ^[0-9a-f]{64}$
    RemoteSkillDesiredState:
      type: string
      enum: [published, unpublished]
    RemoteSkillFailureState:
      type: string
      enum: [delivery_failed, conflict, drifted, incompatible]
    RemoteSkillObservation:
      type: object
      required: [artifact, tree_digest, actual_tree_digest, skill_name, applied_generation]
      additionalProperties: false
      properties:
        actual_tree_digest:
          type: string
          nullable: true
          pattern: ^[0-9a-f]{64}$
        applied_generation:
          type: integer
          minimum: 0
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        skill_name:
          type: string
          maxLength: 64
          minLength: 1
          pattern: ^[a-z0-9]+(?:-[a-z0-9]+)*$
        tree_digest:
          type: string
          pattern: ^[0-9a-f]{64}$
    RemoteSkillOperation:
      type: string
      enum: [install, unpublish]
    RemoteSkillPublication:
      type: object
      required:
        - scope_id
        - target_id
        - artifact_id
        - desired_state
        - desired_revision
        - desired_tree_digest
        - observed_revision
        - observed_tree_digest
        - observed_generation
        - state
        - last_error_code
        - observed_at
        - generation
      additionalProperties: false
      properties:
        artifact_id:
          type: string
        desired_revision:
          type: integer
          minimum: 1
        desired_state:
          $ref: '#/components/schemas/RemoteSkillDesiredState'
        desired_tree_digest:
          type: string
          pattern: ^[0-9a-f]{64}$
        generation:
          type: integer
          minimum: 0
        last_error_code:
          type: string
          maxLength: 128
          minLength: 1
          nullable: true
        observed_at:
          type: string
          format: date-time
          nullable: true
        observed_generation:
          type: integer
          minimum: 0
          nullable: true
        observed_revision:
          type: integer
          minimum: 1
          nullable: true
        observed_tree_digest:
          type: string
          nullable: true
          pattern: ^[0-9a-f]{64}$
        scope_id:
          type: string
        state:
          $ref: '#/components/schemas/RemoteSkillPublicationState'
        target_id:
          type: string
    RemoteSkillPublicationState:
      type: string
      enum: [unpublished, pending, current, update_available, delivery_failed, conflict, drifted, incompatible]
    RemoteSkillReceiptOutcome:
      type: string
      enum: [succeeded, failed]
    RemoteSkillReceiptResponse:
      type: object
      required: [accepted, stale, publication]
      additionalProperties: false
      properties:
        accepted:
          type: boolean
        publication:
          $ref: '#/components/schemas/RemoteSkillPublication'
        stale:
          type: boolean
    RemoteSkillTarget:
      type: object
      required:
        - scope_id
        - target_id
        - display_name
        - agent_kind
        - installation_scope
        - delivery_mode
        - installation_id
        - state
        - receiver_version
        - environment_fingerprint
        - machine_hostname
        - workspace_name
        - last_seen_at
        - generation
      additionalProperties: false
      properties:
        agent_kind:
          $ref: '#/components/schemas/RemoteAgentKind'
        delivery_mode:
          type: string
          enum: [agent_pull]
        display_name:
          type: string
          maxLength: 128
          minLength: 1
          pattern: .*\S.*
        environment_fingerprint:
          type: string
          nullable: true
          pattern: ^[0-9a-f]{64}$
        generation:
          type: integer
          minimum: 0
        installation_id:
          type: string
          maxLength: 128
          minLength: 1
          nullable: true
        installation_scope:
          type: string
          enum: [project]
        last_seen_at:
          type: string
          format: date-time
          nullable: true
        machine_hostname:
          type: string
          maxLength: 255
          minLength: 1
          nullable: true
          pattern: .*\S.*
        receiver_version:
          type: string
          maxLength: 64
          minLength: 1
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
        state:
          $ref: '#/components/schemas/RemoteSkillTargetState'
        target_id:
          type: string
          maxLength: 64
          minLength: 1
          pattern: ^[a-z0-9]+(?:-[a-z0-9]+)*$
        workspace_name:
          type: string
          maxLength: 128
          minLength: 1
          nullable: true
          pattern: .*\S.*
    RemoteSkillTargetCredential:
      type: object
      required: [scope_id, target_id, agent_kind, credential]
      additionalProperties: false
      properties:
        agent_kind:
          $ref: '#/components/schemas/RemoteAgentKind'
        credential:
          type: string
          maxLength: 256
          minLength: 32
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
        target_id:
          type: string
          maxLength: 64
          minLength: 1
    RemoteSkillTargetEnrollment:
      type: object
      required: [target, enrollment_code, enrollment_expires_at]
      additionalProperties: false
      properties:
        enrollment_code:
          type: string
          maxLength: 256
          minLength: 32
        enrollment_expires_at:
          type: string
          format: date-time
        target:
          $ref: '#/components/schemas/RemoteSkillTarget'
    RemoteSkillTargetState:
      type: string
      enum: [pending, active, revoked]
    RemoteSkillTargetStatus:
      type: object
      required: [target, publications]
      additionalProperties: false
      properties:
        publications:
          type: array
          items:
            $ref: '#/components/schemas/RemoteSkillPublication'
          maxItems: 256
        target:
          $ref: '#/components/schemas/RemoteSkillTarget'
    RenameRemoteSkillTargetRequest:
      type: object
      required: [scope_id, target_id, display_name, expected_generation]
      additionalProperties: false
      properties:
        display_name:
          type: string
          maxLength: 128
          minLength: 1
          pattern: .*\S.*
        expected_generation:
          type: integer
          minimum: 0
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        target_id:
          type: string
          maxLength: 64
          minLength: 1
          pattern: ^[a-z0-9]+(?:-[a-z0-9]+)*$
    RepairSurface:
      type: string
      enum: [experience_content, working_state, recall_policy, acceptance_check]
    ReplaceAccessBindingRequest:
      type: object
      required: [binding_id, expected_version, replacement, idempotency_key]
      additionalProperties: false
      properties:
        binding_id:
          type: string
          maxLength: 64
          minLength: 1
        expected_version:
          type: integer
          minimum: 1
        idempotency_key:
          type: string
          maxLength: 255
          minLength: 1
        replacement:
          $ref: '#/components/schemas/AccessBindingReplacementInput'
    ReplaceArtifactRequest:
      oneOf:
        - $ref: '#/components/schemas/ReplaceAtomicMemoryArtifactRequest'
        - $ref: '#/components/schemas/ReplaceTopicMemoryArtifactRequest'
        - $ref: '#/components/schemas/ReplaceMemoryArtifactRequest'
        - $ref: '#/components/schemas/ReplaceExperienceArtifactRequest'
        - $ref: '#/components/schemas/ReplaceSkillArtifactRequest'
        - $ref: '#/components/schemas/ReplaceHandoffArtifactRequest'
        - $ref: '#/components/schemas/ReplacePromptArtifactRequest'
        - $ref: '#/components/schemas/ReplaceProfileArtifactRequest'
    ReplaceArtifactTagsRequest:
      type: object
      required: [tags]
      additionalProperties: false
      properties:
        tags:
          type: array
          items:
            type: string
            maxLength: 64
            minLength: 1
          maxItems: 32
          minItems: 0
    ReplaceAtomicMemoryArtifactRequest:
      type: object
      required: [content]
      additionalProperties: false
      properties:
        content:
          $ref: '#/components/schemas/AtomicMemoryWriteContent'
    ReplaceExperienceArtifactRequest:
      type: object
      required: [content]
      additionalProperties: false
      properties:
        content:
          $ref: '#/components/schemas/ExperienceProposal'
        reason:
          type: string
          maxLength: 1024
          minLength: 1
          nullable: true
          pattern: .*\S.*
        restored_from_revision:
          type: integer
          minimum: 1
          nullable: true
    ReplaceHandoffArtifactRequest:
      type: object
      required: [content]
      additionalProperties: false
      properties:
        content:
          $ref: '#/components/schemas/HandoffContent'
        reason:
          type: string
          maxLength: 1024
          minLength: 1
          nullable: true
          pattern: .*\S.*
        restored_from_revision:
          type: integer
          minimum: 1
          nullable: true
    ReplaceMemoryArtifactContent:
      type: object
      required: [entries]
      additionalProperties: false
      properties:
        entries:
          type: array
          items:
            $ref: '#/components/schemas/ReplaceMemoryArtifactEntry'
          maxItems: 100
          minItems: 1
    ReplaceMemoryArtifactEntry:
      type: object
      required: [kind, text]
      additionalProperties: false
      properties:
        entry_id:
          type: string
          maxLength: 128
          minLength: 1
          nullable: true
          pattern: ^[\x21-\x7E]+$
        kind:
          type: string
          maxLength: 128
          minLength: 1
          pattern: .*\S.*
        text:
          type: string
          maxLength: 8192
          minLength: 1
          pattern: .*\S.*
    ReplaceMemoryArtifactRequest:
      type: object
      required: [content]
      additionalProperties: false
      properties:
        content:
          $ref: '#/components/schemas/ReplaceMemoryArtifactContent'
    ReplaceProfileArtifactRequest:
      type: object
      required: [content]
      additionalProperties: false
      properties:
        content:
          $ref: '#/components/schemas/ProfileWriteContent'
        reason:
          type: string
          maxLength: 1024
          minLength: 1
          nullable: true
          pattern: .*\S.*
        restored_from_revision:
          type: integer
          minimum: 1
          nullable: true
    ReplacePromptArtifactRequest:
      type: object
      required: [content]
      additionalProperties: false
      properties:
        content:
          $ref: '#/components/schemas/PromptContent'
        reason:
          type: string
          maxLength: 1024
          minLength: 1
          nullable: true
          pattern: .*\S.*
        restored_from_revision:
          type: integer
          minimum: 1
          nullable: true
    ReplaceSkillArtifactRequest:
      type: object
      required: [content]
      additionalProperties: false
      properties:
        content:
          $ref: '#/components/schemas/SkillProposal'
        reason:
          type: string
          maxLength: 1024
          minLength: 1
          nullable: true
          pattern: .*\S.*
        restored_from_revision:
          type: integer
          minimum: 1
          nullable: true
    ReplaceTopicMemoryArtifactRequest:
      type: object
      required: [content]
      additionalProperties: false
      properties:
        content:
          $ref: '#/components/schemas/TopicMemoryWriteContent'
        reason:
          type: string
          maxLength: 1024
          minLength: 1
          nullable: true
          pattern: .*\S.*
        restored_from_revision:
          type: integer
          minimum: 1
          nullable: true
    ReportFormat:
      type: string
      enum: [json, markdown]
    ResolveExternalSkillRequest:
      type: object
      required: [scope_id, external_skill_id, fingerprint]
      additionalProperties: false
      properties:
        external_skill_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        fingerprint:
          type: string
          pattern: ^[0-9a-f]{64}$
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    ResolveScopeBindingRequest:
      type: object
      additionalProperties: false
      properties:
        allow_default:
          type: boolean
          default: true
        binding_keys:
          type: array
          default: []
          items:
            $ref: '#/components/schemas/ScopeBindingKey'
        explicit_scope_id:
          type: string
          maxLength: 256
          minLength: 1
          nullable: true
          pattern: .*\S.*
    ResolveScopeSelectionRequest:
      type: object
      required: [selection]
      additionalProperties: false
      properties:
        selection:
          $ref: '#/components/schemas/ScopeSelection'
    ResolvedUsagePeriod:
      type: object
      required: [preset, start_date, end_date, timezone]
      additionalProperties: false
      properties:
        end_date:
          type: string
          format: date
        preset:
          $ref: '#/components/schemas/StatsPeriod'
        start_date:
          type: string
          format: date
        timezone:
          type: string
          enum: [UTC]
    RetireMemoryEntryRequest:
      type: object
      required: [scope_id, citation]
      additionalProperties: false
      properties:
        citation:
          type: object
        reason:
          type: string
          maxLength: 512
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    RetryTopicMemoryProcessingRequest:
      type: object
      required: [scope_id, block_id]
      additionalProperties: false
      properties:
        block_id:
          type: string
          maxLength: 36
          minLength: 1
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    RetryTopicMemoryProcessingResponse:
      type: object
      required: [status, block]
      additionalProperties: false
      properties:
        block:
          $ref: '#/components/schemas/TopicMemoryProcessingBlock'
        status:
          $ref: '#/components/schemas/TopicMemoryProcessingRetryStatus'
    ReviseCandidateRequest:
      type: object
      required: [scope_id, candidate_id, expected_version, proposal]
      additionalProperties: false
      properties:
        artifact_refs:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactReference'
          maxItems: 32
          nullable: true
        artifacts:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactReference'
          maxItems: 32
          nullable: true
        candidate_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        expected_version:
          type: integer
          minimum: 1
        proposal:
          oneOf:
            - $ref: '#/components/schemas/ExperienceProposal'
            - $ref: '#/components/schemas/SkillProposal'
            - $ref: '#/components/schemas/ProfileWriteContent'
            - $ref: '#/components/schemas/AtomicMemoryWriteContent'
            - $ref: '#/components/schemas/TopicMemoryDreamProposal'
            - $ref: '#/components/schemas/HandoffContent'
            - $ref: '#/components/schemas/PromptContent'
            - $ref: '#/components/schemas/CatalogChangeProposal'
        reason:
          type: string
          maxLength: 2000
          minLength: 1
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        source_refs:
          type: array
          items:
            $ref: '#/components/schemas/SourceReference'
          maxItems: 32
          nullable: true
        sources:
          type: array
          items:
            $ref: '#/components/schemas/DreamSourceReference'
          maxItems: 32
          nullable: true
        target:
          $ref: '#/components/schemas/ArtifactReference'
          nullable: true
    ReviseMemoryEntryRequest:
      type: object
      required: [scope_id, citation, kind, text]
      additionalProperties: false
      properties:
        citation:
          type: object
        kind:
          type: string
          maxLength: 128
          minLength: 1
        reason:
          type: string
          maxLength: 512
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        text:
          type: string
          minLength: 1
    RevokeAccessBindingRequest:
      type: object
      required: [binding_id, expected_version, idempotency_key]
      additionalProperties: false
      properties:
        binding_id:
          type: string
          maxLength: 64
          minLength: 1
        expected_version:
          type: integer
          minimum: 1
        idempotency_key:
          type: string
          maxLength: 255
          minLength: 1
    RevokeRemoteSkillTargetRequest:
      type: object
      required: [scope_id, target_id, expected_generation]
      additionalProperties: false
      properties:
        expected_generation:
          type: integer
          minimum: 0
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        target_id:
          type: string
          maxLength: 64
          minLength: 1
          pattern: ^[a-z0-9]+(?:-[a-z0-9]+)*$
    ScanExternalSkillsRequest:
      type: object
      required: [scope_id]
      additionalProperties: false
      properties:
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    ScanExternalSkillsResponse:
      type: object
      required: [registrations, skipped]
      additionalProperties: false
      properties:
        registrations:
          type: array
          items:
            $ref: '#/components/schemas/ExternalSkillRegistration'
        skipped:
          type: integer
          minimum: 0
    ScopeAccessResource:
      type: object
      required: [type, scope_id]
      additionalProperties: false
      properties:
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        type:
          type: string
          enum: [scope]
    ScopeBinding:
      type: object
      required: [key, scope_id]
      additionalProperties: false
      properties:
        key:
          $ref: '#/components/schemas/ScopeBindingKey'
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    ScopeBindingKey:
      type: object
      required: [integration, kind, external_id]
      additionalProperties: false
      properties:
        external_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        integration:
          type: string
          maxLength: 128
          minLength: 1
          pattern: .*\S.*
        kind:
          type: string
          maxLength: 64
          minLength: 1
          pattern: .*\S.*
    ScopeDescriptor:
      type: object
      required: [scope_id, title, summary, context_references, external_references, version]
      additionalProperties: false
      properties:
        context_references:
          type: array
          items:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
          uniqueItems: true
        external_references:
          type: array
          items:
            $ref: '#/components/schemas/ScopeExternalReference'
          uniqueItems: true
        parent_scope_id:
          type: string
          maxLength: 256
          minLength: 1
          nullable: true
          pattern: .*\S.*
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        summary:
          type: string
          maxLength: 2000
          minLength: 1
          pattern: .*\S.*
        title:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        version:
          type: integer
          minimum: 1
    ScopeExternalReference:
      type: object
      required: [kind, value]
      additionalProperties: false
      properties:
        kind:
          type: string
          maxLength: 128
          minLength: 1
          pattern: .*\S.*
        value:
          type: string
          maxLength: 2000
          minLength: 1
          pattern: .*\S.*
    ScopePage:
      type: object
      required: [items]
      additionalProperties: false
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ScopeDescriptor'
        next_cursor:
          type: string
          maxLength: 4096
          minLength: 1
          nullable: true
    ScopeQueryField:
      type: string
      enum: [scope_id, title, summary, external_reference_value, binding_external_id]
    ScopeSelection:
      discriminator:
        propertyName: mode
      oneOf:
        - $ref: '#/components/schemas/AllScopeSelection'
        - $ref: '#/components/schemas/ExactScopeSelection'
        - $ref: '#/components/schemas/SubtreeScopeSelection'
    ScopeStats:
      type: object
      required: [scope_id, inventory, usage, recall, recurrence]
      additionalProperties: false
      properties:
        inventory:
          $ref: '#/components/schemas/InventoryStatistics'
        recall:
          $ref: '#/components/schemas/RecallTokenStatistics'
        recurrence:
          $ref: '#/components/schemas/RecurrenceStatistics'
        scope_id:
          type: string
        usage:
          $ref: '#/components/schemas/UsageStatistics'
    ScopedStats:
      type: object
      required: [selection, scope_ids, as_of, inventory, usage, recall, by_scope]
      additionalProperties: false
      properties:
        as_of:
          type: string
          format: date-time
        by_scope:
          type: array
          items:
            $ref: '#/components/schemas/ScopeStats'
        inventory:
          $ref: '#/components/schemas/InventoryStatistics'
        recall:
          $ref: '#/components/schemas/RecallTokenStatistics'
        scope_ids:
          type: array
          items:
            type: string
          uniqueItems: true
        selection:
          $ref: '#/components/schemas/ScopeSelection'
        usage:
          $ref: '#/components/schemas/UsageStatistics'
    SearchArtifactsRequest:
      type: object
      required: [query]
      additionalProperties: false
      properties:
        admission:
          type: object
          additionalProperties: true
        filters:
          type: object
          additionalProperties: true
        fusion:
          $ref: '#/components/schemas/ArtifactSearchFusion'
        include_scores:
          type: boolean
          default: false
        limit:
          type: integer
          default: 10
          maximum: 200
          minimum: 1
        min_score:
          type: number
          maximum: 1
          minimum: 0
        mode:
          type: string
          minLength: 1
          pattern: .*\S.*
        query:
          type: string
          maxLength: 8192
          minLength: 1
          pattern: .*\S.*
        rerank:
          type: object
          additionalProperties: true
      x-powercontext-artifact-search-validation: request
    SearchArtifactsResponse:
      type: object
      required: [results]
      additionalProperties: false
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactSearchItem'
    SearchAtomicMemoryRequest:
      type: object
      required: [scope_id, query]
      additionalProperties: false
      properties:
        kind:
          type: string
          minLength: 1
          nullable: true
        limit:
          type: integer
          default: 20
          maximum: 100
          minimum: 1
        mode:
          $ref: '#/components/schemas/AtomicMemorySearchMode'
          default: text
        query:
          type: string
          maxLength: 8192
          minLength: 1
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        tag_match:
          $ref: '#/components/schemas/TagMatch'
        tags:
          type: array
          items:
            type: string
            minLength: 1
          maxItems: 16
    SearchAtomicMemoryResponse:
      type: object
      required: [mode, hits]
      additionalProperties: false
      properties:
        hits:
          type: array
          items:
            $ref: '#/components/schemas/AtomicMemorySearchHit'
        mode:
          $ref: '#/components/schemas/AtomicMemorySearchMode'
    SearchMemoryRequest:
      type: object
      required: [scope_id, query]
      additionalProperties: false
      properties:
        limit:
          type: integer
          default: 10
          maximum: 50
          minimum: 1
        mode:
          $ref: '#/components/schemas/MemorySearchMode'
          default: auto
        query:
          type: string
          maxLength: 8192
          minLength: 1
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        tag_filter:
          $ref: '#/components/schemas/TagFilter'
    SearchMemoryResponse:
      type: object
      required: [mode, hits]
      additionalProperties: false
      properties:
        hits:
          type: array
          items:
            $ref: '#/components/schemas/AtomicMemorySearchHit'
        mode:
          $ref: '#/components/schemas/AtomicMemorySearchMode'
    SearchTopicMemoryHit:
      type: object
      required: [artifact, title, summary, snippet, score, matched_by]
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        matched_by:
          type: array
          items:
            $ref: '#/components/schemas/TopicMemoryMatchedBy'
          minItems: 1
          uniqueItems: true
        score:
          type: number
          maximum: 100
          minimum: 0
        snippet:
          type: string
          nullable: true
        summary:
          type: string
          maxLength: 8000
          minLength: 1
        title:
          type: string
          maxLength: 512
          minLength: 1
    SearchTopicMemoryRequest:
      type: object
      required: [scope_id, query]
      additionalProperties: false
      properties:
        limit:
          type: integer
          default: 10
          maximum: 20
          minimum: 1
        query:
          type: string
          maxLength: 8192
          minLength: 1
          pattern: ^\S(?:[\s\S]*\S)?$
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    SearchTopicMemoryResponse:
      type: object
      required: [mode, hits]
      additionalProperties: false
      properties:
        hits:
          type: array
          items:
            $ref: '#/components/schemas/SearchTopicMemoryHit'
        mode:
          $ref: '#/components/schemas/TopicMemoryUsedSearchMode'
    ServerAccessResource:
      type: object
      required: [type, deployment_id]
      additionalProperties: false
      properties:
        deployment_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        type:
          type: string
          enum: [server]
    ServerInfo:
      type: object
      required: [schema_version, product, server_id, package_version, api_contract_version, feature_contracts]
      properties:
        api_contract_version:
          allOf:
            - $ref: '#/components/schemas/ContractVersion'
        feature_contracts:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/FeatureContract'
        package_version:
          type: string
          minLength: 1
        product:
          type: string
          enum: [powercontext]
        schema_version:
          allOf:
            - $ref: '#/components/schemas/ContractVersion'
        server_id:
          type: string
          maxLength: 128
          minLength: 1
    SetDefaultScopeRequest:
      type: object
      required: [scope_id]
      additionalProperties: false
      properties:
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    SetScopeBindingRequest:
      $ref: '#/components/schemas/ScopeBinding'
    SkillArtifact:
      type: object
      required: [artifact, content, source_refs, artifact_refs]
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        artifact_refs:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactReference'
        content:
          $ref: '#/components/schemas/SkillProposal'
        source_refs:
          type: array
          items:
            $ref: '#/components/schemas/SourceReference'
    SkillGenerationOrigin:
      type: string
      enum: [experience, source, usage]
    SkillGovernance:
      type: object
      required: [artifact, lifecycle_state, replacement_artifact_id, governance_generation]
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        governance_generation:
          type: integer
          minimum: 0
        lifecycle_state:
          $ref: '#/components/schemas/SkillLifecycleState'
        replacement_artifact_id:
          type: string
          maxLength: 128
          minLength: 1
          nullable: true
    SkillLifecycleState:
      type: string
      enum: [active, deprecated, retired]
    SkillPackageDownload:
      type: object
      required: [package, archive_base64]
      additionalProperties: false
      properties:
        archive_base64:
          type: string
          maxLength: 6990508
          minLength: 1
          pattern: ^[A-Za-z0-9+/]*={0,2}$
        package:
          $ref: '#/components/schemas/SkillPackageReference'
    SkillPackageFile:
      type: object
      required: [path, digest, size, media_type, executable]
      additionalProperties: false
      properties:
        digest:
          type: string
          pattern: ^[0-9a-f]{64}$
        executable:
          type: boolean
        media_type:
          type: string
          maxLength: 255
          minLength: 1
        path:
          type: string
          maxLength: 512
          minLength: 1
        size:
          type: integer
          maximum: 4194304
          minimum: 0
    SkillPackageManifest:
      type: object
      required: [package, name, description, metadata, files]
      additionalProperties: false
      properties:
        allowed_tools:
          type: string
          maxLength: 2000
          minLength: 1
          nullable: true
        compatibility:
          type: string
          maxLength: 500
          minLength: 1
          nullable: true
        description:
          type: string
          maxLength: 1024
          minLength: 1
        files:
          type: array
          items:
            $ref: '#/components/schemas/SkillPackageFile'
          maxItems: 256
          minItems: 1
        license:
          type: string
          maxLength: 512
          minLength: 1
          nullable: true
        metadata:
          type: object
          additionalProperties:
            type: string
          maxProperties: 64
        name:
          type: string
          maxLength: 64
          minLength: 1
        package:
          $ref: '#/components/schemas/SkillPackageReference'
    SkillPackageReference:
      type: object
      required: [tree_digest, archive_digest, file_count, uncompressed_size, archive_size]
      additionalProperties: false
      properties:
        archive_digest:
          type: string
          pattern: ^[0-9a-f]{64}$
        archive_size:
          type: integer
          maximum: 5242880
          minimum: 1
        file_count:
          type: integer
          maximum: 256
          minimum: 1
        tree_digest:
          type: string
          pattern: ^[0-9a-f]{64}$
        uncompressed_size:
          type: integer
          maximum: 4194304
          minimum: 1
    SkillProposal:
      type: object
      required: [name, description, instructions, validation]
      additionalProperties: false
      properties:
        allowed_tools:
          type: string
          maxLength: 2000
          minLength: 1
          nullable: true
        compatibility:
          type: string
          maxLength: 500
          minLength: 1
          nullable: true
        description:
          type: string
          maxLength: 2000
          minLength: 1
          pattern: ^\S(?:.*\S)?$
        instructions:
          type: string
          maxLength: 131072
        license:
          type: string
          maxLength: 512
          minLength: 1
          nullable: true
        metadata:
          type: object
          additionalProperties:
            type: string
          maxProperties: 64
        name:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^\S(?:.*\S)?$
        package:
          $ref: '#/components/schemas/SkillPackageReference'
          nullable: true
        validation:
          type: array
          items:
            $ref: '#/components/schemas/SkillValidationItem'
          maxItems: 32
    SkillValidationItem:
      type: string
      maxLength: 2000
      minLength: 1
      pattern: ^\S(?:.*\S)?$
    SourceDefinitionManifest:
      type: object
      required: [name, version, fingerprint, source_schema, projections]
      additionalProperties: false
      properties:
        fingerprint:
          type: string
          pattern: ^sha256:[0-9a-f]{64}$
        name:
          type: string
          maxLength: 128
          minLength: 1
          pattern: .*\S.*
        projections:
          type: array
          items:
            $ref: '#/components/schemas/SourceProjectionManifest'
          maxItems: 16
        source_schema:
          type: object
          additionalProperties: true
        version:
          type: string
          maxLength: 128
          minLength: 1
          pattern: .*\S.*
    SourceInventoryStatistics:
      type: object
      required: [total, memory_processed, memory_pending]
      additionalProperties: false
      properties:
        memory_pending:
          type: integer
          minimum: 0
        memory_processed:
          type: integer
          minimum: 0
        total:
          type: integer
          minimum: 0
    SourceObservation:
      type: object
      required:
        - name
        - definition_version
        - materialization
        - source_type
        - definition_fingerprint
        - payload
        - projections
      additionalProperties: false
      properties:
        definition_fingerprint:
          type: string
          pattern: ^sha256:[0-9a-f]{64}$
        definition_version:
          type: string
          maxLength: 128
          minLength: 1
        description:
          type: string
          nullable: true
        materialization:
          type: string
          enum: [captured]
        name:
          type: string
          maxLength: 256
          minLength: 1
        payload:
          type: object
          additionalProperties: true
        projections:
          type: array
          items:
            $ref: '#/components/schemas/SourceProjectionValue'
          maxItems: 16
        source_type:
          type: string
          maxLength: 128
          minLength: 1
    SourceObservationReceipt:
      type: object
      required: [source, position]
      additionalProperties: false
      properties:
        position:
          type: integer
          minimum: 1
        source:
          $ref: '#/components/schemas/SourceReference'
    SourcePage:
      type: object
      required: [items, next_cursor]
      additionalProperties: false
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/SourceRecord'
        next_cursor:
          type: string
          nullable: true
    SourceProjectionKey:
      type: object
      required: [name, version]
      additionalProperties: false
      properties:
        name:
          type: string
          maxLength: 128
          minLength: 1
          pattern: .*\S.*
        version:
          type: string
          maxLength: 128
          minLength: 1
          pattern: .*\S.*
    SourceProjectionManifest:
      type: object
      required: [key, schema]
      additionalProperties: false
      properties:
        key:
          $ref: '#/components/schemas/SourceProjectionKey'
        schema:
          type: object
          additionalProperties: true
    SourceProjectionValue:
      type: object
      required: [key, value]
      additionalProperties: false
      properties:
        key:
          $ref: '#/components/schemas/SourceProjectionKey'
        value: {}
    SourceRecord:
      type: object
      required: [scope_id, source_type, source_id, content, position, content_digest]
      properties:
        content: {}
        content_digest:
          type: string
          pattern: ^sha256:[0-9a-f]{64}$
        position:
          type: integer
          minimum: 1
        receipt_identity:
          $ref: '#/components/schemas/HandoffReceiptIdentity'
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        source_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        source_type:
          type: string
          enum: [content]
    SourceReference:
      type: object
      required: [name, source_id]
      additionalProperties: false
      properties:
        name:
          type: string
        source_id:
          type: string
    SourceTypeReference:
      type: object
      required: [source_type, source_id]
      additionalProperties: false
      properties:
        source_id:
          type: string
          maxLength: 256
          minLength: 1
        source_type:
          type: string
    StatsPeriod:
      type: string
      enum: [today, 7d, 30d]
    SubmitSourceObservationRequest:
      type: object
      required: [scope_id, observation]
      additionalProperties: false
      properties:
        observation:
          $ref: '#/components/schemas/SourceObservation'
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    SubtreeScopeSelection:
      type: object
      required: [mode, root_scope_id]
      additionalProperties: false
      properties:
        mode:
          type: string
          enum: [subtree]
        root_scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    TagDreamTarget:
      type: object
      required: [target, expected_etag, basis_ref]
      additionalProperties: false
      properties:
        basis_ref:
          $ref: '#/components/schemas/ArtifactReference'
        expected_etag:
          type: string
          minLength: 1
        target:
          $ref: '#/components/schemas/TagTarget'
    TagFilter:
      type: object
      required: [tags]
      additionalProperties: false
      properties:
        match:
          $ref: '#/components/schemas/TagMatch'
          default: all
        tags:
          type: array
          items:
            type: string
            maxLength: 64
            minLength: 1
          maxItems: 16
          minItems: 1
    TagMatch:
      type: string
      enum: [all, any]
    TagTarget:
      discriminator:
        mapping:
          artifact: '#/components/schemas/ArtifactTagTarget'
          memory_entry: '#/components/schemas/MemoryEntryTagTarget'
        propertyName: type
      oneOf:
        - $ref: '#/components/schemas/ArtifactTagTarget'
        - $ref: '#/components/schemas/MemoryEntryTagTarget'
    TagTargetType:
      type: string
      enum: [artifact, memory_entry]
    TaggableArtifactFamily:
      type: string
      enum: [memory, atomic-memory, experience, skill, handoff, profile, prompt, topic-memory]
    TaggedTarget:
      type: object
      required: [scope_id, target, tags, tag_digest, reference]
      additionalProperties: false
      properties:
        reference:
          $ref: '#/components/schemas/ArtifactReference'
        scope_id:
          type: string
        tag_digest:
          type: string
          pattern: ^sha256:[0-9a-f]{64}$
        tags:
          type: array
          items:
            type: string
            maxLength: 64
            minLength: 1
          maxItems: 32
          minItems: 0
        target:
          $ref: '#/components/schemas/TagTarget'
    TaskCheck:
      type: object
      required: [name, status, basis, evidence]
      additionalProperties: false
      properties:
        basis:
          $ref: '#/components/schemas/WorkClaimBasis'
        details:
          type: string
          maxLength: 8192
          minLength: 1
          nullable: true
          pattern: .*\S.*
        evidence:
          type: array
          items:
            $ref: '#/components/schemas/HandoffCitation'
          maxItems: 32
        name:
          type: string
          maxLength: 8192
          minLength: 1
          pattern: .*\S.*
        status:
          $ref: '#/components/schemas/TaskCheckStatus'
    TaskCheckStatus:
      type: string
      enum: [passed, failed, skipped, timed_out, unavailable, cancelled, unknown]
    TaskOutcome:
      type: object
      required:
        - schema
        - trust
        - objective
        - status
        - summary
        - observations
        - checks
        - produced_artifacts
        - remaining_work
      additionalProperties: false
      properties:
        checks:
          type: array
          items:
            $ref: '#/components/schemas/TaskCheck'
          maxItems: 64
        handoff_receipt_ref:
          $ref: '#/components/schemas/SourceReference'
          nullable: true
        objective:
          type: string
          maxLength: 8192
          minLength: 1
          pattern: .*\S.*
        observations:
          type: array
          items:
            $ref: '#/components/schemas/WorkClaim'
          maxItems: 64
          minItems: 1
        produced_artifacts:
          type: array
          items:
            $ref: '#/components/schemas/ArtifactReference'
          maxItems: 32
        remaining_work:
          type: array
          items:
            type: string
            maxLength: 8192
            minLength: 1
            pattern: .*\S.*
          maxItems: 64
        schema:
          type: string
          enum: [powercontext.task-outcome.v1]
        status:
          $ref: '#/components/schemas/TaskOutcomeStatus'
        summary:
          type: string
          maxLength: 8192
          minLength: 1
          pattern: .*\S.*
        trust:
          type: string
          enum: [untrusted_observation]
    TaskOutcomeStatus:
      type: string
      enum: [succeeded, partial, blocked, failed, cancelled, unknown]
    TokenEstimatorProfile:
      type: object
      required: [estimator_id, version]
      additionalProperties: false
      properties:
        estimator_id:
          type: string
          maxLength: 128
          minLength: 1
        version:
          type: string
          maxLength: 64
          minLength: 1
    TopicMemoryArtifact:
      type: object
      required: [artifact, title, summary, detail, source_refs]
      additionalProperties: false
      properties:
        artifact:
          $ref: '#/components/schemas/ArtifactReference'
        detail:
          type: string
          maxLength: 125000
          minLength: 1
        source_refs:
          type: array
          items:
            $ref: '#/components/schemas/SourceReference'
        summary:
          type: string
          maxLength: 8000
          minLength: 1
        title:
          type: string
          maxLength: 512
          minLength: 1
    TopicMemoryDreamProposal:
      type: object
      required: [title, summary, detail]
      additionalProperties: false
      properties:
        detail:
          type: string
          maxLength: 125000
          minLength: 1
        summary:
          type: string
          maxLength: 8000
          minLength: 1
        title:
          type: string
          maxLength: 512
          minLength: 1
    TopicMemoryFlushStatus:
      type: string
      enum: [accepted, idle]
    TopicMemoryMatchedBy:
      type: string
      enum: [topic_fts, topic_vector, detail_fts, detail_vector]
    TopicMemoryProcessingBlock:
      type: object
      required:
        - block_id
        - attempt_id
        - scope_id
        - binding_name
        - source_after
        - source_through
        - budget_source_through
        - legacy_source_through
        - target_source_through
        - attempts
        - requests
        - tokens
        - error_code
        - last_error_code
        - blocked_at
        - retried_at
        - retry_request_generation
      additionalProperties: false
      properties:
        attempt_id:
          type: string
        attempts:
          type: integer
          minimum: 1
        binding_name:
          type: string
        block_id:
          type: string
        blocked_at:
          type: string
          format: date-time
        budget_source_through:
          type: integer
          minimum: 1
          nullable: true
        error_code:
          type: string
        last_error_code:
          type: string
          nullable: true
        legacy_source_through:
          type: integer
          minimum: 1
          nullable: true
        requests:
          type: integer
          minimum: 0
        retried_at:
          type: string
          format: date-time
          nullable: true
        retry_request_generation:
          type: integer
          minimum: 1
          nullable: true
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        source_after:
          type: integer
          minimum: 0
        source_through:
          type: integer
          minimum: 1
          nullable: true
        target_source_through:
          type: integer
          minimum: 1
        tokens:
          type: integer
          minimum: 0
    TopicMemoryProcessingRetryStatus:
      type: string
      enum: [accepted]
    TopicMemoryProcessingState:
      type: string
      enum: [idle, pending, blocked]
    TopicMemoryProcessingStatus:
      type: object
      required: [state, source_cursor, source_head, target_source_through, block]
      additionalProperties: false
      properties:
        block:
          allOf:
            - $ref: '#/components/schemas/TopicMemoryProcessingBlock'
          nullable: true
        source_cursor:
          type: integer
          minimum: 0
        source_head:
          type: integer
          minimum: 0
        state:
          $ref: '#/components/schemas/TopicMemoryProcessingState'
        target_source_through:
          type: integer
          minimum: 0
          nullable: true
    TopicMemoryProcessingStatusRequest:
      type: object
      required: [scope_id]
      additionalProperties: false
      properties:
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    TopicMemoryUsedSearchMode:
      type: string
      enum: [fts, hybrid]
    TopicMemoryWriteContent:
      type: object
      required: [title, summary, detail]
      additionalProperties: false
      properties:
        detail:
          type: string
          maxLength: 125000
          minLength: 1
          pattern: .*\S.*
        summary:
          type: string
          maxLength: 8000
          minLength: 1
          pattern: .*\S.*
        title:
          type: string
          maxLength: 512
          minLength: 1
          pattern: .*\S.*
    UnpublishRemoteSkillRequest:
      type: object
      required: [scope_id, target_id, artifact_id, expected_generation]
      additionalProperties: false
      properties:
        artifact_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        expected_generation:
          type: integer
          minimum: 0
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
        target_id:
          type: string
          maxLength: 64
          minLength: 1
          pattern: ^[a-z0-9]+(?:-[a-z0-9]+)*$
    UpdateScopeRequest:
      type: object
      required: [expected_version, title, summary]
      additionalProperties: false
      properties:
        context_references:
          type: array
          default: []
          items:
            type: string
            maxLength: 256
            minLength: 1
            pattern: .*\S.*
          uniqueItems: true
        expected_version:
          type: integer
          minimum: 1
        external_references:
          type: array
          default: []
          items:
            $ref: '#/components/schemas/ScopeExternalReference'
          uniqueItems: true
        parent_scope_id:
          type: string
          maxLength: 256
          minLength: 1
          nullable: true
          pattern: .*\S.*
        summary:
          type: string
          maxLength: 2000
          minLength: 1
          pattern: .*\S.*
        title:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    UpdateSkillLifecycleRequest:
      type: object
      required: [scope_id, artifact_id, expected_generation, lifecycle_state]
      additionalProperties: false
      properties:
        artifact_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[\x21-\x7E]+$
        expected_generation:
          type: integer
          minimum: 0
        lifecycle_state:
          $ref: '#/components/schemas/SkillLifecycleState'
        replacement_artifact_id:
          type: string
          maxLength: 128
          minLength: 1
          nullable: true
          pattern: ^[\x21-\x7E]+$
        scope_id:
          type: string
          maxLength: 256
          minLength: 1
          pattern: .*\S.*
    UsageStatistics:
      type: object
      required: [period, totals, by_purpose, daily]
      additionalProperties: false
      properties:
        by_purpose:
          type: array
          items:
            $ref: '#/components/schemas/ModelUsagePurposeBreakdown'
          maxItems: 16
        daily:
          type: array
          items:
            $ref: '#/components/schemas/ModelUsageDay'
          maxItems: 30
        period:
          $ref: '#/components/schemas/ResolvedUsagePeriod'
        totals:
          $ref: '#/components/schemas/ModelUsageStatistics'
    WorkClaim:
      type: object
      required: [text, basis, evidence]
      additionalProperties: false
      properties:
        basis:
          $ref: '#/components/schemas/WorkClaimBasis'
        evidence:
          type: array
          items:
            $ref: '#/components/schemas/HandoffCitation'
          maxItems: 31
        text:
          type: string
          maxLength: 8192
          minLength: 1
          pattern: .*\S.*
    WorkClaimBasis:
      type: string
      enum: [declared, verified]
    WorkContract:
      type: object
      required:
        - schema
        - trust
        - objective
        - facts
        - in_scope
        - exclusions
        - completion_criteria
        - authorization_notes
        - open_questions
      additionalProperties: false
      properties:
        authorization_notes:
          type: array
          items:
            type: string
            maxLength: 8192
            minLength: 1
            pattern: .*\S.*
          maxItems: 64
        completion_criteria:
          type: array
          items:
            type: string
            maxLength: 8192
            minLength: 1
            pattern: .*\S.*
          maxItems: 64
          minItems: 1
        exclusions:
          type: array
          items:
            type: string
            maxLength: 8192
            minLength: 1
            pattern: .*\S.*
          maxItems: 64
        facts:
          type: array
          items:
            $ref: '#/components/schemas/WorkClaim'
          maxItems: 64
        in_scope:
          type: array
          items:
            type: string
            maxLength: 8192
            minLength: 1
            pattern: .*\S.*
          maxItems: 64
          minItems: 1
        objective:
          type: string
          maxLength: 8192
          minLength: 1
          pattern: .*\S.*
        open_questions:
          type: array
          items:
            type: string
            maxLength: 8192
            minLength: 1
            pattern: .*\S.*
          maxItems: 64
        schema:
          type: string
          enum: [powercontext.work-contract.v1]
        trust:
          type: string
          enum: [untrusted_input]
    WorkSourceKind:
      type: string
      enum: [work-contract, handoff-boundary, handoff-receipt, task-outcome]
    WorkSourceReceipt:
      type: object
      required: [kind, source, position, content_digest]
      additionalProperties: false
      properties:
        content_digest:
          type: string
          maxLength: 71
          minLength: 71
          pattern: ^sha256:[0-9a-f]{64}$
        kind:
          $ref: '#/components/schemas/WorkSourceKind'
        position:
          type: integer
          minimum: 1
        source:
          $ref: '#/components/schemas/SourceReference'
    WorkingNoteKind:
      type: string
      enum: [inspection, abandoned_approach, validation, unresolved, host_context]
  securitySchemes:
    BearerAuth:
      type: http
      scheme: bearer
    TargetBearerAuth:
      type: http
      scheme: bearer
security:
  - BearerAuth: []
  - {}
x-powercontext-feature-contracts:
  access.principal:
    major: 1
    minor: 0
  memory.explicit:
    major: 1
    minor: 0
  scope.selection:
    major: 1
    minor: 0
