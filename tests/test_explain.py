import re

import numpy as np
import pytest
from worlds import QUICK, SMALL, population, start

from cloaksim.scenarios.schema import Scenario
from cloaksim.simulator.inference.models import NaiveBayes
from cloaksim.studies.explain.study import explain


def explained(user=None, **settings):
    given = {"data": {"synthetic": SMALL}, "steps": 3, "auditor": {"sample": 20}} | settings
    return explain(Scenario.model_validate(given), population(), user)


def test_an_explanation_agrees_with_the_run_that_it_explains():
    world, run = population(), start()
    targeting, platform = run.model.targeting, run.model.platform
    published, (bayes,) = targeting.campaign.published, targeting.rivals([NaiveBayes()])
    number = {name: item for item, name in enumerate(world.item_names)}
    for person in targeting.audience[targeting.targeted][:3]:
        found = explained(world.person_ids[person]).inference
        own = world.item[world.among(person, platform.visible)]
        ranked = own[np.argsort(-published.scorer.weights[own])]
        hide = [number[name] for name in found.escape.hide]
        assert hide == ranked[: len(hide)].tolist()
        assert [number[one.like] for one in found.reasons] == ranked[: len(found.reasons)].tolist()
        scores = [published.scorer.weights[ranked[n:]].sum() for n in range(len(found.curve))]
        assert found.curve == pytest.approx(
            (np.array(scores) - published.cutoff) / published.spread
        )
        assert found.curve[len(hide)] <= 0 < found.curve[len(hide) - 1]
        still = bayes.scorer.weights[ranked[len(hide) :]].sum() > bayes.cutoff
        assert [one.targeted_after for one in found.other_models if one.model == "nb"] == [still]


def test_the_cost_in_recommendations_is_what_a_run_that_hides_the_set_gives():
    whole, world = explained(data={"synthetic": SMALL, "history": 1}), population()
    found = whole.inference
    platform = start(data={"synthetic": SMALL, "history": 1}).model.platform
    person = world.person_ids.tolist().index(whole.person.removeprefix("user "))
    items = np.flatnonzero(np.isin(world.item_names, found.escape.hide))
    service = platform.service
    service.engine.forget(np.full(len(items), person), items)
    after = world.item_names[service.top(service.neighbours(person), 10).items].tolist()
    assert found.recommendations.after == after != found.recommendations.before
    assert not found.recommendations.affected
    assert explained(policies=["cloak-scope"]).inference.recommendations.affected


def test_a_typical_target_has_the_median_effort():
    run = start()
    targeting, likes = run.model.targeting, population().matrix(run.model.platform.visible)
    published = targeting.campaign.published
    efforts = published.scorer.efforts(
        likes[targeting.audience[targeting.targeted]], published.cutoff
    )
    assert len(explained().inference.escape.hide) == np.quantile(efforts, 0.5, method="lower")


def test_no_set_is_offered_against_a_memory():
    found = explained(targeter={"memory": True}).inference
    assert (found.escape.outcome, found.escape.hide, found.robust.hide) == ("impossible", [], [])


def test_the_report_fits_and_shows_again(cli):
    first = cli("explain", *QUICK, "--step", 2, "--out", "saved")
    assert re.match(r"At step 2, user \d+ is targeted as 'smoker' by NB", first.prose)
    assert max(map(len, first.out.splitlines())) <= 80
    assert cli("report", "saved").out == first.out


def test_real_data_names_a_person_and_their_likes_only_when_asked(cli):
    titles = set(population(dataset="ml-100k").item_names)
    masked = cli("explain", "movielens", "--json")
    assert masked.json["person"] == "person 1" and not any(f'"{t}"' in masked.out for t in titles)
    shown = cli("explain", "movielens", "--reveal", "--json").json
    assert set(shown["inference"]["escape"]["hide"]) <= titles
    assert shown["inference"]["curve"] == masked.json["inference"]["curve"]
    asked = cli("explain", "movielens", "--user", shown["person"].split()[1], "--json").json
    assert asked["inference"] == shown["inference"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--user", "007"], "nobody has the id '007'"),
        (["--step", "4"], "ends at step 3"),
        (["--item", "Quartet"], "Give an id"),
        (["--item", "no such thing"], "no item has the id or name"),
    ],
)
def test_what_cannot_be_explained_is_refused(cli, options, message):
    assert message in cli("explain", *QUICK[:-2], *options).refusal
