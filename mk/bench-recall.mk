.PHONY: bench-recall

# Each is default, embeddings, or an older release such as 0.2.0.
SERVERS ?= default,embeddings
# The Server's vector index is an SQLite extension, which some builds of Python cannot load.
EMBEDDINGS_PYTHON ?= $(PYTHON) /usr/bin/python3

EMBEDDER := $(call stamp,embedder,tools/requirements-embedder.txt)
EMBEDDINGS_SERVER := $(call stamp,embeddings-server,tools/requirements.txt)

comma := ,
installs.default := $(SERVER)
installs.embeddings := $(EMBEDDER) $(EMBEDDINGS_SERVER)
installs.$(OLD_RELEASE) := $(OLD_SERVER)

# DIR is a folder of sets, in place of the project's own. MODES=wide scores one mode, and V=1 lists the misses.
bench-recall: $(foreach name,$(subst $(comma), ,$(SERVERS)),$(or $(installs.$(name)),.tools/stamps/release-$(name)))
	go test -tags e2e -timeout 120m ./e2e/bench/recall -run '^$$' -bench . -benchtime 1x -servers '$(SERVERS)' \
		$(if $(DIR),-sets '$(abspath $(DIR))') $(if $(MODES),-modes '$(MODES)') $(if $(filter 1,$(V)),-misses)

$(EMBEDDER):
	mkdir -p $(@D) && rm -f $(@D)/embedder-*
	$(PYTHON) -m venv --clear .tools/embedder
	.tools/embedder/bin/pip install --quiet --disable-pip-version-check --no-deps -r tools/requirements-embedder.txt
	HF_HOME=.tools/embedder/cache .tools/embedder/bin/hf download --quiet --local-dir .tools/embedder/model \
		Xenova/all-MiniLM-L6-v2 onnx/model.onnx tokenizer.json
	touch $@

loads_extensions = $(shell $(1) -c 'import sqlite3; sqlite3.Connection.enable_load_extension' 2>/dev/null && echo $(1))
embeddings_python = $(or $(firstword $(foreach python,$(EMBEDDINGS_PYTHON),$(call loads_extensions,$(python)))),$(error \
	A Server with embeddings needs a Python whose sqlite3 can load extensions, as Debian's can. Tried: $(EMBEDDINGS_PYTHON). \
	Name one with EMBEDDINGS_PYTHON=..., or leave that Server out with SERVERS=default))

# One pin, bracex, asks for Python 3.11.5, and Debian 12 has 3.11.2.
$(EMBEDDINGS_SERVER):
	mkdir -p $(@D) && rm -f $(@D)/embeddings-server-*
	$(embeddings_python) -m venv --clear .tools/embeddings-server
	.tools/embeddings-server/bin/pip install --quiet --disable-pip-version-check --no-deps --ignore-requires-python -r tools/requirements.txt
	touch $@
