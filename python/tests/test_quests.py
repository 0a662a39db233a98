"""Loading, checking, and the values that a user gives."""

import copy
import itertools
import pickle
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from support import FAULTY, ROOT, command

import gridquest

SLIP = FAULTY.replace('who = "hero"', 'who = "heor"')


def test_a_quest_describes_itself():
    quest = gridquest.load("starter", {"hero.health": 12})
    assert (quest.title, quest.has_player, quest.has_opponent) == ("The Troll's Gold", True, False)
    assert quest.settings == {"troll_damage": "1d6", "hero.health": "12"}
    assert "outcomes.rich" in quest.objectives
    assert sorted(gridquest.bundled()) == sorted(p.stem for p in (ROOT / "quests").iterdir())


def test_a_bad_quest_raises_what_the_command_prints(tmp_path):
    path = tmp_path / "slip.toml"
    path.write_text(SLIP)
    for job in gridquest.load, gridquest.check, gridquest.simulate, gridquest.solve, gridquest.play:
        with pytest.raises(gridquest.QuestError, match="did you mean `hero`") as caught:
            job(path)
        assert str(caught.value).strip() == command("check", path, status=2).strip()
    error = pickle.loads(pickle.dumps(caught.value))
    assert (str(error), error.diagnostics) == (str(caught.value), caught.value.diagnostics)
    assert (error.diagnostics[0].severity, error.diagnostics[0].position[0]) == ("error", 8)


def test_a_name_is_bundled_but_a_path_is_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("taxi").write_text(FAULTY.replace("\n", "\r\n"), encoding="utf-16", newline="")
    assert gridquest.load("taxi").title == "Taxi"
    assert gridquest.load(Path("taxi")).text == FAULTY


def test_likely_mistakes_are_listed_and_warned_of():
    quest = gridquest.loads(FAULTY.replace("other = 1", "other = 1, spare = 2"))
    [warning] = gridquest.check(quest)
    assert (warning.severity, "spare" in warning.message) == ("warning", True)
    with pytest.warns(gridquest.QuestWarning, match="spare") as caught:
        gridquest.simulate(quest, runs=1, seed=1)
    assert caught[0].filename == __file__
    with pytest.warns(gridquest.QuestWarning, match="^opponent has no effect"):
        gridquest.simulate("starter", runs=1, opponent="random")


def test_a_quest_is_copied_with_its_settings_and_needs_no_file(tmp_path):
    path = tmp_path / "cave.toml"
    path.write_text(gridquest.load("starter").text)
    quest = gridquest.load(path, {"hero.health": 3})
    path.unlink()
    for twin in copy.deepcopy(quest), pickle.loads(pickle.dumps(quest)):
        assert twin == quest
        assert gridquest.simulate(twin, runs=10).settings == {"hero.health": 3}
    assert gridquest.load(quest, {"hero.health": 4}).settings["hero.health"] == "4"


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (0.1 * 3, "0.3"),
        (1e-5, "0.00001"),
        (-0.0, "0"),
        (1 / 3, "0.333333333333"),
        (Fraction(1, 3), "1/3"),
        (np.float32(0.1), "0.1"),
        (np.int64(1), "1"),
        ("50%", "50%"),
        ("+=0.1", "0.7"),
    ],
)
def test_a_value_is_written_as_a_designer_would(value, written):
    quest = gridquest.load("dragons-hollow", {"spawn_chance": value})
    assert quest.settings["spawn_chance"] == written


def test_a_bool_is_a_setting():
    for value in True, np.True_:
        assert gridquest.load("cliff-walking", {"slippery": value}).settings["slippery"] == "true"


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"runs": 0}, ValueError, "`runs` must be a whole number from 1"),
        ({"runs": 1.5}, ValueError, "`runs` must be a whole number"),
        ({"runs": 10**400}, ValueError, "`runs` must be a whole number"),
        ({"runs": float("nan")}, ValueError, "`runs` must be a whole number"),
        ({"runs": "9"}, TypeError, "`runs` must be a whole number"),
        ({"runs": 9, "precision": 0.1}, ValueError, "`precision` goes with neither"),
        ({"precision": 0}, ValueError, "`precision` must be a number from"),
        ({"seed": -1}, ValueError, "`seed`"),
        ({"seed": 2**64}, ValueError, "`seed`"),
        ({"threads": 0}, ValueError, "`threads`"),
        ({"max_turns": 0}, ValueError, "`max_turns`"),
        ({"discount": 2}, ValueError, "`discount`"),
        ({"player": "clever"}, ValueError, "the choices are: random, script, search, best"),
        ({"player": print}, TypeError, "`player` must be a name"),
        ({"objective": "fun"}, ValueError, "fun"),
        ({"within": 5}, ValueError, "go with the best player"),
        ({"setting": {}}, TypeError, "there is no keyword `setting`"),
        ({"settings": ["a=1"]}, TypeError, "settings are a dict"),
        ({"settings": {"hero.health": None}}, TypeError, "`hero.health` must be a number"),
        ({"settings": {"hero.health": float("inf")}}, ValueError, "finite"),
        ({"settings": {"hero.helth": 1}}, gridquest.QuestError, "hero.health"),
        ({"orders": (1, 2, 3)}, TypeError, "`orders` is a list"),
        ({"orders": [(1, 2, 3)]}, ValueError, "reinforcement"),
        ({"shards": 2}, ValueError, "`shards` goes with `executor`"),
    ],
)
def test_a_bad_argument_is_named(keywords, error, words):
    with pytest.raises(error, match=words):
        gridquest.simulate("starter", **keywords)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gridquest.load("taxy"), "taxi"),
        (lambda: gridquest.load("missing.toml"), "missing.toml"),
        (lambda: gridquest.load(FAULTY), "gridquest.loads"),
        (lambda: gridquest.load(7), "a quest is a bundled name"),
        (lambda: gridquest.sweep("starter", {}), "vary"),
        (lambda: gridquest.sweep("starter", {"hero.health": []}), "values to try"),
        (lambda: gridquest.sweep("starter", {"hero.health": 5}), "a list or a range"),
        (lambda: gridquest.sweep("starter", {"hero.health": "9..1"}), "runs backward"),
        (lambda: gridquest.sweep("starter", {"hero.health": range(1, 10**9)}), "10,?000"),
        (lambda: gridquest.sweep("starter", {"hero.health": itertools.count()}), "values to try"),
        (lambda: gridquest.sweep("taxi", {"skid": [0, 2]}), "skid=2"),
        (lambda: gridquest.tune("taxi", {"skid": [0], "aboard": [0]}, 0.5), "one setting"),
        (lambda: gridquest.compare("taxi"), "nothing to compare"),
        (lambda: gridquest.plan("starter"), "reinforcement"),
        (lambda: gridquest.solve("gold-rush", opponent="search"), "cannot solve against"),
        (lambda: gridquest.solve("taxi", time_limit=-1), "`time_limit`"),
    ],
)
def test_a_bad_request_says_why(call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call()
