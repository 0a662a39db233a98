"""Quests and helpers that several tests use."""

import json
import subprocess
import sysconfig
from pathlib import Path

import numpy as np

import gridquest

ROOT = Path(__file__).parents[2]
COMMAND = Path(sysconfig.get_path("scripts")) / "gridquest"
STEERED = [name for name in gridquest.bundled() if gridquest.load(name).has_player]

CELLAR = ROOT / "python/tests/quests/cellar.toml"
DUEL = ROOT / "python/tests/quests/duel.toml"

# One game in `sides` divides by zero in each turn.
FAULTY = """
format = 1
title = "Faulty"
params = { sides = 5000, other = 1 }
counters.n = 0
map.rows = "@."
creatures.hero.glyph = "@"
player.who = "hero"
actions = [{ name = "roll", do = "n = other / (random(1, sides) - 1)" }]
endings = [{ name = "done", result = "win", if = "turn > 3" }]
"""


def command(*words, stdin="", status=0):
    """Runs the command that came with the package."""
    arguments = [COMMAND, *map(str, words)]
    done = subprocess.run(arguments, input=stdin, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done.stderr if status else done.stdout


def json_lines(*words, stdin=""):
    return [json.loads(line) for line in command(*words, "--json", stdin=stdin).splitlines()]


def legal_action(rng, mask):
    return int(rng.choice(np.flatnonzero(mask))) if mask.any() else 0
