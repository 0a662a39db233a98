//! Sets the limits of a worker's memory.

/// As much as a native thread has, which the limits on a quest's nesting allow for.
const STACK_BYTES: usize = 8 << 20;
/// Past this an allocation fails, and only the worker ends. With no limit, the whole tab may.
const MEMORY_BYTES: usize = 1 << 30;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg=-zstack-size={STACK_BYTES}");
        println!("cargo::rustc-link-arg=--max-memory={MEMORY_BYTES}");
    }
}
