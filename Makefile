PYTHON ?= python3
BIN := .venv/bin

# make run LAN=1 PORT=8600
FLAGS = $(if $(filter-out 0 no,$(LAN)),--lan) $(if $(PORT),--port $(PORT))

.PHONY: run test lint bench screenshots

run: .venv/run-ready
	@$(BIN)/python launcher.py $(FLAGS)

test: .venv/dev-ready
	$(BIN)/python -m pytest

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/dev-ready
	$(BIN)/python -m benchmarks.taps
	$(BIN)/python -m benchmarks.history

screenshots: .venv/dev-ready
	$(BIN)/python -m scripts.screenshots

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tableside needs Python 3.11 or newer. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run-ready: requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/dev-ready: requirements.txt requirements-dev.txt | $(BIN)/pip
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements-dev.txt
	@touch $@
