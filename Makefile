PYTHON ?= python3
BIN := .venv/bin

.PHONY: docs site demo test lint format bench fuzz clean

demo: .venv/ready
	$(BIN)/puzzlesat solve $(addprefix examples/,totally-rooked ariadnes-lament targets light-maze)

test: .venv/ready
	$(BIN)/pytest -n 2 --dist worksteal

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@# mypy names a package after its folder, so it gets the checkout under the right name.
	mkdir -p .venv/typed && ln -sfn ../.. .venv/typed/puzzlesat
	cd .venv/typed && ../bin/mypy --config-file ../../pyproject.toml -p puzzlesat

format: .venv/ready
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: .venv/ready
	$(BIN)/python -m puzzlesat.benchmarks $(PUZZLES) $(ARGS)

docs: .venv/ready
	$(BIN)/python docs/reference/make.py
	$(BIN)/python docs/images/make.py

fuzz: .venv/ready
	FUZZ_EXAMPLES=20000 $(BIN)/pytest -n 2 tests/formats/test_fuzz.py tests/formats/test_variant_links.py

site: .venv/ready
	$(BIN)/python -m puzzlesat.player.publishing --cache .venv/downloads $(PUZZLES) $(ARGS)

clean:
	rm -rf site .venv .bench build dist *.egg-info

.venv/ready: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@# pip compiles a wheel's modules but not these, and that would slow every start.
	$(BIN)/python -m compileall -q *.py batch commands companions drawing \
		encoders formats hints model player setting solvers testing
	touch $@
