.PHONY: bench-learn

# The answers come from URL and MODEL, or from FOLDER. REPLAY is a file of earlier answers, and V=1 lists misses and junk.
bench-learn: $(NODE_TOOLS)
	@$(NODE_BIN)/bun --no-env-file e2e/bench/learn/main.ts --conversations '$(CONVERSATIONS)' --url '$(URL)' --model '$(MODEL)' \
		--folder '$(FOLDER)' --replay '$(REPLAY)' --verbose '$(V)'
