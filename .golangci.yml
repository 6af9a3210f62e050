version: "2"

run:
  build-tags: [e2e, dist]

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - exptostd
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - makezero
    - mirror
    - misspell
    - modernize
    - nilerr
    - nilnesserr
    - noctx
    - nolintlint
    - predeclared
    - reassign
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    # Unchecked Close, Flush, Remove and Print calls.
    presets: [std-error-handling]
    rules:
      # Doc comments are for names that do not explain themselves.
      - linters: [revive]
        text: "^exported: exported .* should have comment"

formatters:
  enable: [gofumpt]
  settings:
    gofumpt:
      module-path: pcgen

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
