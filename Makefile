# Each target first installs what it needs into .venv. ARGS goes to the program that it runs:
#   make run ARGS="--port 8080"      make test ARGS="tests/rules -x"

PYTHON ?= $(shell for python in python3 python3.11 python3.12 python3.13 python3.14 python3.15; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
FORMAT_STATIC := DENO_NO_UPDATE_CHECK=1 $(BIN)/deno fmt --quiet --line-width 120 \
	--ignore='static/vendor,static/*.svg' static

# With it set, each test process would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint format bench

run: .venv/installed
	$(BIN)/armybuilder serve $(ARGS)

test: .venv/installed-tools
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile \
		--no-loadscope-reorder $(ARGS)

lint: .venv/installed-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint --check templates
	$(FORMAT_STATIC) --check
	@# The formatters leave a line over 120 characters alone where a break might show.
	! LC_ALL=C.UTF-8 grep -rnIE '.{121}' templates static --exclude-dir=vendor --exclude='*.svg'
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/installed-tools
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/djlint --reformat --quiet --warn templates
	$(FORMAT_STATIC)

bench: .venv/installed-tools
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Armybuilder needs Python 3.11 or newer." >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.txt | $(BIN)/pip
	@echo "Installing Armybuilder into .venv"
	@$(PIP) --constraint requirements.txt --editable .
	@touch $@

.venv/installed-tools: .venv/installed
	@echo "Installing the development tools into .venv"
	@$(PIP) --requirement requirements.txt
	@touch $@
