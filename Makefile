PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test check

demo: .venv/.installed-run
	$(BIN)/dialog-lint examples
	$(BIN)/dialog-test examples

test: .venv/.installed-test
	$(BIN)/pytest -q -n auto

check: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/.installed-%: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.$(if $(filter run,$*),,[$*])'
	$(BIN)/python -m compileall -q dialog_lsp
	touch $@
