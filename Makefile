PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal

# The tests start many processes, and each would compile the whole source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow lint install

run: .venv/runnable
	$(BIN)/teahouse serve --demo

test: install
	$(PYTEST) -m 'not slow'

# Those that need a browser, a cluster or PostgreSQL, and the load tests.
test-slow: install
	$(PYTEST) -m slow

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

install: .venv/installed

# Playing needs none of the tools for development, which are most of the download.
.venv/runnable: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) '.[dev]'
	touch $@ .venv/runnable
