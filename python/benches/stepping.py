"""Steps a second on one core, beside other libraries, with random actions, resets and observations.

    pip install '.[gym]' minigrid envpool gymnax xminigrid
    pip install --upgrade gymnasium      # gymnax asks for an older one, but does not need it
    python python/benches/stepping.py [frozen-lake] [door-key]

Each library is timed in a process of its own, at several sizes of batch. It needs Linux.
"""

import importlib.util
import multiprocessing
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

import gymnasium
import numpy as np

BATCHES = (256, 1024, 4096)
# The steps of a batch between two readings of the clock.
STEPS = 50
LAPS, LAP_SECONDS = 8, 0.15

Work = Callable[[], int]
"""Takes some steps, and returns how many."""


def single(make: Callable[[], gymnasium.Env[Any, Any]], _: int) -> Work:
    env, rng = make(), np.random.default_rng(1)
    env.reset(seed=1)
    assert isinstance(env.action_space, gymnasium.spaces.Discrete)
    choices = env.action_space.n

    def work() -> int:
        for action in rng.integers(choices, size=1000).tolist():
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return 1000

    return work


def python_loop(envs: Any, choices: int, games: int) -> Work:
    rng = np.random.default_rng(1)

    def work() -> int:
        for actions in rng.integers(choices, size=(STEPS, games)):
            envs.step(actions)
        return STEPS * games

    return work


def gridquest_batch(quest: str, observation: str, games: int) -> Work:
    envs = gymnasium.make_vec(OURS, games, quest=quest, observation=observation)
    envs.reset(seed=1)
    return python_loop(envs, len(envs.unwrapped.action_names), games)  # type: ignore[attr-defined]


def envpool_batch(name: str, games: int) -> Work:
    import envpool

    envs = envpool.make_gymnasium(name, num_envs=games, num_threads=1, seed=1)
    envs.reset()
    return python_loop(envs, envs.action_space.n, games)


def compiled_loop(reset: Any, step: Any, choices: int, games: int) -> Work:
    """`step` takes a key, a game with its observation, and an action, and returns the next game."""
    import jax

    def advance(batch: Any, key: Any) -> tuple[Any, None]:
        for_actions, for_games = jax.random.split(key)
        actions = jax.random.randint(for_actions, (games,), 0, choices)
        return jax.vmap(step)(jax.random.split(for_games, games), batch, actions), None

    def loop(batch: Any, lap: int) -> Any:
        return jax.lax.scan(advance, batch, jax.random.split(jax.random.key(lap), STEPS))[0]

    compiled = jax.jit(loop)
    batch, lap = jax.jit(jax.vmap(reset))(jax.random.split(jax.random.key(0), games)), 0

    def work() -> int:
        nonlocal batch, lap
        lap += 1
        batch = jax.block_until_ready(compiled(batch, lap))
        return STEPS * games

    return work


def gymnax_lake(games: int) -> Work:
    import gymnax

    env, params = gymnax.make("FrozenLake-misc")

    def step(key: Any, game: Any, action: Any) -> Any:
        return env.step(key, game[1], action, params)[:2]

    return compiled_loop(lambda key: env.reset(key, params), step, env.num_actions, games)


def xminigrid_door_key(games: int) -> Work:
    import xminigrid
    from xminigrid.wrappers import GymAutoResetWrapper

    env, params = xminigrid.make("MiniGrid-DoorKey-8x8")
    assert (params.height, params.width, params.view_size) == (8, 8, 7)
    env = GymAutoResetWrapper(env)

    def step(_: Any, game: Any, action: Any) -> Any:
        return env.step(params, game, action)

    return compiled_loop(partial(env.reset, params), step, env.num_actions(params), games)


@dataclass
class Entrant:
    library: str
    start: Callable[[int], Work]
    batches: tuple[int, ...] = BATCHES


def alone(library: str, name: str, **keywords: Any) -> Entrant:
    return Entrant(library, partial(single, partial(gymnasium.make, name, **keywords)), (1,))


OURS = "gridquest:gridquest/Quest-v0"
WORLDS = {
    "frozen-lake": [
        alone("gymnasium", "FrozenLake-v1"),
        alone("gridquest", OURS, quest="frozen-lake", observation="number"),
        Entrant("envpool", partial(envpool_batch, "FrozenLake-v1")),
        Entrant("gymnax", gymnax_lake),
        Entrant("gridquest", partial(gridquest_batch, "frozen-lake", "number")),
    ],
    "door-key": [
        alone("minigrid", "minigrid:MiniGrid-DoorKey-8x8-v0"),
        alone("gridquest", OURS, quest="door-key", observation="ahead"),
        Entrant("envpool", partial(envpool_batch, "MiniGrid-DoorKey-8x8-v0")),
        Entrant("xminigrid", xminigrid_door_key),
        Entrant("gridquest", partial(gridquest_batch, "door-key", "ahead")),
    ],
}


def best_rate(work: Work) -> float:
    def lap() -> float:
        steps, start = 0, time.perf_counter()
        while (seconds := time.perf_counter() - start) < LAP_SECONDS:
            steps += work()
        return steps / seconds

    work()  # This may compile it.
    return max(lap() for _ in range(LAPS))


def rates(entrant: Entrant) -> dict[int, float]:
    return {games: best_rate(entrant.start(games)) for games in entrant.batches}


def race(entrants: list[Entrant]) -> None:
    ours: dict[int, float] = {}
    peers: dict[bool, float] = {}
    for entrant in entrants:
        if not importlib.util.find_spec(entrant.library):
            print(f"  {entrant.library} is not installed")
            continue
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            found = process.submit(rates, entrant).result()
        for games, rate in found.items():
            print(f"  {entrant.library:10} {games:5} at once {rate:12,.0f} steps a second")
            if entrant.library == "gridquest":
                ours[games] = rate
            else:
                peers[games > 1] = max(rate, peers.get(games > 1, 0))
    for games, rate in ours.items():
        if fastest := peers.get(games > 1):
            kind = "batch" if games > 1 else "single environment"
            print(f"  with {games} at once: {rate / fastest:.2f} times the fastest other {kind}")


if __name__ == "__main__":
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    for world in sys.argv[1:] or WORLDS:
        print(world)
        race(WORLDS[world])
