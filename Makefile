# `make run` and `make test` set up .venv by themselves, with the versions in requirements.lock.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock
COMPILER := $(if $(shell command -v cc || command -v gcc || command -v clang),,[compiler])

.PHONY: run install test test-oldest-pytest lint benchmarks lock

run: .venv/has-rig
	$(BIN)/rig matrix $(ARGS)

install: .venv/has-all

# The tests start the rig hundreds of times, and where PYTHONDONTWRITEBYTECODE is set each start would compile it anew.
test: .venv/has-all
	$(BIN)/python -m compileall -q rig
	$(BIN)/pytest --numprocesses=2 --dist=loadfile $(ARGS)

# `make test` has the newest pytest that pyproject.toml allows. This runs a sample under the oldest.
OLDEST_PYTEST := $(shell sed -n 's/.*"pytest>=\([0-9.]*\),.*/\1/p' pyproject.toml)
test-oldest-pytest: .venv/has-all
	$(BIN)/python -m pip install --quiet --no-deps --upgrade --target .venv/oldest-pytest pytest==$(OLDEST_PYTEST)
	PYTHONPATH="$(CURDIR)/.venv/oldest-pytest" $(BIN)/python -m pytest -m pytest_range tests/plugin tests/factory

lint: .venv/has-all
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmarks: .venv/has-all
	$(BIN)/python -m benchmarks $(ARGS)

lock:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-header --no-annotate --quiet \
		--output-file requirements.lock

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-rig: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --editable ".$(COMPILER)"
	@touch $@

.venv/has-all: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --editable ".[all,dev]"
	@touch $@ .venv/has-rig
