"""The vector environment, beside Gymnasium's own loop over single ones."""

import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from support import CELLAR, FAULTY

import gridquest
from gridquest.gym import QuestVectorEnv

GAMES = 5


def make(quest, **options):
    return gymnasium.make_vec("gridquest/Quest-v0", GAMES, quest=quest, **options)


def assert_same_info(ours, theirs):
    """Gymnasium's loop gives each key only for some games, and ours may give it for more."""
    for key in (key for key in theirs if not key.startswith("_")):
        has_it = theirs[f"_{key}"]
        assert ours[f"_{key}"][has_it].all()
        if key == "final_info":
            assert_same_info(ours[key], theirs[key])
        else:
            assert [np.array(it).tolist() for it in ours[key][has_it]] == [
                np.array(it).tolist() for it in theirs[key][has_it]
            ]
    assert data_equivalence(ours.get("_final_obs"), theirs.get("_final_obs"))


def assert_same(ours, theirs):
    assert data_equivalence(ours[:-1], theirs[:-1], exact=True)
    assert_same_info(ours[-1], theirs[-1])


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    ("quest", "form"),
    [
        ("frozen-lake", "number"),
        ("door-key", "ahead"),
        ("gold-rush", "planes"),
        ("encounter", "vector"),
        (CELLAR, "window"),
    ],
    ids=str,
)
def test_a_batch_is_so_many_single_environments(quest, form, mode):
    options = {"observation": form, "max_turns": 7}
    ours = make(quest, autoreset_mode=mode, **options)
    loop = {"vectorization_mode": "sync", "vector_kwargs": {"autoreset_mode": mode}}
    theirs = make(quest, **loop, **options)
    assert (type(ours), ours.metadata["autoreset_mode"]) == (QuestVectorEnv, mode)
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    assert_same(ours.reset(seed=3), theirs.reset(seed=3))
    ours.action_space.seed(1)
    endings = 0
    for _ in range(80):
        actions = ours.action_space.sample()
        step = ours.step(actions)
        assert_same(step, theirs.step(actions))
        assert ours.action_masks().tolist() == step[4]["action_mask"].tolist()
        ended = step[2] | step[3]
        endings += ended.sum()
        if mode == AutoresetMode.DISABLED and ended.any():
            assert_same(*(it.reset(options={"reset_mask": ended}) for it in (ours, theirs)))
    assert endings >= GAMES
    seeds = [9, None, 2, None, 9]
    assert_same(ours.reset(seed=seeds), theirs.reset(seed=seeds))


def test_no_array_is_written_again():
    envs = make("taxi")
    envs.reset(seed=1)
    first = envs.step(np.zeros(GAMES, np.uint8))
    kept = pickle.loads(pickle.dumps(first))
    envs.step([4] * GAMES)
    assert data_equivalence(first, kept)


def test_gymnasiums_wrappers_count_the_episodes_of_the_games():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(make("taxi", max_turns=4))
    envs.reset(seed=1)
    for _ in range(4 + 1 + 4):
        *_, info = envs.step(np.arange(GAMES))
    positions = [envs.unwrapped.game(game).position for game in range(GAMES)]
    assert info["episode"]["r"].tolist() == [position.reward for position in positions]
    assert [(it.seed, it.run) for it in positions] == [(1 + game, 1) for game in range(GAMES)]


def test_a_pickle_goes_on_as_the_batch_does():
    envs, actions = make("frozen-lake", render_mode="ansi"), np.ones(GAMES, int)
    envs.reset()
    for _ in range(30):
        twin = pickle.loads(pickle.dumps(envs))
        assert data_equivalence(twin.step(actions), envs.step(actions))
        assert twin.render() == envs.render()
    assert len(envs.render()) == GAMES


def test_bad_input_is_refused_and_changes_nothing():
    envs = make("taxi")
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.reset(options={"reset_mask": np.arange(GAMES) < 2})
    envs.reset(seed=1)
    for call, words in [
        (lambda: envs.step([0] * 4), "give 5 whole numbers"),
        (lambda: envs.step([0.5] * 5), "give 5 whole numbers"),
        (lambda: envs.step([0, 0, 0, 0, 6]), "there is no action 6"),
        (lambda: envs.reset(seed=[1, 2]), "give 5 seeds"),
        (lambda: envs.reset(seed=[7, 7, 7, 7, -1]), "`seed`"),
        (lambda: envs.reset(options={"reset_mask": [0, 1]}), "`reset_mask`"),
        (lambda: envs.game(5), "`index`"),
        (lambda: QuestVectorEnv("taxi", 10**9), "`num_envs`"),
        (lambda: QuestVectorEnv("taxi", render_mode="human"), "`render_mode`"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()
    assert (envs.game(0).position.seed, envs.game(0).position.turn) == (1, 1)


def test_a_fault_in_one_game_is_raised():
    envs = make(gridquest.loads(FAULTY, {"sides": 1}))
    envs.reset(seed=10)
    with pytest.raises(gridquest.FaultError) as caught:
        envs.step([0] * GAMES)
    assert caught.value.seed == 10
