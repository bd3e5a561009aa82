# Parley has no cgo. Saying so everywhere also lets the binary, the linter and
# the tools share what Go has compiled.
export CGO_ENABLED := 0

.PHONY: build test lint test-go test-conformance test-web test-browser generate dist dev bench

build:
	go build -o bin/parley ./cmd/parley

test:
	@scripts/test.sh lint test-go test-conformance test-web test-browser

lint test-go test-conformance test-web test-browser:
	@scripts/test.sh $@

generate:
	@scripts/generate.sh

dist:
	@scripts/get.sh web
	cd web && npm run build

dev:
	@scripts/dev.sh

# make bench ARGS='-tests first,200 -targets relay,socket'
bench: build
	go run ./bench $(ARGS)
