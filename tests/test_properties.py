"""What holds for any scenario. A failure prints the scenario that shows it."""

import json
import re
from random import Random

import numpy as np
import pytest
from generated import JUNK, TIMES, kinds, places, scenario, with_value

from cloaksim import InputError, Report
from cloaksim.scenarios.document import of_values
from cloaksim.scenarios.loading import validated
from cloaksim.scenarios.running import Run
from cloaksim.scenarios.schema import ROLES
from cloaksim.simulator.auditor.metrics import NUMBERS
from cloaksim.simulator.data.timeline import NEVER

CASES = range(max(len(kinds(key)) for key in ROLES) * TIMES)
# Valid settings that are documented not to go together.
CLASHES = "works on who answers|offers no|needs the method|allow no model|training needs 5 of each"


def started(settings):
    return Run(validated(of_values(settings, "generated")).scenario)


def playable(case):
    rng = Random(case)
    while True:
        settings = scenario(rng, case)
        print(json.dumps(settings))
        try:
            return started(settings)
        except InputError as error:
            assert re.search(CLASHES, str(error))
            case += "works on who answers" in str(error) and rng.random() < 0.1


def check_state(model):
    platform, world = model.platform, model.platform.population
    likes, hidden = platform.present & world.is_like, platform.cloaked_at != NEVER
    assert not (hidden & ~likes).any()
    assert (platform.visible == likes & ~hidden).all()
    assert not (platform.present & platform.timeline.withheld).any()
    assert platform.hidden.tolist() == np.bincount(world.person, hidden, world.people).tolist()
    assert (model.cloaking.by_hand <= model.crowd.budget).all()
    assert not (platform.hidden + platform.faked)[model.crowd.group < 0].any()
    for person in range(world.people):
        own, decoys = world.person == person, platform.decoys.get(person, [])
        assert not set(decoys) & set(world.item[own & platform.present])
        served = sorted([*world.item[own & platform.served], *decoys])
        assert platform.books.profile(person)[0].tolist() == served


def check_numbers(series):
    for row, intervals, blanks in zip(series.steps, series.intervals, series.blanks, strict=True):
        assert {name for name, value in row.items() if value is None} == blanks.keys()
        for name in row.keys() & NUMBERS.keys() - blanks.keys():
            low, high = intervals.get(name, (row[name], row[name]))
            assert np.isfinite([low, high]).all() and low <= row[name] <= high, name
            assert low >= 0 or NUMBERS[name].unit == "payoff", name
            assert high <= 1 or NUMBERS[name].unit not in ("share", "auc"), name


def check_sums(result):
    for row in result.steps:
        caught = sum(value for name, value in row.items() if name.startswith("caught_"))
        assert caught == round(row["cloakers"] * (1 - (row["protected"] or 0)))
        assert row["bystanders"] <= row["displaced"] <= row["targeted"]
        assert row["uncloakable"] + row["gave_up"] <= row["targeted"]
        if result.scenario["targeter"]["cutoff"] == "quota":
            assert (row["targeted"], row["displaced"]) == (result.cast.quota, row["escaped"])
        sorts = sum(row[f"{sort}_victims"] for sort in ("tie", "sole", "heavy", "other"))
        assert row["deep_victims"] <= row["victims"] == sorts <= row["claims"]


def check_budgets(result):
    for side in result.attacks or [result]:
        for resource in ("queries", "ratings", "accounts"):
            budgets = [one[resource] for one in result.scenario["attackers"]]
            spent = np.diff([0, *(row[resource] for row in side.steps)])
            assert spent[0] == 0 and (spent >= 0).all()
            assert None in budgets or spent.max() <= sum(budgets)


@pytest.mark.parametrize("case", CASES)
def test_any_valid_mix_keeps_the_invariants_and_repeats(case):
    run = playable(case)
    for _ in run:
        check_state(run.model)
    result = run.result()
    for series in (result, *result.groups, *result.other_traits, *result.attacks):
        check_numbers(series)
    check_sums(result)
    check_budgets(result)
    assert started(result.scenario).finish() == result
    assert max(map(len, str(Report(result)).splitlines())) <= 80


@pytest.mark.parametrize("case", CASES)
def test_any_spoilt_scenario_plays_or_gets_a_message(case):
    rng, settings = Random(case), playable(case).scenario.model_dump(mode="json")
    settings["steps"] = 1
    for path in rng.sample(list(places(settings)), 6):
        junk = rng.choice([one for one in JUNK if one != {} or path[0] != "data"])  # or it is slow
        print(path, repr(junk))
        try:
            result = started(with_value(settings, path, junk)).finish()
        except InputError as error:
            assert str(path[0]) in str(error) or re.search(CLASHES, str(error))
        else:
            check_numbers(result)
            assert Report(result).findings
