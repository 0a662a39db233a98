"""Each job gives what the command does, in Python's idiom."""

import copy
import dataclasses
import functools
import html
import json
import pickle
import shlex

import numpy as np
import pytest
from support import CELLAR, FAULTY, command

import gridquest

SEEDED = {"runs": 300, "seed": 7}
JOBS = {
    "simulate dragons-hollow --set spawn_chance=0.5 --send 2,0,8 --runs 300 --seed 7": lambda: (
        gridquest.simulate(
            "dragons-hollow", settings={"spawn_chance": 0.5}, orders=[(2, 0, 8)], **SEEDED
        )
    ),
    "simulate starter --runs 1 --seed 7": lambda: gridquest.simulate("starter", runs=1, seed=7),
    "simulate starter --precision 0.05 --seed 7": lambda: gridquest.simulate(
        "starter", precision=0.05, seed=7
    ),
    "simulate taxi --player best --objective reward --discount 0.9 --runs 300 --seed 7": lambda: (
        gridquest.simulate("taxi", player="best", objective="reward", discount=0.9, **SEEDED)
    ),
    "simulate gold-rush --opponent random --max-turns 20 --runs 300 --seed 7": lambda: (
        gridquest.simulate("gold-rush", opponent="random", max_turns=20, **SEEDED)
    ),
    "sweep skirmish --vary goblins=6..8 --runs 300 --seed 7": lambda: gridquest.sweep(
        "skirmish", vary={"goblins": range(6, 9)}, **SEEDED
    ),
    "sweep starter --vary hero.health+=1,2 --vary troll_damage=1d4,3 --runs 300 --seed 7": lambda: (
        gridquest.sweep("starter", {"hero.health": "+=1,2", "troll_damage": ["1d4", 3]}, **SEEDED)
    ),
    "sweep taxi --vary skid=0,0.1,0.2,0.3 --objective reward --runs 300 --seed 7": lambda: (
        gridquest.sweep("taxi", {"skid": np.arange(4) * 0.1}, objective="reward", **SEEDED)
    ),
    "tune starter --vary hero.health=1..20:1 --target 0.5 --runs 300 --seed 7": lambda: (
        gridquest.tune("starter", {"hero.health": range(1, 21)}, 0.5, **SEEDED)
    ),
    "compare starter --versus player=random --versus hero.health=5 --runs 300 --seed 7": lambda: (
        gridquest.compare("starter", versus=[{"player": "random"}, {"hero.health": 5}], **SEEDED)
    ),
    "compare taxi cliff-walking --objective turns --minimise --runs 300 --seed 7": lambda: (
        gridquest.compare("taxi", "cliff-walking", objective="turns", minimise=True, **SEEDED)
    ),
    "sensitivity starter hero.health --step 0.2 --runs 300 --seed 7": lambda: gridquest.sensitivity(
        "starter", "hero.health", step=0.2, **SEEDED
    ),
    "plan dragons-hollow --effort 10000 --seed 7": lambda: gridquest.plan(
        "dragons-hollow", effort=10_000, seed=7
    ),
    "solve frozen-lake": lambda: gridquest.solve("frozen-lake"),
    "solve cliff-walking --objective reward --discount 0.9 --within 20": lambda: gridquest.solve(
        "cliff-walking", objective="reward", discount=0.9, within=20
    ),
}

each_job = pytest.mark.parametrize("line", JOBS)


@functools.cache
def result_of(line):
    return JOBS[line]()


def first(job):
    return result_of(next(line for line in JOBS if line.startswith(job)))


def assert_has_fields(value, data):
    if isinstance(data, list):
        for pair in zip(value, data, strict=True):
            assert_has_fields(*pair)
    elif isinstance(data, dict) and not isinstance(value, dict):
        for name, inner in data.items():
            assert_has_fields(getattr(value, "from_" if name == "from" else name), inner)
    elif isinstance(data, dict):
        assert list(value) == list(data)
        assert_has_fields(list(value.values()), list(data.values()))
    else:
        assert value == data


@each_job
def test_a_result_is_the_commands(line):
    result = result_of(line)
    assert result.to_dict() == json.loads(command(*line.split(), "--json"))
    assert str(result) == command(*line.split()).rstrip()


@each_job
def test_every_field_of_the_json_is_an_attribute(line):
    assert_has_fields(result_of(line), result_of(line).to_dict())


@each_job
def test_a_result_is_copied_and_pickled_whole(line):
    result = result_of(line)
    for twin in copy.copy(result), copy.deepcopy(result), pickle.loads(pickle.dumps(result)):
        assert (twin, twin.to_html()) == (result, result.to_html())
        assert twin.to_pandas().equals(result.to_pandas())
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.seed = 1


@pytest.mark.parametrize("job", ["simulate", "sweep", "compare", "sensitivity", "plan", "solve"])
def test_a_notebook_shows_the_reports_charts(job):
    page = html.unescape(first(job)._repr_html_().split('srcdoc="')[1].split('"')[0])
    assert page == first(job).to_html()
    assert "<svg" in page


def test_a_quests_words_stay_text_in_a_notebook():
    quest = gridquest.loads(FAULTY.replace("Faulty", "<script>'&"))
    odds = gridquest.simulate(quest, runs=1, seed=1)
    for page in quest._repr_html_(), odds._repr_html_(), odds.to_html():
        assert "script" in page
        assert "<script" not in page


def test_a_survey_is_that_of_the_commands_report(tmp_path):
    odds = gridquest.simulate("starter", survey=True, **SEEDED)
    flags = "--runs", 300, "--seed", 7, "--json", "--report", tmp_path / "odds.html"
    assert odds.to_dict() == json.loads(command("simulate", "starter", *flags))
    assert "Causes of death" in odds.to_html()
    plan = gridquest.plan("dragons-hollow", effort=10_000, seed=7, survey=True)
    assert plan.prospects["by_turn"]
    assert "Gain by turn" in plan.to_html()


def test_the_tables_hold_the_figures():
    odds, swept, tuned = first("simulate"), first("sweep"), first("tune")
    assert odds.to_pandas().loc["win"].tolist() == [odds.win.share, odds.win.low, odds.win.high]
    assert odds.turns.to_pandas()["count"].sum() == 300
    table = swept.to_pandas().set_index("goblins")
    assert table.loc[8, "turns_high"] == swept.points[2].turns.high
    assert table.loc[6, "change"] == pytest.approx(table.win[6] - swept.baseline.win.share)
    assert tuned.to_pandas()["mean"].tolist() == [trial.chance.share for trial in tuned.trials]
    assert tuned.settings == {"hero.health": tuned.value}
    assert first("compare").to_pandas()["verdict"].tolist()[1:] == ["worse", "worse"]
    assert sorted(first("sensitivity").to_pandas()["to"]) == [8, 12]
    assert first("plan").to_pandas().iloc[0].tolist() == list(first("plan").orders[0])
    assert first("solve").to_pandas().iloc[0].tolist()[:3] == [0, 0, "west"]


def test_a_setting_does_not_hide_a_column():
    quest = gridquest.loads(FAULTY.replace("other", "change"))
    table = gridquest.sweep(quest, {"change": [4, 5]}, runs=2, seed=1).to_pandas()
    assert (table["settings.change"].tolist(), table["change"].tolist()) == ([4, 5], [0, 0])


def test_a_plans_orders_and_a_drawn_seed_can_be_given_again():
    plan = first("plan")
    assert gridquest.simulate("dragons-hollow", orders=plan.orders, runs=9).orders == plan.orders
    odds = gridquest.simulate(CELLAR, runs=1e2)
    assert gridquest.simulate(CELLAR, runs=np.int32(100), seed=odds.seed, threads=1) == odds


def test_loaded_quests_are_compared_with_their_own_settings():
    weak, strong = (gridquest.load("starter", {"hero.health": health}) for health in (3, 30))
    compared = gridquest.compare(weak, strong, "starter", **SEEDED)
    healths = [variant.settings.get("hero.health") for variant in compared.variants]
    assert healths == [3, 30, None]


def test_a_fault_names_the_game_that_shows_it(tmp_path):
    path = tmp_path / "a fault.toml"
    path.write_text(FAULTY)
    with pytest.raises(gridquest.FaultError, match="zero") as caught:
        gridquest.simulate(path, runs=10**5, seed=1)
    fault = pickle.loads(pickle.dumps(caught.value))
    assert str(fault) == str(caught.value)
    assert f"run {fault.run}" in command(*shlex.split(fault.command)[1:], status=1)
    with pytest.raises(gridquest.FaultError) as again:
        gridquest.play(path, seed=fault.seed, run=fault.run).finish()
    assert again.value.turn == fault.turn
    with pytest.raises(gridquest.FaultError, match="zero"):
        gridquest.solve(path, settings={"sides": 2})


def test_a_solution_values_each_action():
    solution = gridquest.solve("cliff-walking", objective="reward")
    game = gridquest.play("cliff-walking", seed=1)
    values = solution.action_values(game)
    assert next(iter(values)) == "north"
    for action, value in {"north": -13, "south": -14, "west": -14, "east": -113}.items():
        assert values[action] == pytest.approx((value, value), abs=1e-4)
    solution = pickle.loads(pickle.dumps(solution))
    while not game.is_over:
        game.choose(next(iter(solution.action_values(game))))
    assert (game.position.reward, solution.action_values(game)) == (-13, {})


def test_action_values_are_discounted_from_the_choice_in_hand():
    solution = gridquest.solve("cliff-walking", objective="reward", discount=0.9)
    game = gridquest.play("cliff-walking", seed=1)
    game.choose("north")
    assert solution.action_values(game)["east"].lower == pytest.approx(-10 * (1 - 0.9**12), 1e-4)


def test_action_values_are_refused_where_they_would_be_wrong():
    game = gridquest.play("taxi", seed=1)
    for solution, words in [
        (first("solve"), "another quest"),
        (gridquest.solve("taxi", settings={"skid": 0.2}), "other settings"),
        (gridquest.solve("taxi", within=5), "`within`"),
    ]:
        with pytest.raises(ValueError, match=words):
            solution.action_values(game)
