# Each target does its own set-up; docs/install.md says what that fetches and where it is kept.

SHELL := bash
.NOTPARALLEL:
.PHONY: run build test test-go test-window lint compile-windows bench install uninstall dist dist-check
.PHONY: frontend system system-test clean

export MAX_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/max
export PATH := $(MAX_CACHE)/bin:$(PATH)
# Each Go finds its own files, and make may use another Go than the one that GOROOT names.
unexport GOROOT

TAGS := desktop,production,webkit2_41
BENCH ?= .
PACKAGES ?= ./...
SPECS ?=
PLATFORMS ?= linux windows
PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
# Property tests draw the same cases on every run. RAPID_SEED=0 draws new ones.
export RAPID_SEED ?= 1

# Without a chat model MAX still hears, speaks and runs its skills, so a failed set-up does not keep the window shut.
run: build
	@build/bin/max setup --basic || echo "Set-up did not finish. MAX opens anyway and says what is missing." >&2
	build/bin/max-supervisor

build: frontend
	@build/bundle.sh
	go build -tags $(TAGS) -ldflags '-s -w' -o build/bin/max .
	CGO_ENABLED=0 go build -ldflags '-s -w' -o build/bin/max-supervisor ./supervisor

test: test-go test-window

test-go: system-test build
	@build/tool.sh gotestsum && build/tool.sh mediawiki && build/tool.sh mcp-server-filesystem
	build/test.sh $(TAGS) $(PACKAGES)

test-window: system-test build
	@build/tool.sh mcp-server-filesystem
	build/test-window.sh $(SPECS)

lint: frontend
	@build/tool.sh golangci-lint
	golangci-lint run ./...
	cd frontend && npm run lint && npm run typecheck

compile-windows: system
	@build/windows/compile.sh

bench: system-test build
	@build/tool.sh uv && build/tool.sh mcp-server-filesystem
	go test -tags $(TAGS) -run '^$$' -bench "$(BENCH)" -benchtime=1x -p 1 -timeout 0 $(PACKAGES)

install: build
	GOFLAGS=-tags=$(TAGS) build/linux/install.sh add "$(PREFIX)"

uninstall:
	build/linux/install.sh remove "$(PREFIX)"

dist: build
	@build/system.sh dist
	GOFLAGS=-tags=$(TAGS) build/dist.sh $(PLATFORMS)

dist-check:
	@build/system.sh wine
	build/windows/check.sh

frontend: system
	@build/frontend.sh

system:
	@build/system.sh build
	@build/toolchains.sh

system-test:
	@build/system.sh test

clean:
	rm -rf build/bin/max build/bin/max-supervisor build/dist frontend/node_modules
