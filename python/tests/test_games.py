"""One game, a choice at a time."""

import copy
import pickle
import random

import pytest
from support import CELLAR, DUEL, FAULTY, STEERED, command, json_lines

import gridquest


def play_on(game, seed, choices=25):
    """The names of some random choices, and the line after each."""
    rng, names, lines = random.Random(seed), [], []
    while not game.is_over and len(names) < choices:
        names.append(rng.choice(game.actions))
        game.choose(names[-1])
        lines.append(game.to_dict())
    return names, lines


@pytest.mark.parametrize("quest", [*STEERED, CELLAR], ids=str)
def test_a_game_is_the_one_that_a_bot_plays(quest):
    game = gridquest.play(quest, seed=3)
    opening = game.to_dict()
    names, lines = play_on(game, 1)
    expected = json_lines("play", quest, "--seed", 3, stdin="\n".join([*names, ""]))
    assert [opening, *lines] == expected
    assert set(expected[-1]) <= set(vars(game.position))


@pytest.mark.parametrize(("quest", "player"), [("dragons-hollow", None), ("gold-rush", "random")])
def test_a_watched_game_is_the_one_that_simulate_counts(quest, player):
    game = gridquest.play(quest, seed=3, run=5, player=player)
    lines = [game.to_dict()]
    while not game.is_over:
        game.advance()
        lines.append(game.to_dict())
    flags = ["--player", player] if player else []
    assert lines == json_lines("play", quest, "--seed", 3, "--run", 5, *flags)
    for name, outcome in gridquest.simulate(quest, runs=50, seed=3, player=player).outcomes.items():
        if outcome.count:
            game = gridquest.play(quest, seed=3, run=outcome.example_run, player=player)
            assert game.finish().outcome == name


@pytest.mark.parametrize(
    ("quest", "options"),
    [
        *((quest, {}) for quest in STEERED),
        (CELLAR, {}),
        (DUEL, {"both_sides": True}),
        ("gold-rush", {"both_sides": True}),
        ("gold-rush", {"opponent": "search", "search_effort": 20_000}),
    ],
    ids=str,
)
def test_a_copy_goes_on_as_the_game_does(quest, options):
    game = gridquest.play(quest, seed=2, **options)
    play_on(game, 1, choices=3)
    twins = [game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    expected = repr(game), game.position, play_on(game, 2)
    for twin in twins:
        assert (repr(twin), twin.position, play_on(twin, 2)) == expected


def test_a_saved_game_opens_here_and_in_the_command(tmp_path):
    game, path = gridquest.play("dungeon", seed=2), tmp_path / "game.jsonl"
    play_on(game, 1, choices=5)
    game.save(path)
    assert json_lines("replay", path)[-1] == game.to_dict()
    assert play_on(gridquest.resume(path), 2) == play_on(game, 2)
    with pytest.raises(FileExistsError):
        game.save(path)
    game.save(path, overwrite=True)
    assert gridquest.resume(path).position.turn == game.position.turn


def test_the_commands_record_opens_here(tmp_path):
    path = tmp_path / "game.jsonl"
    command("play", "taxi", "--seed", 1, "--plain", "--save", path, stdin="north\nnorth\n")
    game = gridquest.resume(path)
    assert (game.position.turn, game.position.reward) == (3, -2)
    assert game.finish().outcome == "delivered"
    path.write_text("not a record")
    with pytest.raises(ValueError, match="cannot resume"):
        gridquest.resume(path)


def test_a_refused_action_costs_nothing():
    game = gridquest.play("middle-earth", seed=1)
    before = game.position
    with pytest.raises(ValueError, match="a mountain is in the way"):
        game.choose("north")
    assert game.position == before


def test_a_fault_stops_the_game_at_its_last_position():
    game = gridquest.play(gridquest.loads(FAULTY, {"sides": 1}), seed=1)
    before = game.position
    for step in game.advance, game.finish, lambda: game.choose("roll"):
        with pytest.raises(gridquest.FaultError, match="zero"):
            step()
        assert game.position == before


def test_both_sides_are_steered_in_turn():
    game, sides = gridquest.play("gold-rush", seed=1, both_sides=True), set()
    while not game.is_over:
        sides.add(game.position.side)
        game.advance()
    assert sides == {"player", "opponent"}
