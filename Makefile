PYTHON ?= python3
BIN := .venv/bin
# Tests often wait for a browser or a server, so four keep two cores busy.
WORKERS := -n 4 --dist worksteal
# Containers often set this, and each of the tests' many processes would compile its imports anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play programs compiled lint
.PHONY: test test-all test-wheel test-firefox test-webkit test-upgrade test-proxy test-spreadsheet

play: .venv/.play
	$(BIN)/tilefold serve $(OPTIONS)

test: programs compiled
	$(BIN)/python -m pytest $(WORKERS) -m "not slow" $(OPTIONS)

test-all: programs compiled
	$(BIN)/python -m pytest $(WORKERS) $(OPTIONS)

programs: .venv/.test
	$(BIN)/python -m tests.programs

# Or every worker and server would compile the computer player at once.
compiled: .venv/.test
	$(BIN)/python -m tilefold.ai.prepare

test-wheel: .venv/.test
	set -e; away=$$(mktemp -d); trap 'rm -rf "$$away"' EXIT; \
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir "$$away" .; \
	$(BIN)/python -m venv "$$away/venv"; \
	"$$away/venv/bin/pip" install --quiet "$$(echo "$$away"/*.whl)[test]"; \
	cp -R tests benchmarks pyproject.toml "$$away"; cd "$$away"; \
	venv/bin/python -m tilefold.ai.prepare; \
	venv/bin/python -m pytest $(WORKERS) --import-mode=importlib tests/browser

test-firefox: .venv/.test
	$(BIN)/pip install --disable-pip-version-check --quiet marionette_driver
	$(BIN)/python -m pytest tests/other_browsers/paths.py -k firefox

test-webkit: .venv/.test
	$(BIN)/pip install --disable-pip-version-check --quiet selenium
	xvfb-run --auto-servernum $(BIN)/python -m pytest tests/other_browsers/paths.py -k webkit

test-upgrade: programs
	$(BIN)/python -m pytest tests/browser/upgrade.py

test-proxy: programs
	$(BIN)/pip install --disable-pip-version-check --quiet zxing-cpp
	$(BIN)/python -m pytest tests/browser/proxy.py

test-spreadsheet: .venv/.test
	$(BIN)/python -m pytest tests/spreadsheet.py

lint: .venv/.test node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci --error-on-warnings
	npx tsc
	npx tsc -p tsconfig.worker.json

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Tilefold needs Python 3.11 or later; name one with PYTHON=python3.12.")'
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check --quiet --editable .
	touch $@

.venv/.test: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check --quiet --no-compile --editable '.[test,lint]'
	touch $@ .venv/.play

node_modules: package.json
	npm install --no-audit --no-fund
	touch $@
