PYTHON ?= python3
BIN := .venv/bin

# The tests launch the program hundreds of times, and without cached bytecode each launch compiles it.
export PYTHONDONTWRITEBYTECODE =

.PHONY: run test test-browsers test-binkd test-dos test-release release relay lint lint-page bench pictures

run: .venv/.run
	$(BIN)/doubledealer serve --ssh-port 2222 --web-port 8023 $(ARGS)

test: .venv/.compiled
	$(BIN)/pytest -q -n 4 $(ARGS)

# The page in Chromium, Firefox and WebKit. `test` has its protocol, and one shared round in Chromium.
test-browsers: .venv/.test tests/web/node_modules
	$(BIN)/pytest -q -n 2 $(addprefix tests/web/,tours.py browsing.py touching.py) $(ARGS)

# A league's week over a real mailer.
test-binkd: .venv/.test .venv/binkd
	BINKD=.venv/binkd/usr/sbin/binkd $(BIN)/pytest -q tests/league/binkd_week.py $(ARGS)

# Unpacked, since installing Debian's package would start it on a public port.
.venv/binkd: | $(BIN)/pip
	cd .venv && apt-get download -qq binkd && dpkg-deb -x binkd_*.deb binkd && rm binkd_*.deb

# The DOS relay under DOSBox. It needs dosbox and nasm.
test-dos: .venv/.test
	$(BIN)/pytest -q -n 2 tests/boards/under_dosbox.py $(ARGS)

# Installs from the archive, outside the checkout, and plays a round. It needs nasm.
test-release: .venv/.test
	$(BIN)/pytest -q tests/release/installed.py $(ARGS)

release: .venv/.test
	$(BIN)/python -m tests.release

RELAY ?= door/boards/dos/DDRELAY.COM
relay:
	nasm -Werror -f bin -o $(RELAY) door/boards/dos/ddrelay.asm

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page: tests/web/node_modules
	cd tests/web && npm run -s lint

bench: .venv/.test
	$(BIN)/python -m tests.bench $(ARGS)

pictures: .venv/.test
	$(BIN)/python -m tests.pictures

tests/web/node_modules: tests/web/package.json
	cd tests/web && npm install --no-package-lock --no-audit --no-fund
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Double Dealer needs Python 3.11 or later: make PYTHON=/path/to/python3.11")'
	$(PYTHON) -m venv .venv

# Once, so that the four workers do not each compile the program and the tests.
.venv/.compiled: .venv/.test
	$(BIN)/pytest -qq --collect-only >/dev/null || true
	@touch $@

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check -e '.[ssh]'
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check -e '.[$*]'
	@touch $@
