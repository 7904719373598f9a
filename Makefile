# The Swift runtime is linked in, so the binary starts in a few milliseconds and runs without a toolchain.
RELEASE := -c release --static-swift-stdlib
SATCHEL := .build/release/satchel
TOOLS := .build/tools/bin
SWIFT_FILES := Package.swift Plugins Sources Tests Benchmarks examples/terminal-search/Package.swift examples/terminal-search/Sources
# Where Debian's ESLint has its modules. A Node.js from elsewhere does not look there.
export NODE_PATH := /usr/share/nodejs

PREFIX ?= /usr/local

# With HTTPS=1 the plain address is open to the network too, since a phone fetches the certificate there.
ifdef HTTPS
LISTEN ?= 0.0.0.0:7373
HTTPS_LISTEN ?= 0.0.0.0:7443
endif

.PHONY: run build test test-browsers lint format bench stress screenshots install package test-image clean

run: build
	@scripts/setup run
	@$(SATCHEL) serve $(if $(LISTEN),--listen $(LISTEN)) $(if $(HTTPS),--https $(HTTPS_LISTEN))

build:
	@scripts/setup build
	swift build $(RELEASE) --product satchel

test:
	@scripts/setup build run test
	node --test Tests/Web/*.test.js
	swift test --no-parallel
	SATCHEL=.build/debug/satchel $(TOOLS)/python -B -m pytest --numprocesses 3

test-browsers:
	@scripts/setup build run browsers
	swift build --product satchel
	SATCHEL=.build/debug/satchel $(TOOLS)/python -B -m pytest --numprocesses 2 Tests/Browsers

lint:
	@scripts/setup lint
	swift format lint --strict --recursive --parallel $(SWIFT_FILES)
	shellcheck $(filter-out %.txt scripts/extract-words scripts/screenshots,$(wildcard scripts/*)) packaging/p*[tm] .ci/run
	eslint --format unix Web Tests/Web
	tsc --project Web
	tsc --project Web/worker
	$(TOOLS)/ruff check
	$(TOOLS)/ruff format --check
	$(TOOLS)/mypy
	scripts/extract-words --check

format:
	@scripts/setup lint
	swift format --in-place --recursive --parallel $(SWIFT_FILES)
	$(TOOLS)/ruff format
	scripts/extract-words

bench: build
	@scripts/setup bench
	swift build $(RELEASE) --product ParsingBenchmark
	$(TOOLS)/python -B Benchmarks/run.py $(SATCHEL) $(ONLY)

stress: build
	@scripts/setup run test stress
	STRESS=1 SATCHEL=$(SATCHEL) $(TOOLS)/python -B -m pytest --capture=no Tests/EndToEnd/stress
	scripts/fuzz

screenshots: build
	@scripts/setup run screenshots
	PYTHONPATH=Benchmarks $(TOOLS)/python -B scripts/screenshots/take.py $(SATCHEL) docs/images

install: build
	scripts/install-files $(SATCHEL) "$(DESTDIR)$(PREFIX)"

package: build
	@scripts/setup package
	scripts/package $(SATCHEL)

test-image: build
	@scripts/setup image
	scripts/check-image $(SATCHEL)

clean:
	rm -rf .build
