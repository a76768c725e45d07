PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check -c deploy/constraints.txt
SPEECH := $(INSTALL) --only-binary :all: -e '.[speech]' || echo "Speech is left out: its packages could not be installed."

.PHONY: run test check bench catalogues

run: .venv/run.stamp
	@$(BIN)/recallbot

test: .venv/dev.stamp
	$(BIN)/pytest -q -n auto --dist worksteal

check: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev.stamp
	$(BIN)/python -m benchmarks

catalogues: .venv/dev.stamp
	$(BIN)/python -m tools.catalogues

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one: make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

# Anki and Piper have no wheels for some systems, such as Alpine and 32-bit Arm, and the bot runs without them.
.venv/run.stamp: pyproject.toml deploy/constraints.txt | $(BIN)/pip
	@echo "Installing into .venv ..."
	@$(INSTALL) -e '.[anki]' || $(INSTALL) -e .
	@$(SPEECH)
	@touch $@

.venv/dev.stamp: pyproject.toml deploy/constraints.txt | $(BIN)/pip
	$(INSTALL) --no-compile -e '.[anki,dev]'
	$(SPEECH)
	@touch $@ .venv/run.stamp
