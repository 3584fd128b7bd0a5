PYTHON ?= python3
BIN := .venv/bin
INSTALL = $(BIN)/python -m pip install --disable-pip-version-check
BENCHMARKS = taps record history moves imports clues keystrokes photo pocket pocket_history

# make run LAN=1 PORT=8600, or make run PUBLIC_URL=https://games.example.org
PORT_FLAG = $(if $(PORT),--port $(PORT))
FLAGS = $(if $(filter-out 0 no,$(LAN)),--lan) $(if $(PUBLIC_URL),--public-url '$(PUBLIC_URL)')

.PHONY: run notebook pocket photo test lint bench screenshots

run: .venv/run-ready .venv/photo-tried
	@$(BIN)/python launcher.py $(FLAGS) $(PORT_FLAG)

notebook: .venv/notebook-ready
	@$(BIN)/python launcher.py notebook $(PORT_FLAG)

pocket: .venv/run-ready
	@$(BIN)/python launcher.py pocket dist/pocket --port $(or $(PORT),8502)

photo: .venv/run-ready
	$(INSTALL) -r requirements-photo.txt

# A file's tests stay in one process, where they share its servers and models. Bytecode is kept
# even where the shell forbids it, or each process that a test starts would compile the source.
test: .venv/dev-ready
	node --test --test-reporter=dot tests/ui/table/client/*.test.js
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n 2 --dist loadfile --no-loadscope-reorder

lint: .venv/dev-ready node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npx biome check --error-on-warnings
	npx tsc

# One that fails does not keep the others from running.
bench: .venv/dev-ready
	@failed=0; for name in $(BENCHMARKS); do \
	  echo "== $$name"; $(BIN)/python -m benchmarks.$$name || failed=1; \
	done; exit $$failed

screenshots: .venv/dev-ready
	$(BIN)/python -m scripts.screenshots

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tableside needs Python 3.11 or newer. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run-ready: requirements.txt | $(BIN)/pip
	$(INSTALL) -r requirements.txt
	@touch $@

# Tried once only, or every start without the internet would wait for pip to give up.
.venv/photo-tried: requirements-photo.txt | .venv/run-ready
	@$(INSTALL) --retries 1 --only-binary onnxruntime,opencv-python-headless -r requirements-photo.txt \
	  || echo "Tableside will run, but cannot read a board from a photo. To try again: make photo"
	@touch $@

.venv/notebook-ready: requirements-notebook.txt | .venv/run-ready
	$(INSTALL) -r requirements-notebook.txt
	@touch $@

.venv/dev-ready: $(wildcard requirements*.txt) | $(BIN)/pip
	$(INSTALL) -r requirements-dev.txt
	@touch $@

node_modules: package.json
	npm install --no-audit --no-fund
	@touch $@
