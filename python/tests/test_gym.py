"""The single environment."""

import copy
import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from support import CELLAR, FAULTY, STEERED, json_lines, legal_action

import gridquest

FORMS = ["vector", "planes", "window", "ahead"]
QUESTS = [*STEERED, CELLAR]


def make(quest, **options):
    return gymnasium.make("gridquest/Quest-v0", quest=quest, **options).unwrapped


def play(env, seed, steps=60):
    """What each of some random, legal steps returns, up to the end of the episode."""
    rng, results = np.random.default_rng(seed), []
    while len(results) < steps and not (results and any(results[-1][2:4])):
        results.append(env.step(legal_action(rng, env.action_masks())))
    return results


@pytest.mark.parametrize(
    ("quest", "form"),
    [
        *((quest, form) for quest in QUESTS for form in FORMS),
        *((quest, "number") for quest in ("frozen-lake", "taxi", "cliff-walking")),
    ],
    ids=str,
)
def test_gymnasiums_checks_pass_and_observations_keep_their_bounds(quest, form):
    env = make(quest, observation=form, max_turns=15)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env, skip_render_check=form != "vector")
    env.reset(seed=1)
    results = play(env, 1, steps=1000)
    assert all(observation in env.observation_space for observation, *_ in results)
    assert any(results[-1][2:4])


def test_the_names_and_the_forms():
    assert make("frozen-lake").action_names == ["north", "east", "south", "west"]
    assert make("frozen-lake").feature_names == ["skater.row", "skater.col"]
    assert make("frozen-lake", observation="number").observation_space.n == 16
    planes, _ = (env := make("frozen-lake", observation="planes")).reset(seed=1)
    assert planes.dtype == np.int8
    holes = np.argwhere(planes[env.feature_names.index("hole")])
    assert holes.tolist() == [[1, 1], [1, 3], [2, 3], [3, 0]]
    assert make("frozen-lake", observation="window", size=3).observation_space.shape == (6, 3, 3)


def test_numbers_too_large_for_a_byte_are_kept():
    env = make("door-key", observation="ahead")
    env.reset(seed=1)
    for _ in range(300):
        observation, *_ = env.step(0)
    assert observation[env.feature_names.index("turn"), 0, 0] == 301


def test_a_masked_action_is_replaced_by_the_first_on_offer():
    env = make("middle-earth")
    _, info = env.reset(seed=1)
    mask, twin = info["action_mask"], copy.deepcopy(env)
    assert mask.dtype == np.int8
    assert mask.tolist() == env.action_masks().tolist()
    assert [env.action_names[n] for n in np.flatnonzero(mask)] == env.game().actions
    *masked, info = env.step(env.action_names.index("north"))
    *legal, legal_info = twin.step(mask.argmax())
    assert data_equivalence(masked, legal)
    assert (info["replaced"], legal_info["replaced"]) == (True, False)


def test_the_turn_limit_truncates():
    env = make("cliff-walking", max_turns=3)
    env.reset(seed=1)
    ends = [env.step(0)[1:4] for _ in range(3)]
    assert ends == [(-1, False, False), (-1, False, False), (-1, False, True)]


def test_seeds_follow_gymnasiums_rules():
    def game_after(env, **keywords):
        env.reset(**keywords)
        return env.game().position.seed, env.game().position.run

    env = make("taxi")
    assert [game_after(env, seed=5), game_after(env), game_after(env)] == [(5, 0), (5, 1), (5, 2)]
    assert game_after(env, options={"run": 9}) == (5, 9)
    assert game_after(env, seed=5) == (5, 0)
    assert game_after(make("taxi")) != game_after(make("taxi"))
    twin = make("taxi")
    env.np_random, twin.np_random = np.random.default_rng(1), np.random.default_rng(1)
    assert game_after(env) == game_after(twin)


@pytest.mark.parametrize(
    ("quest", "options"),
    [
        *((quest, {}) for quest in QUESTS),
        ("gold-rush", {"opponent": "random"}),
        ("gold-rush", {"side": "opponent", "player": "search", "search_effort": 20_000}),
    ],
    ids=str,
)
def test_an_episode_is_replayed_by_the_command(quest, options, tmp_path):
    env = make(quest, render_mode="ansi", **options)
    env.reset(seed=4)
    env.reset()
    results = play(env, 1)
    env.game().save(tmp_path / "episode.jsonl")
    lines = json_lines("replay", tmp_path / "episode.jsonl")
    assert len(lines) == len(results) + 1
    assert (lines[-1]["seed"], lines[-1]["run"]) == (4, 1)
    assert (lines[-1]["outcome"] is not None) == any(results[-1][2:4])
    if "sight" not in env.game().to_dict():
        assert repr(env.game()).startswith(env.render().rstrip())


def test_the_second_side_is_paid_the_opposite():
    env = make("gold-rush", side="opponent")
    env.reset(seed=1)
    reward = sum(result[1] for result in play(env, 1, steps=10**4))
    assert (reward, env.game().position.winner) == (-1, "player")


@pytest.mark.parametrize("form", FORMS)
def test_what_is_out_of_sight_is_neither_observed_nor_drawn(form):
    def first_look(rows, mode):
        text = FAULTY.replace('"@."', f'"{rows}"').replace(
            "player.who", "player.sight = 2\nplayer.who"
        )
        quest = gridquest.loads(text + 'creatures.rat = { glyph = "r", turn.wander = "any" }')
        env = make(
            quest, observation=form, render_mode=mode, **({} if form != "window" else {"size": 13})
        )
        return env.reset(seed=1)[0].tolist(), np.array(env.render()).tolist()

    for mode in "ansi", "rgb_array":
        far, further = first_look("@....r.", mode), first_look("@.....r", mode)
        near = first_look("@r.....", mode)
        assert far == further
        assert (near[0] != far[0], near[1] != far[1]) == (True, True)


def test_a_picture_shows_the_player_move():
    env = make("cliff-walking", render_mode="rgb_array")
    env.reset(seed=1)
    before = env.render()
    env.step(0)
    assert (before.shape, before.dtype) == ((4 * 32, 12 * 32, 3), np.uint8)
    changed = (before != env.render()).reshape(4, 32, 12, 32, 3).any(axis=(1, 3, 4))
    assert np.argwhere(changed).tolist() == [[2, 0], [3, 0]]


def test_a_copy_goes_on_as_the_environment_does():
    env = make("gold-rush", observation="planes")
    env.reset(seed=1)
    play(env, 1, steps=9)
    twins = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    expected = play(env, 2), env.reset()
    assert all(data_equivalence((play(twin, 2), twin.reset()), expected) for twin in twins)


def test_a_fault_is_raised_with_its_run():
    env = make(gridquest.loads(FAULTY, {"sides": 1}))
    env.reset(seed=3)
    with pytest.raises(gridquest.FaultError, match="zero") as caught:
        env.step(0)
    assert (caught.value.seed, caught.value.run, env.game().actions) == (3, 0, ["roll"])
    assert env.reset()[1]["action_mask"].tolist() == [1]


@pytest.mark.parametrize(
    ("quest", "options", "words"),
    [
        ("dragons-hollow", {}, "no player"),
        ("taxi", {"observation": "pixels"}, "the choices are: vector"),
        ("maze-chase", {"observation": "number"}, "cannot be numbered"),
        ("taxi", {"observation": "window", "size": 4}, "must be odd"),
        ("taxi", {"observation": "window", "size": 8191}, "too many numbers"),
        ("taxi", {"size": 3}, "`size` goes with"),
        ("taxi", {"side": "opponent"}, "no opponent"),
        ("taxi", {"player": "script"}, "the learner steers the player"),
        ("taxi", {"discount": 0.9}, "no keyword `discount`"),
    ],
)
def test_an_environment_that_cannot_be_made_says_why(quest, options, words):
    with pytest.raises((ValueError, TypeError), match=words):
        make(quest, **options)


def test_a_bad_step_is_refused():
    env = make("taxi")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset(seed=1)
    for action in -1, 6:
        with pytest.raises(ValueError, match="numbered from 0 to 5"):
            env.step(action)
    assert env.game().position.turn == 1
