PYTHON ?= python3
BIN := .venv/bin
INSTALL ?= $(BIN)/pip install --quiet --disable-pip-version-check

.PHONY: demo test accidents fuzz kills seeds lint bench

demo: .venv/.installed
	$(BIN)/spatialiq demo

test: .venv/.installed-dev .venv/duckdb-1.4.2
	OPENBLAS_NUM_THREADS=1 SPATIALIQ_OLD_DUCKDB="$(CURDIR)/.venv/duckdb-1.4.2" $(BIN)/pytest -n auto --dist loadfile

accidents: .venv/.installed-dev
	SPATIALIQ_ACCIDENT_SEEDS=$(or $(SEEDS),10) $(BIN)/pytest tests/verdicts/test_accidents.py

fuzz: .venv/.installed-dev
	$(BIN)/python tests/fuzz.py $(or $(INPUTS),5000) $(or $(SEED),0)

kills: .venv/.installed-dev
	SPATIALIQ_KILLS=$(or $(KILLS),20) $(BIN)/pytest -n auto tests/warehouse/test_kills.py

seeds: .venv/.installed-dev
	$(BIN)/python tests/seed_simulation.py $(STUDIES)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint --processes 0 sql

bench: .venv/.installed
	$(BIN)/python tests/benchmarks/run.py $(PARTS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

.venv/.installed-dev: .venv/.installed
	$(INSTALL) --editable '.[dev]'
	touch $@

# This is the oldest DuckDB that can read a warehouse.
.venv/duckdb-1.4.2: | .venv/.installed
	$(INSTALL) --no-deps --target $@ 'duckdb==1.4.2'
