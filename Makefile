PREFIX  ?= /usr/local
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)

export CGO_ENABLED = 0
export VERSION
GOBUILD = go build -trimpath -ldflags '-s -w -X github.com/citekit/citekit/pkg/internal/version.stamped=$(VERSION)'

.PHONY: build demo test test-integration lint docs install dist clean

build: ## compile every command into bin/
	$(GOBUILD) -o bin/ ./cmd/...

demo: build ## research a real question in documents on this machine
	PATH="$(CURDIR)/bin:$$PATH" bash scripts/dev/demo.sh demo

test: ## unit, property and end-to-end tests
	go test ./...

test-integration: ## tests against real programs on loopback; .ci/run installs them
	go test -tags integration -count=1 -timeout 30m -run Integration ./...

lint:
	go vet -tags integration ./...
	golangci-lint run
	shellcheck -x -P scripts scripts/*.sh scripts/dev/*.sh .ci/run

docs: ## write the parts of the docs that come from declarations
	go run ./pkg/internal/dev/gendocs

install: build ## binaries, man pages and completions, under $(DESTDIR)$(PREFIX)
	mkdir -p "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 $(patsubst cmd/%,bin/%,$(wildcard cmd/*)) "$(DESTDIR)$(PREFIX)/bin"
	bash scripts/dev/share.sh bin "$(DESTDIR)$(PREFIX)/share"

dist: build ## an archive for each of $(PLATFORMS), under dist/
	bash scripts/dev/dist.sh $(GOBUILD)

clean:
	rm -rf bin dist demo
