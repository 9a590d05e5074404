# The front door. Every target makes the virtual environment and installs what it needs.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
POKERTABLES := $(BIN)/python -m pokertables

KIND ?= parquet
DEST ?= exports/$(KIND)$(if $(filter xlsx duckdb hyper,$(KIND)),.$(KIND))

.PHONY: tables sql serve export test test-loops test-browser test-webdriver test-spark test-tableau test-powerbi test-superset lint bench docs pins
.PRECIOUS: $(VENV)/.extra-%

tables: $(VENV)/.installed
	@$(POKERTABLES) build $(ARGS)

sql serve: $(VENV)/.installed
	@$(POKERTABLES) $@ $(ARGS)

export: $(VENV)/.installed $(if $(filter hyper,$(KIND)),$(VENV)/.extra-tableau)
	@$(POKERTABLES) export $(KIND) "$(DEST)" $(ARGS)

test: $(VENV)/.extra-test $(VENV)/.duckdb1
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile $(ARGS)

test-loops: $(VENV)/.extra-test
	$(BIN)/python -m pytest -m loops $(ARGS)

test-browser test-spark test-tableau: test-%: $(VENV)/.extra-test $(VENV)/.extra-%
	$(BIN)/python -m pytest -m $* $(ARGS)

# WebKit has no headless mode, so it gets a screen that nobody sees.
test-webdriver: $(VENV)/.extra-test $(VENV)/.extra-webdriver $(VENV)/.geckodriver
	GECKODRIVER="$(CURDIR)/$(VENV)/geckodriver/bin/geckodriver" xvfb-run --auto-servernum \
		$(BIN)/python -m pytest -m webdriver $(ARGS)

test-powerbi: $(VENV)/.extra-test $(VENV)/.powerbi $(VENV)/.dax
	$(BIN)/python -m pytest -m powerbi $(ARGS)

test-superset: $(VENV)/.extra-test $(VENV)/.extra-browser $(VENV)/.superset
	$(BIN)/python -m pytest -m superset $(ARGS)

lint: $(VENV)/.extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/sqlfluff lint sql tests

bench: $(VENV)/.extra-bench $(VENV)/.extra-browser
	$(BIN)/python -m benchmarks $(ARGS)

docs: $(VENV)/.installed
	$(BIN)/python -X utf8 -c "from pokertables.database.tables import EVERY_TABLE; from pokertables.warehouse import reference; \
		print(reference.markdown(EVERY_TABLE.values()), end='')" > docs/tables.md

# Moves the pins to the newest releases. It needs uv, and records no download address.
pins:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --upgrade \
		--no-header --no-annotate --quiet -o constraints.txt

$(VENV)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(PIP) -c constraints.txt -e .
	$(BIN)/python -m compileall -q pipeline
	@touch $@

$(VENV)/.extra-%: $(VENV)/.installed
	$(PIP) -c constraints.txt -e ".[$*]"
	@touch $@

# The DuckDB that Metabase's driver pins, to open our exports with.
$(VENV)/.duckdb1: $(VENV)/.installed
	$(PIP) --upgrade --no-warn-conflicts --target $(VENV)/duckdb1 duckdb==1.5.5
	@touch $@

# Firefox's driver, which Debian lacks.
$(VENV)/.geckodriver: | $(VENV)/.installed
	@command -v micromamba >/dev/null || { echo "Install micromamba, which fetches geckodriver." >&2; exit 1; }
	rm -rf $(VENV)/geckodriver
	micromamba create --quiet --yes --prefix "$(CURDIR)/$(VENV)/geckodriver" \
		--override-channels --channel conda-forge geckodriver=0.37.1
	@touch $@

# Microsoft's checkers. The TMDL deserializer is a .NET library that comes inside sempy.
$(VENV)/.powerbi: $(VENV)/.installed
	@command -v micromamba >/dev/null || { echo "Install micromamba, which fetches .NET." >&2; exit 1; }
	@command -v npm >/dev/null || { echo "Install Node.js 20 or newer, with npm." >&2; exit 1; }
	rm -rf $(VENV)/powerbi
	micromamba create --quiet --yes --prefix "$(CURDIR)/$(VENV)/powerbi/dotnet" \
		--override-channels --channel conda-forge dotnet-runtime=8.0.15
	$(PIP) -c constraints.txt --target $(VENV)/powerbi/python pythonnet==3.2.1 clr-loader==0.3.1
	$(PIP) --no-deps --target $(VENV)/powerbi/python semantic-link-sempy==0.14.3
	npm install --prefix $(VENV)/powerbi --no-package-lock --no-audit --no-fund --ignore-scripts \
		@microsoft/powerbi-report-authoring-cli@0.1.4 @microsoft/powerbi-core-visual-schema@0.1.1 \
		@microsoft/powerquery-parser@0.18.4
	@touch $@

# A third party's DAX engine. It imports none of the packages that its server depends on.
$(VENV)/.dax: | $(VENV)/.installed
	$(PYTHON) -m venv --clear $(VENV)/dax
	$(subst $(VENV),$(VENV)/dax,$(PIP)) --no-deps pbix-mcp==0.9.149
	@touch $@

# Superset needs older libraries than ours, so it gets an environment of its own.
$(VENV)/.superset: tests/exports/superset-requirements.txt | $(VENV)/.installed
	$(PYTHON) -m venv --clear $(VENV)/superset
	$(VENV)/superset/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	@touch $@
