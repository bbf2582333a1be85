# Each target makes the environment that it needs, from the pinned versions in requirements/.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run demo test lint

# With a token, the demo's packages aren't installed.
run: $(VENV)/bot.stamp
	@$(BIN)/python -c 'from bot.cli.config import load; assert load().token' 2>/dev/null || $(MAKE) $(VENV)/demo.stamp
	$(BIN)/decktet run --or-demo

demo: $(VENV)/demo.stamp
	$(BIN)/decktet demo

# More workers than two cores, since many tests wait on sockets. The processes that they start share bytecode.
test: $(VENV)/dev.stamp
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 3 --dist worksteal

lint: $(VENV)/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/%.stamp: requirements/%.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -r $< -e .
	touch $@
