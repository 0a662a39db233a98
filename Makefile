QUEST ?= middle-earth
SECTIONS ?=
RELEASE = gridquest-$(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)

.PHONY: build run playground test lint bench diagram dist clean

build:
	cargo build --release --locked

run:
	cargo run --release --locked -- play $(QUEST)

playground:
	web/build

test:
	cargo test

lint:
	cargo fmt --check
	cargo clippy --all-targets -- -D warnings

# If the peer cannot be built, the benchmark says so and goes on without it.
bench:
	-cargo build --release --locked --examples --manifest-path benches/peer/Cargo.toml --target-dir target/peer
	cargo bench --no-default-features --bench speed -- $(SECTIONS)

# Each file is one page. A drawing larger than A4 is shrunk to fit, and its text with it.
diagram:
	rm -rf target/diagram
	mkdir -p target/diagram
	for page in docs/classes/*.dot; do \
		dot -Tpdf -Gmargin=0.35 -Gnodesep=0.25 -Granksep=0.5 \
			-Glabelloc=t -Gfontname=Arial -Gfontsize=16 \
			-Nshape=plain -Nfillcolor=gray90 -Nheight=0.3 \
			-Nfontname=Arial -Nfontsize=9 -Efontname=Arial -Efontsize=9 \
			-Earrowhead=vee -Earrowsize=0.8 -Elabeldistance=1.9 -Elabelangle=28 \
			$$page -o target/diagram/$$(basename $$page .dot).pdf || exit; \
	done
	pdfunite target/diagram/*.pdf target/diagram/joined
	pdftocairo -pdf -paper A4 target/diagram/joined docs/classes.pdf

# From the last commit, so that nothing untracked can get in, and without the hidden files and the
# fuzz targets, which only a checkout needs.
dist:
	mkdir -p dist
	git archive --prefix=$(RELEASE)/ --output=dist/$(RELEASE).tar.gz 'HEAD^{tree}' \
		':(exclude,glob)**/.*' ':(exclude,glob)**/.*/**' ':(exclude)fuzz'

clean:
	cargo clean
	rm -rf dist
