QUEST ?= middle-earth
SECTIONS ?=
RELEASE = gridquest-$(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)

.PHONY: run test lint bench diagram dist

run:
	cargo run --release -- play $(QUEST)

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

# From the last commit, so that nothing untracked can get in.
dist:
	mkdir -p dist
	git archive --prefix=$(RELEASE)/ --output=dist/$(RELEASE).tar.gz HEAD
