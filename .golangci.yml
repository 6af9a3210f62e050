version: "2"

run:
  build-tags: [e2e, dist, personal]

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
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
    depguard:
      rules:
        generator:
          files: ["${base-path}/generator/**"]
          list-mode: lax
          allow:
            - pcgen/internal/system/jsonc$
            - pcgen/internal/manifest$
            - pcgen/internal/system/problem$
            - pcgen/internal/system/safetext$
            - pcgen/out/bundles$ # it builds without its bundles, and the generator then makes them
          deny:
            - pkg: pcgen/internal
              desc: the generator touches no disk and no network, so it may import only leaf packages
            - pkg: pcgen/out
              desc: the generator must build when its output is missing or broken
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
