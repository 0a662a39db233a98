"""The textbook worlds, as a learner meets them, against Gymnasium's own transition tables."""

import collections
import math

import gymnasium
import numpy as np
import pytest

from gridquest.gym import QuestVectorEnv

GAMES = 1024
# Of a state, an action, the next state, a reward from -100 up, and whether the game ends.
SIZES = (500, 6, 500, 200, 2)
STANDS = [(0, 0), (0, 4), (4, 0), (4, 3)]
LAKE = ["west", "south", "east", "north"]
CLIFF = ["north", "east", "south", "west"]
TAXI = ["south", "north", "east", "west", "pick up", "drop off"]


def square(width):
    return lambda columns: width * columns["row"] + columns["col"]


def taxi_state(columns):
    def stand(who):
        row, col = columns[f"{who}.row"], columns[f"{who}.col"]
        return sum(place * ((row == r) & (col == c)) for place, (r, c) in enumerate(STANDS))

    passenger = np.where(columns["aboard"], 4, stand("passenger"))
    taxi = 5 * columns["taxi.row"] + columns["taxi.col"]
    return (5 * taxi + passenger) * 4 + stand("destination")


def table_of(theirs):
    """The chance of each result of each action, in the states that a game can reach."""
    table, seen = {}, set(np.flatnonzero(theirs.initial_state_distrib).tolist())
    waiting = list(seen)
    while waiting:
        state = waiting.pop()
        for action, results in theirs.P[state].items():
            chances = table[state, action] = collections.Counter()
            for chance, following, reward, ends in (it for it in results if it[0] > 0):
                chances[int(following), int(reward), bool(ends)] += chance
                if not ends and following not in seen:
                    seen.add(following)
                    waiting.append(int(following))
    return table


def walk(envs, names, state_of, steps):
    """Counts the results of random actions in each state, and notes the states at the start."""

    def states(observations):
        columns = dict(zip(envs.feature_names, observations.T.astype(np.int64), strict=True))
        return state_of(columns | {name.split(".")[-1]: it for name, it in columns.items()})

    numbers = np.array([envs.action_names.index(name) for name in names])
    rng, rows = np.random.default_rng(1), []
    now, has_ended = states(envs.reset(seed=1)[0]), np.zeros(GAMES, bool)
    starts = set(now.tolist())
    for _ in range(steps):
        chosen = rng.integers(len(names), size=GAMES)
        observations, rewards, terminated, truncated, _ = envs.step(numbers[chosen])
        following = states(observations)
        assert (rewards % 1 == 0).all()
        columns = now, chosen, following, rewards.astype(int) + 100, terminated
        rows.append(np.ravel_multi_index(columns, SIZES)[~has_ended])
        starts.update(following[has_ended].tolist())
        now, has_ended = following, terminated | truncated
    counts = collections.defaultdict(dict)
    keys, times = np.unique(np.concatenate(rows), return_counts=True)
    for state, action, to, reward, ends, count in zip(
        *np.unravel_index(keys, SIZES), times, strict=True
    ):
        counts[state, action][to, reward - 100, bool(ends)] = count
    return counts, starts


@pytest.mark.parametrize(
    ("quest", "settings", "name", "keywords", "names", "state_of"),
    [
        ("frozen-lake", {}, "FrozenLake-v1", {}, LAKE, square(4)),
        ("cliff-walking", {}, "CliffWalking-v1", {}, CLIFF, square(12)),
        ("cliff-walking", {"slippery": True}, "CliffWalkingSlippery-v1", {}, CLIFF, square(12)),
        ("taxi", {}, "Taxi-v4", {}, TAXI, taxi_state),
        ("taxi", {"skid": 0.2}, "Taxi-v4", {"is_rainy": True}, TAXI, taxi_state),
    ],
)
def test_every_state_has_gymnasiums_transitions(quest, settings, name, keywords, names, state_of):
    theirs = gymnasium.make(name, **keywords).unwrapped
    table = table_of(theirs)
    envs = QuestVectorEnv(quest, GAMES, settings=settings, max_turns=200)
    counts, starts = walk(envs, names, state_of, steps=1500)
    assert starts == set(np.flatnonzero(theirs.initial_state_distrib))
    assert counts.keys() == table.keys()
    for key, chances in table.items():
        assert counts[key].keys() == chances.keys(), key
        tries = sum(counts[key].values())
        for result, chance in chances.items():
            spread = math.sqrt(max(0, tries * chance * (1 - chance)))
            assert abs(counts[key][result] - tries * chance) <= 5 * spread + 1e-6, (key, result)
