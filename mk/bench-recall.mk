.PHONY: bench-recall

# Each is default, embeddings, seekdb, or an older release such as 0.2.0.
SERVERS ?= default,embeddings

EMBEDDER := $(call stamp,embedder,tools/requirements-embedder.txt)
SEEKDB := $(call stamp,seekdb,tools/requirements-seekdb.txt)

comma := ,
installs.default := $(SERVER)
installs.embeddings := $(EMBEDDER) $(SERVER)
installs.seekdb := $(SEEKDB)
installs.$(OLD_RELEASE) := $(OLD_SERVER)

# DIR is a folder of sets, in place of the project's own. MODES=wide scores one column, and V=1 lists the misses.
# FOLLOW_UPS is a file of conversations, whose follow-ups are tried on every set.
bench-recall: $(foreach name,$(subst $(comma), ,$(SERVERS)),$(or $(installs.$(name)),.tools/stamps/release-$(name)))
	go test -tags e2e -timeout 120m ./e2e/bench/recall -run '^$$' -bench . -benchtime 1x -servers '$(SERVERS)' \
		$(if $(DIR),-sets '$(abspath $(DIR))') $(if $(FOLLOW_UPS),-follow-ups '$(abspath $(FOLLOW_UPS))') \
		$(if $(MODES),-modes '$(MODES)') $(if $(filter 1,$(V)),-misses)

$(EMBEDDER):
	mkdir -p $(@D) && rm -f $(@D)/embedder-*
	$(PYTHON) -m venv --clear .tools/embedder
	.tools/embedder/bin/pip $(PIP_PINNED) -r tools/requirements-embedder.txt
	HF_HOME=.tools/embedder/cache .tools/embedder/bin/hf download --quiet --local-dir .tools/embedder/model \
		Xenova/all-MiniLM-L6-v2 onnx/model.onnx tokenizer.json
	touch $@

$(SEEKDB): $(SERVER)
	rm -f $(@D)/seekdb-*
	$(PYTHON) -m venv --clear .tools/servers/seekdb
	echo "$(CURDIR)"/.tools/server/lib/python*/site-packages > $$(echo .tools/servers/seekdb/lib/python*/site-packages)/pinned.pth
	.tools/servers/seekdb/bin/pip $(PIP_PINNED) --ignore-installed -r tools/requirements-seekdb.txt $$(grep '^powercontext==' tools/requirements.txt)
	touch $@
