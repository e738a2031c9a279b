# Everything a contributor does. Each target first installs what it lacks, and says so (Scripts/need.sh).

PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
VENV ?= .venv
TOOLS ?= .tools
DIST ?= dist
# Arguments for `off` (run, demo, dev), for pytest (test-*, services, stress), or the names of benchmarks.
ARGS ?=

export VENV TOOLS
export PATH := $(abspath $(VENV))/bin:$(abspath $(TOOLS))/bin:$(PATH)
ifeq ($(shell uname),Darwin)
# Homebrew keeps libarchive and libxml2 off the default path, as macOS has its own.
export PKG_CONFIG_PATH := $(shell brew --prefix)/opt/libarchive/lib/pkgconfig:$(shell brew --prefix)/opt/libxml2/lib/pkgconfig:$(PKG_CONFIG_PATH)
else
RELEASE_FLAGS := --static-swift-stdlib
endif

# Set OFF_BINARY to test, measure or package an executable that is built already.
DEBUG_BINARY := $(abspath $(or $(OFF_BINARY),.build/debug/off))
RELEASE_BINARY := $(abspath $(or $(OFF_BINARY),.build/release/off))

NEED := sh Scripts/need.sh
PYTHON := $(abspath $(VENV))/bin/python
PYTEST := OFF_BINARY="$(DEBUG_BINARY)" "$(PYTHON)" -m pytest
SWIFT_SOURCES := Package.swift Bench/OffBench Plugins Sources Tests $(wildcard iPhone)
BENCHMARKS := $(if $(ARGS),$(ARGS:%=Bench/bench_%.py),$(wildcard Bench/bench_*.py))

.NOTPARALLEL:
.PHONY: help run demo dev test test-swift test-command test-browser services stress bench lint format \
	install uninstall package debug release clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' Makefile

run: release ## Build Off and open it
	"$(RELEASE_BINARY)" serve $(ARGS)

demo: release ## Open Off on sample data
	"$(RELEASE_BINARY)" demo $(ARGS)

dev: ## Open a development build, with its own data folder and the gallery of previews
	@$(NEED) build
	swift run --scratch-path .build/dev -Xswiftc -DDEV off serve $(ARGS)

test: test-swift test-command ## Run the Swift, command and browser tests, and a short stress run
	@$(NEED) test
	$(PYTEST) -n 2 Tests/EndToEnd/Browser Tests/EndToEnd/Stress $(ARGS)

# One at a time: a long property test on the main actor would make the server's tests wait until they time out.
test-swift: debug ## Run only the Swift tests
	swift test --skip-build --no-parallel

# On the executable that ships: Foundation behaves differently when it is linked statically.
test-command: release ## Run only the tests of the command, on the release build
	@$(NEED) test
	OFF_BINARY="$(RELEASE_BINARY)" "$(PYTHON)" -m pytest -n 2 Tests/EndToEnd/Command $(ARGS)

test-browser: debug ## Run only the tests in Chromium
	@$(NEED) test
	$(PYTEST) -n 2 Tests/EndToEnd/Browser $(ARGS)

services: debug ## Test against a real Ollama, ntfy, Apache, nginx, rclone and Firefox, all on loopback
	@$(NEED) test services
	$(PYTEST) -n 2 --dist loadfile Tests/EndToEnd/Services $(ARGS)

stress: debug release ## Kill, flood and starve Off, and sync three devices at random, at full size
	@$(NEED) test
	OFF_FULL=1 swift test --skip-build --filter ThreeDeviceTests
	OFF_BINARY="$(RELEASE_BINARY)" "$(PYTHON)" -m pytest --full -s Tests/EndToEnd/Stress $(ARGS)

bench: release ## Measure speed and memory against the targets; ARGS=start runs Bench/bench_start.py alone
	@$(NEED) test
	swift build -c release --product OffBench $(RELEASE_FLAGS)
	@status=0; for script in $(BENCHMARKS); do \
		OFF_BINARY="$(RELEASE_BINARY)" PYTHONPATH=Tests/Support "$(PYTHON)" $$script || status=1; \
	done; exit $$status

lint: debug ## Run the linters, the type checks and every Scripts/check_*
	@$(NEED) lint
	swift format lint --strict --parallel --recursive $(SWIFT_SOURCES)
	sh Scripts/lint.sh

format: ## Format the Swift, Python, JavaScript and CSS
	@$(NEED) lint
	swift format --in-place --parallel --recursive $(SWIFT_SOURCES)
	"$(PYTHON)" -m ruff check --quiet --fix-only
	"$(PYTHON)" -m ruff format --quiet
	env biome check --write

install: release ## Install under PREFIX: ~/.local, or /usr/local for root
	sh Scripts/install.sh install "$(PREFIX)" "$(RELEASE_BINARY)" "$(DESTDIR)"

uninstall: ## Remove what was installed under PREFIX, but never your data
	sh Scripts/install.sh uninstall "$(PREFIX)" "$(DESTDIR)"

package: release ## Make a tarball, the extension for its stores and, on Debian, a .deb, in dist/
	@$(NEED) package
	sh Scripts/package.sh "$(RELEASE_BINARY)" "$(DIST)"

# One build serves the tests and the linters, so the compiler's warnings count as lint.
debug:
ifndef OFF_BINARY
	@$(NEED) build
	swift build --build-tests -Xswiftc -warnings-as-errors
endif

release:
ifndef OFF_BINARY
	@$(NEED) build release
	swift build -c release --product off $(RELEASE_FLAGS)
endif

clean: ## Remove what was built
	rm -rf .build dist
