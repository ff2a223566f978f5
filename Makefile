PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

# The tests that reach every library, and take about a minute.
QUICK = api edges files formats game html inference libraries properties scenario_files

.PHONY: demo test newest lint docs

demo: $(VENV)/has-cloaksim
	$(BIN)/cloaksim run arms-race

test: $(VENV)/has-test
	$(BIN)/pytest

# Give it a VENV of its own. Any warning fails a test, as pyproject.toml has it.
newest: $(VENV)/has-test
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-warn-conflicts --upgrade --pre mesa
	$(BIN)/python -c "import sys, mesa; print('Python', sys.version.split()[0], 'and Mesa', mesa.__version__)"
	$(BIN)/pytest $(QUICK:%=tests/test_%.py)

lint: $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright --pythonpath $(BIN)/python

docs: $(VENV)/has-cloaksim
	$(BIN)/python docs/generate.py
	$(BIN)/python docs/picture.py

$(VENV)/has-cloaksim: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/has-test $(VENV)/has-lint: $(VENV)/has-%: $(VENV)/has-cloaksim
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
