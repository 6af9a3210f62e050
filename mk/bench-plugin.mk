.PHONY: bench-plugin

# Prints the plugin's figures for docs/performance.md. ONLY=claude-code measures one host, and PARTS=starts,turns only those rows.
# The part "large" first saves 5,000 entries, which takes minutes.
bench-plugin: $(NODE_TOOLS) $(SERVER)
	go test -tags e2e -timeout 60m ./e2e/cost -run '^$$' -bench 'Plugin/$(ONLY)' -benchtime 1x $(if $(PARTS),-parts '$(PARTS)')
