//! Reads the values of flags, and says what is wanted when one is bad.

use std::num::NonZero;
use std::str::FromStr;
use std::time::Duration;

use gridquest::{Order, Request, Setting, Simulation, Square};

use crate::stderr::tell;

const MOST_THREADS: usize = 1024;
pub const MOST_RUNS: u64 = Simulation::MOST_RUNS;
pub const MOST_TURNS: u32 = Request::MOST_TURNS;
const TIGHTEST_MARGIN: f64 = Simulation::TIGHTEST_MARGIN;

pub fn setting(text: &str) -> Result<Setting, String> {
    let setting = Setting::from_str(text).map_err(|e| e.diagnostics()[0].message().to_owned())?;
    let (name, value) = (setting.name(), setting.value());
    if let Some(amount) = value
        .strip_prefix('+')
        .filter(|rest| !rest.starts_with('='))
    {
        tell(format_args!(
            "note: {setting} sets {name} to {amount}; to add {amount}, write {name}+={amount}"
        ));
    }
    Ok(setting)
}

pub fn order(text: &str) -> Result<Order, String> {
    let parts: Vec<&str> = text.split(',').map(str::trim).collect();
    if let [turn, row, col, ref kind @ ..] = parts[..]
        && let (Ok(turn), Ok(row), Ok(col)) = (turn.parse(), row.parse(), col.parse())
        && kind.len() <= 1
    {
        let order = Order::new(turn, Square::new(row, col));
        return Ok(kind.iter().fold(order, |order, kind| order.of_kind(kind)));
    }
    Err("an order is TURN,ROW,COL in whole numbers from 0 up, such as 2,0,8".into())
}

/// Reads a whole number, which may have `_` between its digits.
pub fn whole<T>(least: T, most: T) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: Copy + FromStr + PartialOrd + std::fmt::Display,
{
    move |text| {
        let number = text.replace('_', "").parse().ok();
        let allowed = number.filter(|number| (least..=most).contains(number));
        allowed
            .ok_or_else(|| format!("give a whole number from {least} to {most}, in plain digits"))
    }
}

pub fn decimal(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let allowed = text
            .parse()
            .ok()
            .filter(|number| (least..=most).contains(number));
        allowed.ok_or_else(|| format!("give a number from {least} to {most}"))
    }
}

pub fn threads(text: &str) -> Result<NonZero<usize>, String> {
    whole(1, MOST_THREADS)(text).map(|count| NonZero::new(count).unwrap_or(NonZero::<usize>::MIN))
}

pub fn margin(text: &str) -> Result<f64, String> {
    let margin = match text.strip_suffix('%') {
        Some(percent) => percent.trim().parse().map(|percent: f64| percent / 100.0),
        None => text.parse(),
    };
    match margin {
        Ok(margin @ TIGHTEST_MARGIN..=0.5) => Ok(margin),
        _ => Err(format!(
            "give a share from {TIGHTEST_MARGIN} to 0.5, such as 0.001 or 0.1%"
        )),
    }
}

pub fn pace(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds @ 0.0..=60.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give seconds from 0 to 60".into()),
    }
}
