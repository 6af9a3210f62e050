.PHONY: dist test-dist

# This is conda-forge's build. The makers' npm package holds no program, and their Go module takes minutes to compile.
GORELEASER_VERSION := 2.11.2
RELEASER := .tools/stamps/goreleaser-$(GORELEASER_VERSION)
# With a GoReleaser of your own, "make dist GORELEASER=goreleaser" installs nothing.
GORELEASER ?= .tools/goreleaser/bin/goreleaser
# These are the release's own flags, so that Go compiles nothing twice.
RUN_PCGEN := CGO_ENABLED=0 go run -trimpath ./cmd/pcgen

dist: $(if $(filter .tools/%,$(GORELEASER)),$(RELEASER))
	rm -rf .tools/dist && mkdir -p .tools/dist/completions
	go run ./tools/licences > .tools/dist/LICENSE-THIRD-PARTY
	$(RUN_PCGEN) completion bash > .tools/dist/completions/pcgen.bash
	$(RUN_PCGEN) completion zsh > .tools/dist/completions/_pcgen
	$(RUN_PCGEN) completion fish > .tools/dist/completions/pcgen.fish
	$(RUN_PCGEN) completion powershell > .tools/dist/completions/pcgen.ps1
	printed=$$($(RUN_PCGEN) --version) && VERSION=$${printed##* } $(GORELEASER) release --snapshot --clean

test-dist: dist $(NODE_TOOLS) $(SERVER)
	go test -tags e2e,personal,dist -count=1 -timeout 30m ./e2e -run '^TestRelease(Archive|FromAClone)$$'

$(RELEASER):
	@command -v micromamba >/dev/null || { echo "Install micromamba, which fetches GoReleaser, or name your own: make dist GORELEASER=goreleaser" >&2; exit 1; }
	mkdir -p $(@D) && rm -rf $(@D)/goreleaser-* .tools/goreleaser
	micromamba create --quiet --yes --prefix '$(CURDIR)/.tools/goreleaser' --override-channels --channel conda-forge goreleaser==$(GORELEASER_VERSION)
	touch $@
