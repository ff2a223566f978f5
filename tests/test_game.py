"""What holds for any run: common random numbers, narrow views, and the rows' definitions."""

import gc
import weakref
from dataclasses import replace

import mesa
import numpy as np
import pytest
from sklearn.metrics import roc_auc_score
from worlds import CLOAKERS, SMALL, columns, play, population, start

from cloaksim.simulator.auditor.metrics import METRICS, RECOMMENDING, TARGETING

ATTACKER = [{"kind": "weak-tie", "queries": 400}]
EVERYONE = {
    "users": CLOAKERS,
    "targeter": {"response": "retrain", "model": {"c": 0.1}},
    "attackers": ATTACKER,
}
STILL = {"synthetic": SMALL, "history": 1}


def test_the_same_seed_gives_the_same_rows_and_another_does_not():
    first = play(seed=5, **EVERYONE)
    assert play(seed=5, **EVERYONE) == first
    assert play(seed=6, **EVERYONE).steps != first.steps


def test_an_attacker_leaves_the_cloaking_and_quality_columns_alone():
    attacked, quiet = play(**EVERYONE), play(**EVERYONE | {"attackers": []})
    assert attacked.steps[-1]["victims"] > 0 and attacked.steps[-1]["cloakers"] > 0
    assert columns(attacked, TARGETING + RECOMMENDING) == columns(quiet, TARGETING + RECOMMENDING)


def moves_of(run):
    """Who hid what when, whom the targeter picked, and what the attacker rated and asked."""
    picks = [run.model.targeting.targeted.tolist() for _ in run]
    probes = [reply.probe.tolist() for reply in run.model.sides[0].attacks[0].desk.ledger]
    return run.model.platform.cloaked_at.tolist(), picks, probes


@pytest.mark.parametrize("response", ["retrain", "switch"])
def test_no_move_depends_on_traits_outside_the_panel(response):
    world, settings = population(), EVERYONE | {"targeter": {"response": response}}
    usual = start(world, **settings)
    traits = {name: 1 - values for name, values in world.traits.items()}
    panel = usual.model.targeting.panel
    traits["smoker"][panel] = world.traits["smoker"][panel]
    flipped = start(replace(world, traits=traits), **settings)
    assert moves_of(flipped) == moves_of(usual)
    assert flipped.result().steps[-1]["auc"] == pytest.approx(1 - usual.result().steps[-1]["auc"])


def test_no_move_depends_on_likes_that_have_not_arrived():
    world = population()
    usual = start(world, **EVERYONE)
    withheld, item = usual.model.platform.timeline.withheld, world.item.copy()
    item[withheld] = np.random.default_rng(0).permutation(item[withheld])
    other = start(replace(world, item=item), **EVERYONE)
    assert moves_of(other) == moves_of(usual)
    assert columns(other.result(), ["quality"]) != columns(usual.result(), ["quality"])


def test_a_retraining_targeter_cannot_see_what_was_cloaked():
    world, settings = population(), EVERYONE | {"attackers": [], "data": STILL}
    usual = start(world, **settings)
    other = start(replace(world, item=world.item.copy()), **settings)
    for run in (usual, other):
        run.model.step()
        run.model.step()
    hidden = other.model.platform.cloaked_at == 1
    assert hidden.any()
    other.model.platform.population.item[hidden] = 0
    for run in (usual, other):
        run.model.step()
    assert (other.model.targeting.campaign.scores == usual.model.targeting.campaign.scores).all()


def test_rows_follow_their_definitions():
    run, calm = start(users=CLOAKERS), start()
    for number, step in enumerate(run):
        if number:
            calm.model.step()
        platform, targeting = run.model.platform, run.model.targeting
        world, campaign = platform.population, targeting.campaign
        outside = [p for p in range(world.people) if p not in targeting.panel]
        seen = {p: world.item[(world.person == p) & platform.visible] for p in outside}
        score = {p: campaign.published.scorer.weights[seen[p]].sum() for p in outside}
        targets = {p for p in outside if score[p] > campaign.published.cutoff}
        holders = {p for p in outside if world.traits["smoker"][p]}
        hidden = {p: (platform.present & (world.person == p)).sum() - len(seen[p]) for p in outside}
        cloakers = {p for p in outside if hidden[p]}
        if number <= 1:
            first = cloakers
        otherwise = set(calm.model.targeting.audience[calm.model.targeting.targeted])
        expected = {
            "auc": roc_auc_score([p in holders for p in outside], list(score.values())),
            "targeted": 20,
            "precision": len(targets & holders) / len(targets),
            "exposed": len(targets & holders) / len(holders),
            "cloakers": len(cloakers),
            "displaced": len(targets - otherwise),
        }
        if cloakers:
            expected["hidden"] = sum(hidden.values()) / len(cloakers)
            expected["protected"] = len(cloakers - targets) / len(cloakers)
            expected["first_protected"] = len(first - targets) / len(first)
        assert {name: step.row[name] for name in expected} == pytest.approx(expected)
    assert cloakers > first and expected["displaced"] > 0


def test_what_cannot_be_measured_is_blank_with_a_reason():
    result = play(targeter=None, auditor={"sample": 0})
    assert set(result.blanks[-1]) == set(METRICS) - {"step"}
    assert set(result.steps[-1].values()) == {3, None}


def test_a_frozen_targeter_loses_every_cloaker_and_displaces_nobody():
    users = [{"kind": "minimal", "budget": None}]
    result = play(users=users, targeter={"cutoff": "frozen"})
    assert columns(result, ["protected", "targeted", "displaced"])[1:] == [[1, 0, 0]] * 3


def test_a_minimal_cloak_costs_the_effort_that_was_reported():
    users = [{"kind": "minimal", "budget": None}]
    before, after = play(users=users, steps=1, data=STILL).steps
    assert (after["cloakers"], after["hidden"]) == (before["targeted"], before["effort"])


def test_a_budget_caps_what_is_hidden_in_a_step():
    result = play(users=[{"kind": "minimal", "budget": 1, "margin": 3}], steps=1)
    assert result.steps[1]["hidden"] == 1


def test_a_margin_takes_cloakers_that_far_under_the_cutoff():
    users = [{"kind": "minimal", "budget": None, "margin": 0.5}]
    run = start(users=users, targeter={"cutoff": "frozen"}, data=STILL, steps=1)
    before = run.model.targeting.campaign
    run.finish()
    scores = run.model.targeting.campaign.scores[before.scores > before.published.cutoff]
    assert (
        scores.max()
        <= before.published.cutoff - 0.5 * before.scores[run.model.targeting.audience].std()
    )


@pytest.mark.parametrize("cutoff", ["quota", "frozen"])
def test_the_targeter_switches_only_when_people_cloak(cutoff):
    touchy = {"kind": "switch", "to": "nb", "vanished": 0.01, "precision_drop": 0.01, "delay": 1}
    settings = {"targeter": {"response": touchy, "cutoff": cutoff}, "steps": 4}
    assert columns(play(**settings), ["model"]) == [["lr"]] * 5
    assert columns(play(users=CLOAKERS, **settings), ["model"]) == [["lr"]] * 2 + [["nb"]] * 3


def test_falling_precision_alone_can_set_off_a_switch():
    response = {"kind": "switch", "vanished": 100, "precision_drop": 0.01}
    result = play(users=[{"kind": "minimal", "margin": 2}], targeter={"response": response})
    (switch,) = (event for event in result.events if event.kind == "switched")
    assert "its precision in the panel had fallen" in switch.text


def test_retraining_keeps_to_its_schedule():
    result = play(steps=5, targeter={"response": {"kind": "retrain", "every": 2}})
    assert [event.step for event in result.events if event.kind == "retrained"] == [2, 4]


def test_players_are_mesa_agents_and_a_finished_model_is_freed():
    model = start(**EVERYONE).model
    assert isinstance(model, mesa.Model) and len(model.agents) == 240 + 1 + 1
    ghost = weakref.ref(model)
    del model
    gc.collect()
    assert ghost() is None
