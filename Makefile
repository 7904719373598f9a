# The Swift runtime is linked in, so the binary starts in a few milliseconds and runs without a toolchain.
RELEASE := -c release --static-swift-stdlib
SATCHEL := .build/release/satchel
TOOLS := .build/tools/bin
SWIFT_FILES := Package.swift Sources Tests examples/terminal-search/Package.swift examples/terminal-search/Sources
# Where Debian's ESLint has its modules. A Node.js from elsewhere does not look there.
export NODE_PATH := /usr/share/nodejs

.PHONY: run build test lint format bench clean

run: build
	@scripts/setup run
	@$(SATCHEL) serve $(if $(LISTEN),--listen $(LISTEN))

build:
	@scripts/setup build
	swift build $(RELEASE) --product satchel

test:
	@scripts/setup build run test
	swift test
	SATCHEL=.build/debug/satchel $(TOOLS)/python -B -m pytest --numprocesses 3

lint:
	@scripts/setup lint
	swift format lint --strict --recursive --parallel $(SWIFT_FILES)
	shellcheck scripts/setup scripts/make-samples .ci/run
	eslint --format unix Web
	tsc --project Web
	tsc --project Web/worker
	$(TOOLS)/ruff check
	$(TOOLS)/ruff format --check
	$(TOOLS)/mypy

format:
	@scripts/setup lint
	swift format --in-place --recursive --parallel $(SWIFT_FILES)
	$(TOOLS)/ruff format

bench: build
	@scripts/setup bench
	$(TOOLS)/python -B Benchmarks/run.py $(SATCHEL) $(ONLY)

clean:
	rm -rf .build
