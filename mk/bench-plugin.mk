.PHONY: bench-plugin

# Prints the table in docs/performance.md. ONLY=claude-code measures one host, and PARTS=starts,turns only those rows.
bench-plugin: $(NODE_TOOLS) $(SERVER)
	go test -tags e2e -timeout 60m ./e2e/cost -run '^$$' -bench 'Plugin/$(ONLY)' -benchtime 1x $(if $(PARTS),-parts '$(PARTS)')
