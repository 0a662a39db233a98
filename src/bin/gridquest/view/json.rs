//! Games and odds as JSON. Programs depend on these fields: add to them, and change none.

use gridquest::{Difference, Estimate, Event, Fault, Game, Identity, Mean, Order, Square, Stat};
use serde_json::{Map, Value, json};

use super::odds::{Report, verdict_word};

pub fn odds(report: &Report<'_>) -> Value {
    let Report { setup, odds } = report;
    let scenario = setup.scenario;
    let outcomes = odds.outcomes.iter().map(|outcome| {
        let mut object = estimate(&outcome.estimate);
        object["result"] = verdict_word(outcome.verdict).into();
        if let Some(run) = outcome.example_run {
            object["example_run"] = run.into();
        }
        (outcome.name.clone(), object)
    });
    let measures = odds
        .measures
        .iter()
        .map(|m| (m.name.clone(), mean(&m.value)));
    let settings = setup
        .settings
        .iter()
        .map(|s| (s.name().into(), setting_value(s.value_in(scenario.quest()))));
    json!({
        "title": scenario.quest().title(),
        "seed": setup.seed,
        "runs": odds.runs,
        "partial": odds.partial,
        "player": setup.player.map(ToString::to_string),
        "max_turns": scenario.max_turns(),
        "settings": Map::from_iter(settings),
        "orders": orders(&scenario.orders()),
        "win": estimate(&odds.win),
        "outcomes": Map::from_iter(outcomes),
        "turns": mean(&odds.turns),
        "measures": Map::from_iter(measures),
    })
}

/// A number where the setting is a plain one, or else its text.
pub fn setting_value(text: &str) -> Value {
    text.parse().map_or_else(|_| text.into(), Value::Number)
}

pub fn estimate(estimate: &Estimate) -> Value {
    json!({
        "count": estimate.count,
        "share": estimate.share,
        "low": estimate.low,
        "high": estimate.high,
    })
}

pub fn difference(difference: &Difference) -> Value {
    json!({
        "gained": difference.gained,
        "lost": difference.lost,
        "share": difference.share,
        "low": difference.low,
        "high": difference.high,
    })
}

pub fn orders(orders: &[Order]) -> Value {
    let order = |order: &Order| {
        let Square { row, col } = order.square;
        json!({ "turn": order.turn, "row": row, "col": col, "kind": order.kind })
    };
    orders.iter().map(order).collect()
}

pub fn mean(value: &Mean) -> Value {
    json!({
        "mean": value.mean,
        "low": value.low,
        "high": value.high,
        "min": value.min,
        "max": value.max,
    })
}

/// One line of `play --json`.
pub fn position(game: &Game, events: Vec<Value>) -> Result<Value, Fault> {
    let creatures = game.creatures().into_iter().map(|creature| {
        json!({
            "id": id(creature.identity),
            "kind": creature.identity.kind(),
            "row": creature.square.row,
            "col": creature.square.col,
            "stats": values(&creature.stats),
        })
    });
    let mut line = json!({
        "turn": game.turn(),
        "creatures": Value::from_iter(creatures),
        "counters": values(&game.counters()),
        "board": Value::from_iter(game.board().rows().map(String::from_iter)),
        "origin": square(game.scenario().quest().origin()),
        "events": events,
        "chooser": game.chooser().map(id),
        "actions": Value::from_iter(game.actions()?.into_iter().map(|action| action.name)),
        "outcome": game.ending().map(|ending| ending.name),
        "seed": game.seed(),
        "run": game.run(),
    });
    if let Some(ending) = game.ending() {
        line["result"] = verdict_word(ending.verdict).into();
        line["message"] = game.epilogue().into();
    }
    Ok(line)
}

fn values(stats: &[Stat<'_>]) -> Value {
    stats.iter().map(|stat| (stat.name, stat.value)).collect()
}

fn id(who: Identity<'_>) -> String {
    who.to_string()
}

fn square(Square { row, col }: Square) -> Value {
    json!({ "row": row, "col": col })
}

pub fn event(event: Event<'_>) -> Option<Value> {
    Some(match event {
        Event::TurnBegan { turn, .. } => json!({ "type": "turn", "turn": turn }),
        Event::Appeared { who, at, .. } => {
            json!({ "type": "appeared", "who": id(who), "at": square(at) })
        }
        Event::Chose { who, action, .. } => {
            json!({ "type": "chose", "who": id(who), "action": action })
        }
        Event::Moved { who, from, to, .. } => {
            json!({ "type": "moved", "who": id(who), "from": square(from), "to": square(to) })
        }
        Event::Struck {
            who,
            by,
            damage,
            health,
            ..
        } => json!({
            "type": "struck", "who": id(who), "by": by.map(id), "damage": damage, "health": health,
        }),
        Event::Changed {
            who,
            name,
            from,
            to,
            ..
        } => {
            json!({ "type": "changed", "who": who.map(id), "name": name, "from": from, "to": to })
        }
        Event::Died { who, by, at, .. } => {
            json!({ "type": "died", "who": id(who), "by": by.map(id), "at": square(at) })
        }
        Event::Left { who, at, .. } => json!({ "type": "left", "who": id(who), "at": square(at) }),
        Event::TerrainChanged { at, into, .. } => {
            json!({ "type": "terrain", "at": square(at), "into": into })
        }
        Event::Said { text, .. } => json!({ "type": "said", "text": text }),
        Event::Rolled { who, roll, .. } => {
            json!({ "type": "rolled", "who": who.map(id), "text": roll.to_string() })
        }
        Event::Ended { ending, .. } => json!({ "type": "ended", "outcome": ending.name }),
        _ => return None,
    })
}
