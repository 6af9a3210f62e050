.PHONY: test-host

package.claude-code := @anthropic-ai/claude-code
package.codex := @openai/codex
package.gemini-cli := @google/gemini-cli
package.opencode-2 := @opencode/cli
package.pi := @earendil-works/pi-coding-agent

HOST_RELEASE = $(CURDIR)/.tools/hosts/$(HOST)-$(RELEASE)

# One host's tests, on a release that is not the pinned one. Setup must accept it, so lower the host's Oldest first.
test-host: $(NODE_TOOLS) $(SERVER) $(RELEASED)
	$(if $(and $(package.$(HOST)),$(RELEASE)),,$(error Name a release of claude-code, codex, gemini-cli, opencode-2 or pi: make test-host HOST=pi RELEASE=1.3.0))
	mkdir -p '$(HOST_RELEASE)'
	node -p 'JSON.stringify({ allowScripts: require("./tools/package.json").allowScripts })' > '$(HOST_RELEASE)/package.json'
	cd '$(HOST_RELEASE)' && npm install --no-audit --no-fund --save-exact '$(package.$(HOST))@$(RELEASE)'
	$(E2E) -matrix -host $(HOST) -other-release '$(HOST_RELEASE)' $(if $(RUN),-v -run '$(RUN)')
