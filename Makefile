PYTHON ?= python3
BIN := .venv/bin
CATALOGUE := grader/locale/ru/LC_MESSAGES/grader
TEST_OPTIONS ?= -n auto --dist loadfile

.PHONY: demo test lint setup sandbox r catalogue

demo: setup
	@sh scripts/demo.sh $(BIN)/grader

test: setup
	$(BIN)/pytest $(TEST_OPTIONS)

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

setup: .venv/installed $(CATALOGUE).mo sandbox

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[all,dev]'
	$(BIN)/python -m compileall -q grader
	touch $@

$(CATALOGUE).mo: $(CATALOGUE).po | .venv/installed
	$(BIN)/python -c 'import hatch_build; hatch_build.compile_catalogues()'

sandbox: .venv/installed
	@sh scripts/sandbox.sh $(BIN)/python

r:
	sh grader/worker/r/install.sh

# Brings the Russian catalogue in line with the messages in the code.
catalogue: .venv/installed
	$(BIN)/pybabel --quiet extract --mapping-file pyproject.toml --keyword msg --no-location --sort-output --output .venv/grader.pot grader
	$(BIN)/pybabel --quiet update --domain grader --input-file .venv/grader.pot --output-dir grader/locale --width 110 --ignore-obsolete --ignore-pot-creation-date --no-fuzzy-matching
