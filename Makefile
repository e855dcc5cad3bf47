PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal

# The tests start many processes, and each would compile the whole source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow lint docs install

run: $(VENV)/runnable
	$(BIN)/teahouse serve --demo

test: install
	$(PYTEST) -m 'not slow'

# Those that need a browser, a cluster or PostgreSQL, the load tests, and the long searches.
test-slow: install
	$(PYTEST) -m slow

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

# The API reference, which is made from the docstrings.
docs: install
	$(BIN)/python -m tests.docs.reference

install: $(VENV)/installed

# Playing needs none of the tools for development, which are most of the download.
$(VENV)/runnable: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) .
	touch $@

$(VENV)/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) '.[dev]'
	touch $@ $(VENV)/runnable
