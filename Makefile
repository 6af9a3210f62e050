# docs/contributing/testing.md describes these targets.

GOLANGCI_LINT_VERSION := v2.15.0
# CI runs the first, whose dependencies are pinned. Only test-servers runs the others.
OLD_RELEASE := $(shell sed -n 's/^powercontext==//p' tools/requirements-old-server.txt)
OTHER_RELEASES := 0.0.1 1.2.0 1.3.0
# "pcgen server upgrade" is tested from this one, on the pinned Server's dependencies.
PREVIOUS_RELEASE := 1.3.0
# The tests start from homes that this release of pcgen makes.
RELEASED_COMMIT := f2a34ff
# The Server's vector index is an SQLite extension, which some builds of Python cannot load.
loads_extensions = $(shell $(1) -c 'import ensurepip, sqlite3; sqlite3.Connection.enable_load_extension' 2>/dev/null && echo $(1))
PYTHON ?= $(or $(call loads_extensions,python3),$(call loads_extensions,/usr/bin/python3),$(error \
	The tests need a Python with venv whose sqlite3 can load extensions, as Debian's can. Name one with PYTHON=...))
# One pin, bracex, asks for Python 3.11.5, and Debian 12 has 3.11.2.
PIP_PINNED := install --quiet --disable-pip-version-check --no-deps --ignore-requires-python

NODE_BIN := .tools/node_modules/.bin
E2E := go test -tags e2e -count=1 -timeout 80m ./e2e

# A stamp is named after the pins that it was installed from, so a checkout's file times do not matter.
stamp = .tools/stamps/$(1)-$(firstword $(shell cksum < $(2)))
NODE_TOOLS := $(call stamp,node,tools/package-lock.json)
SERVER := $(call stamp,pinned-server,tools/requirements.txt)
PREVIOUS_SERVER := $(call stamp,previous-server-$(PREVIOUS_RELEASE),tools/requirements.txt)
OLD_SERVER := $(call stamp,old-server,tools/requirements-old-server.txt)
RELEASED := .tools/stamps/released-$(RELEASED_COMMIT)
LINTER := .tools/stamps/golangci-lint-$(GOLANGCI_LINT_VERSION)

.PHONY: test test-go test-runtime test-e2e test-matrix test-terminals picture test-personal-server test-old-server test-servers test-contracts faults lint generate check-generated tools

# The Go tests wait for the disk and the end-to-end tests for timers, so they run side by side.
test: $(NODE_TOOLS) $(SERVER) $(RELEASED)
	$(MAKE) --no-print-directory --keep-going -j2 test-runtime test-go test-e2e

# Beside the end-to-end tests, a slow machine comes near Go's own limit of ten minutes.
test-go:
	go test -timeout 30m ./...

# Bun gives a test five seconds by default, which a loaded machine can miss.
test-runtime: $(NODE_TOOLS)
	$(NODE_BIN)/bun test --timeout 120000 ./templates ./e2e/bench/learn

test-e2e: $(NODE_TOOLS) $(SERVER) $(RELEASED)
	$(E2E) $(if $(FULL)$(RUN),-full) $(if $(RUN),-v -run '$(RUN)')

test-matrix: $(NODE_TOOLS) $(SERVER) $(RELEASED)
	$(E2E) -matrix $(if $(RUN),-v -run '$(RUN)')

# These two need tmux.
test-terminals: $(NODE_TOOLS) $(SERVER)
	go test -tags e2e -count=1 -timeout 30m ./e2e/terminal

picture: $(NODE_TOOLS) $(SERVER)
	go test -tags e2e -count=1 ./e2e/terminal -run CrossesTerminals -picture '$(CURDIR)/docs/picture.svg'

test-personal-server: $(NODE_TOOLS) $(SERVER) $(PREVIOUS_SERVER) $(OLD_SERVER) $(RELEASED)
	go test -tags e2e,personal -count=1 -timeout 60m ./e2e $(if $(RUN),-v) -run '$(or $(RUN),^TestPersonalServer)'

test-old-server: $(NODE_TOOLS) $(OLD_SERVER)
	$(E2E) -v -run '^TestServerReleases$$/^$(OLD_RELEASE)$$' -releases '$(OLD_RELEASE)'

test-servers: $(NODE_TOOLS) $(SERVER) $(OLD_SERVER) $(OTHER_RELEASES:%=.tools/stamps/release-%)
	$(E2E) -matrix -v -run '^TestServerReleases$$' -releases '$(OLD_RELEASE) $(OTHER_RELEASES)'

test-contracts: $(NODE_TOOLS)
	$(E2E) -matrix -v -run '^TestContracts$$' -contracts '$(abspath $(or $(DIR),$(error Name a folder of contracts: make test-contracts DIR=...)))'

SEED ?= 1
faults: $(NODE_TOOLS) $(SERVER)
	$(E2E) -matrix -v -run '^(TestFaults|TestFaultsThatOutlastTheHost|TestAnOutageIsToldOnce)$$' -lanes 2 -fault-turns 200 -fault-clock -fault-seed $(SEED)

lint: $(NODE_TOOLS) $(LINTER)
	.tools/bin/golangci-lint run
	$(NODE_BIN)/biome ci .
	$(NODE_BIN)/tsc --noEmit

generate:
	go run ./tools/embed
	go run ./cmd/pcgen generate
	go test ./cmd/pcgen -count=1 -run PageOfCommands -update-manual

check-generated:
	go run ./cmd/pcgen generate --check
	go run ./tools/embed -check

tools: $(NODE_TOOLS) $(SERVER) $(PREVIOUS_SERVER) $(OLD_SERVER) $(RELEASED) $(LINTER)

# Not `npm ci`, which refuses a lock file that lacks any platform's optional build. `npm install` keeps to the lock too.
$(NODE_TOOLS):
	mkdir -p $(@D) && rm -f $(@D)/node-*
	cp tools/package.json tools/package-lock.json .tools/
	cd .tools && npm install --no-audit --no-fund
	touch $@

$(SERVER):
	mkdir -p $(@D) && rm -f $(@D)/pinned-server-*
	$(PYTHON) -m venv --clear .tools/server
	.tools/server/bin/pip $(PIP_PINNED) -r tools/requirements.txt
	touch $@

$(PREVIOUS_SERVER): $(SERVER)
	$(PYTHON) -m venv --clear .tools/servers/previous
	echo "$(CURDIR)"/.tools/server/lib/python*/site-packages > $$(echo .tools/servers/previous/lib/python*/site-packages)/pinned.pth
	.tools/servers/previous/bin/pip $(PIP_PINNED) --ignore-installed powercontext==$(PREVIOUS_RELEASE)
	touch $@

$(OLD_SERVER):
	mkdir -p $(@D) && rm -f $(@D)/old-server-*
	$(PYTHON) -m venv --clear .tools/servers/$(OLD_RELEASE)
	.tools/servers/$(OLD_RELEASE)/bin/pip $(PIP_PINNED) -r tools/requirements-old-server.txt
	touch $@

.tools/stamps/release-%:
	mkdir -p $(@D)
	$(PYTHON) -m venv --clear .tools/servers/$*
	.tools/servers/$*/bin/pip install --quiet --disable-pip-version-check 'powercontext[cli,server]==$*'
	touch $@

$(RELEASED):
	mkdir -p $(@D) && rm -rf $(@D)/released-* .tools/released && mkdir -p .tools/released/source
	git cat-file -e $(RELEASED_COMMIT) || git fetch --unshallow
	git archive -o .tools/released/source.tar $(RELEASED_COMMIT)
	tar -xf .tools/released/source.tar -C .tools/released/source
	go build -C .tools/released/source -buildvcs=false -o ../pcgen ./cmd/pcgen
	rm -r .tools/released/source*
	touch $@

$(LINTER):
	mkdir -p $(@D) && rm -f $(@D)/golangci-lint-*
	GOBIN="$(CURDIR)/.tools/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
	touch $@

-include mk/*.mk
