PYTHON ?= python3
PORT ?= 8000
HOST ?= 127.0.0.1
SEEDS ?= 1 2 3 4 5
SECONDS_EACH ?= 240
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile -c constraints.txt
PACKAGING := pyproject.toml constraints.txt $(wildcard locale/*/LC_MESSAGES/*.po)
PRETTIER := node_modules/.bin/prettier "{static,examples}/**/*.{js,css}" "{benchmarks/peer,tests/scripts,tools}/*.js" --log-level warn
SCRIPT_TESTS := node --test --test-reporter=dot tests/scripts/*.test.js
TOGETHER := $(MAKE) --no-print-directory --jobs=2

# A module is compiled when it is first used, and kept: the tests start some hundred portals.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all quick check programs format translations frame-types screenshots bench chaos
.PHONY: live-tests patient-tests python-types other-checks other-programs

run: .venv/.portal
	@exec $(BIN)/portal serve --host $(HOST) --port $(PORT)

test test-all: export BLANK_PORTALS := $(CURDIR)/.venv/blank-portals
test: check
	@rm -rf "$$BLANK_PORTALS"
	@$(TOGETHER) live-tests patient-tests WHICH="not thorough"

test-all: test
	@$(TOGETHER) live-tests patient-tests WHICH=thorough
	$(BIN)/pytest -m alone tests/stack

live-tests:
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder -m "$(WHICH) and slow and not (alone or patient)"

# These use the moments in which the live ones wait, and report in one piece when they are done.
patient-tests:
	@report=$$(nice $(BIN)/pytest -q --timeout=900 -m "$(WHICH) and (patient or not slow)" 2>&1); status=$$?; \
		printf '\nIn the background:\n%s\n' "$$report"; exit $$status

quick: programs
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@if command -v npm >/dev/null; then set -x; $(SCRIPT_TESTS); fi
	$(BIN)/pytest -n 2 -m "not slow"

check: programs
	@$(TOGETHER) python-types other-checks

python-types:
	$(BIN)/mypy

other-checks:
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/portal makemigrations --check --dry-run
	@if command -v npm >/dev/null; then set -x; node_modules/.bin/tsc && $(PRETTIER) --check && $(SCRIPT_TESTS); fi

programs:
	@$(TOGETHER) .venv/.tools other-programs

# Installs the servers and browsers that the tests drive where it can, and says how where it cannot.
other-programs: $(BIN)/pip
	$(BIN)/python -m tools.programs
	@if command -v npm >/dev/null; then $(MAKE) --no-print-directory node_modules/.installed; fi

format: programs
	$(BIN)/ruff check --fix --quiet --exit-zero .
	$(BIN)/ruff format --quiet .
	$(PRETTIER) --write

translations: .venv/.tools
	$(BIN)/python -m tools.translations update
	$(BIN)/python -m tools.translations compile

frame-types: programs
	$(BIN)/portal shell -v 0 -c 'import json, api.root; print(json.dumps(api.root.document()))' \
		| node tools/frame_types.js > static/portal/frames.d.ts

screenshots: programs
	SCREENSHOTS=screenshots $(BIN)/pytest tests/browser/test_every_page.py
	$(BIN)/python -m tools.pictures

chaos: programs
	CHAOS_SEEDS="$(SEEDS)" CHAOS_SECONDS=$(SECONDS_EACH) $(BIN)/pytest -s tests/stack/test_chaos.py

bench: programs
	cd benchmarks/peer && npm install --silent
	$(BIN)/python -m benchmarks $(ONLY)

# A .venv that failed halfway has its python, so pip is the sign of a whole one.
$(BIN)/pip:
	@$(PYTHON) tools/pythons.py
	$(PYTHON) -m venv --clear .venv

.venv/.portal: $(PACKAGING) $(BIN)/pip
	@echo "Installing into .venv …"
	@$(INSTALL) -e .
	@touch $@

.venv/.tools: $(PACKAGING) $(BIN)/pip
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/.portal

node_modules/.installed: package.json
	npm install --silent
	@touch $@
