"""Turn-based grid games of chance, from one small quest file.

Play them, measure their odds, solve them, and train on them:

>>> import gridquest
>>> round(gridquest.solve("frozen-lake").lower, 4)
0.8235
>>> gridquest.simulate("frozen-lake", runs=1000, seed=1).runs
1000

With Gymnasium installed, importing this package registers `gridquest/Quest-v0`. The environments
are in `gridquest.gym`, `gridquest.sb3` and `gridquest.aec`.
"""

from importlib.util import find_spec as _find_spec

from . import _native
from ._errors import Diagnostic, FaultError, Interrupted, QuestError, QuestWarning
from ._figures import Bin, Change, Difference, Estimate, Mean, Order, Outcome, Reading
from ._game import Creature, Game, Position, play, resume
from ._jobs import compare, plan, sensitivity, simulate, solve, sweep, tune
from ._quest import Quest, bundled, check, load, loads
from ._request import Options
from ._results import (
    Comparison,
    Effect,
    Odds,
    Plan,
    Point,
    Result,
    Sensitivity,
    Sweep,
    Tie,
    Trial,
    Tuning,
    Variant,
)
from ._solution import Bounds, Solution, SquareValue

__version__ = _native.VERSION

__all__ = [
    "Bin",
    "Bounds",
    "Change",
    "Comparison",
    "Creature",
    "Diagnostic",
    "Difference",
    "Effect",
    "Estimate",
    "FaultError",
    "Game",
    "Interrupted",
    "Mean",
    "Odds",
    "Options",
    "Order",
    "Outcome",
    "Plan",
    "Point",
    "Position",
    "Quest",
    "QuestError",
    "QuestWarning",
    "Reading",
    "Result",
    "Sensitivity",
    "Solution",
    "SquareValue",
    "Sweep",
    "Tie",
    "Trial",
    "Tuning",
    "Variant",
    "bundled",
    "check",
    "compare",
    "load",
    "loads",
    "plan",
    "play",
    "resume",
    "sensitivity",
    "simulate",
    "solve",
    "sweep",
    "tune",
]

if _find_spec("gymnasium"):
    import gymnasium as _gymnasium

    _gymnasium.register(
        "gridquest/Quest-v0",
        entry_point="gridquest.gym:QuestEnv",
        vector_entry_point="gridquest.gym:QuestVectorEnv",
    )
