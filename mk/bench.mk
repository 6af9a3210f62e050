.PHONY: bench bench-generate bench-commands fuzz

PEERS := $(call stamp,peers,tools/peers/package-lock.json)

bench: bench-generate bench-commands bench-plugin bench-recall

bench-generate: $(PEERS)
	CGO_ENABLED=0 go build -trimpath -o .tools/bin/pcgen ./cmd/pcgen
	go run -tags e2e ./e2e/bench/generate .tools/bin/pcgen .tools/peers/node_modules/.bin openapi/powercontext.yaml

bench-commands: $(SERVER)
	go test -tags e2e -timeout 60m ./e2e/bench/commands -run '^$$' -bench '$(or $(ONLY),.)' -benchtime 1x

FUZZ_TIME ?= 2m
# Unbounded, shrinking one new input can take a minute of the run.
fuzz:
	go test ./generator -run '^$$' -fuzz FuzzContract -fuzztime $(FUZZ_TIME) -fuzzminimizetime 20x
	go test ./generator -run '^$$' -fuzz FuzzPolicy -fuzztime $(FUZZ_TIME) -fuzzminimizetime 20x

$(PEERS):
	mkdir -p $(@D) .tools/peers && rm -f $(@D)/peers-*
	cp tools/peers/package.json tools/peers/package-lock.json .tools/peers/
	cd .tools/peers && npm ci --no-audit --no-fund
	touch $@
