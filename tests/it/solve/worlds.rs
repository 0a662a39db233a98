//! Textbook worlds, whose best returns other programs have worked out.

use gridquest::{Objective, Player, QuestFile, Scenario, Simulation, Solver, Stop};

use super::assert_pins;
use crate::support::load;

/// A bundled quest, or else one of the tests' own.
pub fn world(name: &str, settings: &[&str]) -> Scenario {
    let path = format!("{}/tests/it/worlds/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    let file = QuestFile::bundled(name).or_else(|_| QuestFile::read(path));
    Scenario::new(&load(&file.unwrap(), settings))
}

fn for_reward(scenario: Scenario, discount: f64) -> Solver {
    Solver::new(&scenario.with_discount(discount).unwrap()).objective(Objective::new("reward"))
}

#[test]
fn the_best_returns_with_and_without_a_discount() {
    for (name, settings, plain, discounted) in [
        ("frozen-lake", &[][..], 14.0 / 17.0, 0.542_025_932),
        ("cliff-walking", &[], -13.0, -12.247_897_700),
        (
            "cliff-walking",
            &["slippery=true"],
            -64.709_175_910,
            -46.352_672_182,
        ),
        ("taxi", &[], 7.93, 6.327_464_315),
        ("taxi", &["skid=0.2"], 3.954_574_517, 2.247_629_324),
        ("windy", &[], -15.0, -13.994_164_536),
        ("windy-gusts", &[], -10.964_609_053, -10.288_393_033),
        ("four-by-three", &[], 0.705_308_219, 0.659_853_585),
    ] {
        for (discount, answer) in [(1.0, plain), (0.99, discounted)] {
            let solver = for_reward(world(name, settings), discount);
            assert_pins(&solver.run().unwrap(), answer, 1e-9);
            assert_pins(&solver.policy().unwrap().1, answer, 1e-9);
        }
    }
}

#[test]
fn a_world_that_never_ends_has_a_value_only_with_a_discount_or_a_deadline() {
    for (start, answer) in [
        (["row=0", "col=0"], 21.977_485_287),
        (["row=0", "col=1"], 24.419_428_097),
        (["row=2", "col=2"], 17.801_763_083),
    ] {
        assert_pins(
            &for_reward(world("two-jumps", &start), 0.9).run().unwrap(),
            answer,
            1e-9,
        );
    }
    let solver = for_reward(world("two-jumps", &[]), 1.0);
    let endless = solver.run().unwrap();
    assert_eq!(
        (endless.lower, endless.stop),
        (f64::INFINITY, Some(Stop::Unbounded))
    );
    // One step east, and then 10 in every fifth turn.
    assert_pins(&solver.clone().within(12).run().unwrap(), 30.0, 0.0);
    let (policy, by_the_limit) = solver.policy().unwrap();
    assert_pins(&by_the_limit, 2000.0, 0.0);
    let mut game = gridquest::Game::new(&world("two-jumps", &[]), 1, 0);
    Player::Best(policy).finish(&mut game, &mut ()).unwrap();
    assert_eq!(game.reward(), 2000.0);
}

#[test]
fn pig_with_the_best_play_on_both_sides_or_against_the_script() {
    let pig = world("pig", &["goal=30", "hold_at=10"]);
    assert_pins(&Solver::new(&pig).run().unwrap(), 0.567_914_744, 1e-9);
    let unsolved = Player::Best(Solver::new(&pig).states(0).policy().unwrap().0);
    let mut shares = Vec::new();
    for opponent in [&unsolved, &Player::Script, &Player::Random] {
        let bounds = Solver::new(&pig).opponent(opponent).run().unwrap();
        let players = Solver::new(&pig)
            .solve_for(&unsolved.against(opponent))
            .unwrap();
        let win = Simulation::new(&pig, 1)
            .player(players)
            .runs(20_000)
            .run()
            .unwrap()
            .win;
        assert!(
            (win.share - bounds.lower).abs() < 2.0 * win.margin(),
            "{win:?} {bounds:?}"
        );
        shares.push(bounds.lower);
    }
    assert!(
        shares[0] + 0.03 < shares[1] && shares[1] + 0.03 < shares[2],
        "{shares:?}"
    );
}
