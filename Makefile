# The first Python that is new enough; override with `make PYTHON=...`.
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
BIN := .venv/bin
INSTALLER ?= $(BIN)/pip
COMPILED := $(patsubst %.po,%.mo,$(wildcard tutor/text/locales/*.po))

.PHONY: run site test test-install test-all lint bench tables notebooks catalogues

run: .venv/.app $(COMPILED)
	$(BIN)/truco-tutor serve $(ARGS)

site: .venv/.app $(COMPILED)
	$(BIN)/truco-tutor site site

# The tests start Python hundreds of times, so it keeps its bytecode whatever it has been told.
test test-install test-all: export PYTHONDONTWRITEBYTECODE =

# Three workers fill two cores, as one is usually waiting for a server or a browser.
test: CHOICE = -m "not install and not slow"
test test-all: .venv/.dev $(COMPILED)
	$(BIN)/python -m scripts.get_browser
	$(BIN)/pytest -n 3 $(CHOICE) $(ARGS)

test-install: .venv/.dev
	$(BIN)/pytest -n 2 --dist load tests/install

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench tables: export OPENBLAS_NUM_THREADS = 1
bench: .venv/.dev $(COMPILED)
	$(BIN)/python -m benchmarks.engine
	$(BIN)/python -m benchmarks.classroom
	$(BIN)/python -m benchmarks.runaway
	$(BIN)/python -m benchmarks.plots
	$(BIN)/python -m benchmarks.gradebook
	$(BIN)/python -m benchmarks.history
	$(BIN)/python -m benchmarks.marks
	$(BIN)/python -m benchmarks.review
	$(BIN)/python -m benchmarks.study
	$(BIN)/python -m benchmarks.teams
	$(BIN)/python -m benchmarks.rivals
	$(BIN)/python -m benchmarks.played_hands
	$(BIN)/python -m benchmarks.puzzles
	$(BIN)/python -m benchmarks.tables
	$(BIN)/python -m benchmarks.school
	$(BIN)/python -m benchmarks.site
	$(BIN)/python -m benchmarks.coach.soundness
	$(BIN)/python -m benchmarks.coach.calibration
	$(BIN)/python -m benchmarks.coach.speed
	$(BIN)/python -m benchmarks.coach.whole_hand
	$(BIN)/python -m benchmarks.coach.matches

tables: .venv/.app
	$(BIN)/python -m tutor.coach.training
	$(BIN)/python -m tutor.coach.training.teams
	$(BIN)/python -m scripts.measure_figures

notebooks: .venv/.app $(COMPILED)
	$(BIN)/python -m scripts.run_notebooks

catalogues: .venv/.app
	$(BIN)/python -m scripts.update_catalogues
	$(BIN)/python -m scripts.compile_catalogues

%.mo: %.po
	$(BIN)/python -m scripts.compile_catalogues

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Truco Tutor needs Python 3.11 or newer."; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv; this takes a minute the first time."
	$(INSTALLER) install --quiet --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(INSTALLER) install --quiet --editable ".[dev]"
	@touch $@ .venv/.app
