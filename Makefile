QUEST ?= middle-earth
SECTIONS ?=
RELEASE = gridquest-$(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)

.PHONY: build run test lint bench diagram dist clean

build:
	cargo build --release --locked

run:
	cargo run --release --locked -- play $(QUEST)

test:
	cargo test

lint:
	cargo fmt --check
	cargo clippy --all-targets -- -D warnings

# If the peer cannot be built, the benchmark says so and goes on without it.
bench:
	-cargo build --release --locked --examples --manifest-path benches/peer/Cargo.toml --target-dir target/peer
	cargo bench --no-default-features --bench speed -- $(SECTIONS)

diagram:
	dot -Tpdf docs/classes.dot -o docs/classes.pdf

# From the last commit, so that nothing untracked can get in, and without the hidden files and the
# fuzz targets, which only a checkout needs.
dist:
	mkdir -p dist
	git archive --prefix=$(RELEASE)/ --output=dist/$(RELEASE).tar.gz 'HEAD^{tree}' \
		':(exclude,glob)**/.*' ':(exclude,glob)**/.*/**' ':(exclude)fuzz'

clean:
	cargo clean
	rm -rf dist
