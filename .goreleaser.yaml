# "make dist" runs this, after it has filled .tools/dist and read VERSION from the changelog.
version: 2
project_name: pcgen

# A snapshot needs no tag, history or remote, and publishes nothing.
snapshot:
  version_template: "{{ .Env.VERSION }}"

builds:
  # The id names the folders that stay in dist/, where the README's pcgen_*/ must find only an unpacked archive.
  - id: build
    main: ./cmd/pcgen
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: [-s -w]
    mod_timestamp: "946684800" # the time of the other files

archives:
  - wrap_in_directory: true
    format_overrides:
      - goos: windows
        formats: [zip]
    # With these fixed, one commit always gives the same archives.
    builds_info: { owner: root, group: root, mode: 0o755 }
    files:
      - { src: README.md, info: &text { owner: root, group: root, mode: 0o644, mtime: "2000-01-01T00:00:00Z" } }
      - { src: CHANGELOG.md, info: *text }
      - { src: LICENSE, info: *text }
      - { src: NOTICE, info: *text }
      - { src: docs, info: *text }
      - { src: out/reference.md, info: *text }
      - { src: policy/default.yaml, info: *text }
      - { src: policy/schema.json, info: *text }
      - { src: .tools/dist, dst: ., info: *text }

checksum:
  name_template: SHA256SUMS

# The project has no download site.
release:
  disable: true
