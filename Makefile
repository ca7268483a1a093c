# A thin layer over CMake. Extra CMake settings go in CMAKE_ARGS.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
MAKEFLAGS += --no-print-directory

CONFIGURE = cmake -S . -B "$(BUILD)" --log-level=WARNING $(CMAKE_ARGS)
COMPILE = env MAKEFLAGS=--no-print-directory cmake --build "$(BUILD)" --parallel $(JOBS)
CTEST = ctest --test-dir "$(BUILD)" --parallel $(JOBS) --output-on-failure

.PHONY: all install package demo studio test test-slow bench lint clean
.NOTPARALLEL:

all:
	@scripts/packages.sh build
	@$(CONFIGURE)
	@$(COMPILE)

install: all
	cmake --install "$(BUILD)" $(if $(PREFIX),--prefix "$(PREFIX)")

package: all
	@scripts/packages.sh package
	cd "$(BUILD)" && cpack

demo: all
	@watch=; if [ -t 1 ]; then watch=--watch; fi; "$(BUILD)/grue" run examples/heist/heist.yaml $$watch

studio: all
	@"$(BUILD)/grue" studio $(foreach name,heist gauntlet field ambush arcade,examples/$(name)/$(name).yaml)

test test-slow:
	@scripts/packages.sh build test
	@$(CONFIGURE) -DGRUE_TESTS=ON
	@$(COMPILE)
	$(CTEST) $(if $(filter test,$@),--no-tests=error --label-exclude,--label-regex) '^slow$$'

bench:
	@scripts/packages.sh build test bench
	@$(CONFIGURE) -DGRUE_TESTS=ON
	@$(COMPILE) --target grue_bench
	"$(BUILD)/grue_bench" $(ARGS)

# Some sources include generated files, so clang-tidy needs a finished build.
lint:
	@scripts/packages.sh build test bench lint
	@$(CONFIGURE) -DGRUE_TESTS=ON
	@$(COMPILE)
	scripts/lint.sh "$(BUILD)" $(JOBS)

clean:
	rm -rf "$(BUILD)" "$(BUILD)-sanitize"
