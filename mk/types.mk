.PHONY: lint-types

TYPES := $(call stamp,types,tools/types/package-lock.json)

lint: lint-types
tools: $(TYPES)

# Holds our OpenCode typings to the packages that OpenCode publishes, at the releases nearest to the pinned programs.
lint-types: $(NODE_TOOLS) $(TYPES)
	$(NODE_BIN)/tsc -p tools/types

# Only their declarations are read, so nothing of theirs needs to run.
$(TYPES):
	mkdir -p $(@D) .tools/types && rm -f $(@D)/types-*
	cp tools/types/package.json tools/types/package-lock.json .tools/types/
	cd .tools/types && npm ci --ignore-scripts --omit=optional --no-audit --no-fund --loglevel=error
	touch $@
