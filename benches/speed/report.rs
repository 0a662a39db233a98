//! The lines that the benchmark prints.

/// "No more than" is judged with this much room for the noise of timing.
pub const NOISE: f64 = 1.1;

/// What a figure should be.
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

pub fn figure(label: &str, value: f64, unit: &str) {
    println!("{}", columns(label, value, unit).trim_end());
}

/// A figure beside its target. A miss is no error, since a busy machine can cause one.
pub fn judged(label: &str, value: f64, unit: &str, target: Target) {
    let (relation, bound, is_met) = match target {
        Target::AtLeast(bound) => ("at least", bound, value >= bound),
        Target::AtMost(bound) => ("at most", bound, value <= bound),
    };
    let verdict = if is_met { "met" } else { "MISSED" };
    let columns = columns(label, value, unit);
    println!("{columns} target {relation} {bound:.1}: {verdict}");
}

pub fn note(text: &str) {
    println!("  {text}");
}

fn columns(label: &str, value: f64, unit: &str) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("  {label:<36} {value:>9.decimals$} {unit:<16}")
}
