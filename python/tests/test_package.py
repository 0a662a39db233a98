"""The wheel's command, the extras, the examples and the manual."""

import doctest
import importlib.metadata
import re
import subprocess
import sys

import pytest
from support import COMMAND, ROOT, command

import gridquest


def python(*arguments, cwd):
    return subprocess.check_output([sys.executable, *arguments], text=True, cwd=cwd)


def test_the_command_is_the_program_itself():
    assert not COMMAND.read_bytes().startswith(b"#!")
    assert command("--version").split() == ["gridquest", gridquest.__version__]
    assert importlib.metadata.version("gridquest") == gridquest.__version__


@pytest.mark.parametrize(
    ("missing", "code", "extra"),
    [
        ("pandas", "gridquest.simulate('starter', runs=9).to_pandas()", "pandas"),
        ("gymnasium", "import gridquest.gym", "gym"),
        ("pettingzoo", "import gridquest.aec", "pettingzoo"),
        ("stable_baselines3", "import gridquest.sb3", "sb3"),
    ],
)
def test_a_missing_extra_is_named(missing, code, extra, tmp_path):
    script = f"import sys; sys.modules['{missing}'] = None; import gridquest\n"
    script += f"try: {code}\nexcept ImportError as error: print(error)"
    assert f"pip install 'gridquest[{extra}]'" in python("-c", script, cwd=tmp_path)


def test_q_learning_comes_within_two_percent_of_the_optimum(tmp_path):
    printed = python(ROOT / "python/examples/q_learning.py", cwd=tmp_path)
    learned, optimum = map(float, re.findall(r"-?\d+\.\d+", printed))
    assert optimum == 7.93
    assert learned == pytest.approx(optimum, rel=0.02)
    assert (tmp_path / "q_learning.png").read_bytes().startswith(b"\x89PNG")


def test_the_sweep_on_a_cluster_prints_one_machines_odds(tmp_path):
    printed = python(ROOT / "python/examples/cluster_sweep.py", cwd=tmp_path)
    swept = gridquest.sweep("skirmish", vary={"goblins": range(6, 13)}, runs=5000, seed=1)
    wins = [float(row.split()[1]) for row in printed.splitlines()[1:]]
    assert wins == [point.win.share for point in swept.points]


def test_the_manual_and_the_docstrings_are_right(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs/python.md").read_text(encoding="utf-8").replace("\n```", "\n\n```")
    manual = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for failed, attempted in runner.run(manual), doctest.testmod(gridquest):
        assert (failed, attempted > 0) == (0, True)
