"""Learns `taxi` by Q-learning, and draws the learning curve against the proved optimum.

python q_learning.py [PICTURE]      It needs gridquest[gym] and matplotlib.
"""

import sys
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete
from matplotlib.figure import Figure
from numpy.typing import NDArray

import gridquest
from gridquest.gym import QuestVectorEnv

GAMES, ROUNDS, STEPS_A_ROUND = 256, 12, 40
RATE, DISCOUNT, EXPLORATION = 0.5, 0.99, 0.1


def taxis(games: int) -> QuestVectorEnv:
    return QuestVectorEnv("taxi", games, observation="number", max_turns=200)


def mean_reward(values: NDArray[Any]) -> float:
    """What the greedy policy earns, in one episode of each of many games."""
    envs = taxis(4096)
    states, _ = envs.reset(seed=1_000_000)
    totals, is_playing = np.zeros(envs.num_envs), np.ones(envs.num_envs, bool)
    while is_playing.any():
        states, rewards, terminated, truncated, _ = envs.step(values[states].argmax(axis=1))
        totals += rewards * is_playing
        is_playing &= ~(terminated | truncated)
    return float(totals.mean())


def learn() -> list[float]:
    envs, rng = taxis(GAMES), np.random.default_rng(1)
    assert isinstance(envs.single_observation_space, Discrete)
    positions, actions = envs.single_observation_space.n, len(envs.action_names)
    values, curve = np.zeros((positions, actions)), []
    states, _ = envs.reset(seed=1)
    has_ended = np.zeros(GAMES, bool)
    for _ in range(ROUNDS):
        for _ in range(STEPS_A_ROUND):
            greedy, random = values[states].argmax(axis=1), rng.integers(actions, size=GAMES)
            chosen = np.where(rng.random(GAMES) < EXPLORATION, random, greedy)
            following, rewards, terminated, truncated, _ = envs.step(chosen)
            targets = rewards + DISCOUNT * values[following].max(axis=1) * ~terminated
            # The step after an ending only resets its game, and teaches nothing.
            taken = states[~has_ended], chosen[~has_ended]
            values[taken] += RATE * (targets[~has_ended] - values[taken])
            states, has_ended = following, terminated | truncated
        curve.append(mean_reward(values))
    return curve


def main(picture: str = "q_learning.png") -> None:
    optimum = gridquest.solve("taxi", objective="reward").lower
    assert optimum is not None
    curve = learn()
    print(f"learned {curve[-1]:.2f}, and the best possible is {optimum:.2f}")

    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.plot(np.arange(1, ROUNDS + 1) * STEPS_A_ROUND * GAMES, curve, label="Q-learning")
    axes.axhline(optimum, color="black", linestyle="--", label=f"Proved optimum: {optimum:.2f}")
    axes.set(title="Taxi", xlabel="Steps of training", ylabel="Mean reward of an episode")
    axes.legend()
    figure.savefig(picture)


if __name__ == "__main__":
    main(*sys.argv[1:])
