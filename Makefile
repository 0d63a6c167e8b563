# Each target is one command. On Windows, type it with .venv\Scripts\ in place of .venv/bin/.
PYTHON ?= python3
INSTALL = .venv/bin/uv pip install --python .venv --constraint constraints.txt
export NO_MKDOCS_2_WARNING = 1
# Python compiles what a build imports, and keeps it. Compiling all would take 160 MB more.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve build test pdf

serve: .venv/for-building
	.venv/bin/mkdocs serve --open

build: .venv/for-building
	.venv/bin/mkdocs build --strict

test: .venv/for-testing
	.venv/bin/pytest -n auto --dist worksteal

pdf: .venv/for-printing
	.venv/bin/bayesbook pdf

.venv/for-building: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --constraint constraints.txt uv
	$(INSTALL) --editable ".[site]"
	touch $@

.venv/for-printing: .venv/for-building
	$(INSTALL) --editable ".[site,pdf]"
	touch $@

.venv/for-testing: .venv/for-building
	$(INSTALL) --editable ".[site,pdf]" --group dev --compile-bytecode
	touch $@
