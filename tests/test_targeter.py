"""Triggers, best responses and counter-moves."""

import numpy as np
import pytest
from worlds import CLOAKERS, SMALL, columns, play, population, start

from cloaksim.agents.counter_moves import signal
from cloaksim.agents.responses import BestResponse
from cloaksim.simulator.inference.models import Logistic, NaiveBayes

STILL = {"synthetic": SMALL, "history": 1}


def steps_of(result, kind):
    return [event.step for event in result.events if event.kind == kind]


def test_a_trigger_retrains_only_when_cloaking_adds_up_and_then_starts_again():
    given = {"targeter": {"response": {"kind": "retrain", "vanished": 0.9}}, "steps": 8}
    assert steps_of(play(**given), "retrained") == []
    first, second, *_ = steps_of(play(users=CLOAKERS, **given), "retrained")
    assert first > 1 and second > first + 1


def test_a_switch_can_retrain_on_a_schedule_before_and_after():
    response = {"kind": "switch", "vanished": 0.01, "delay": 2, "every": 2}
    result = play(users=CLOAKERS, targeter={"response": response}, steps=7)
    assert [row["model"] for row in result.steps] == ["lr"] * 3 + ["nb"] * 5
    assert steps_of(result, "retrained") == [2, 5, 7]


class Table:
    """An observation with its payoffs written down."""

    model, age = Logistic(), 2

    def __init__(self, keep, lr, nb):
        self._payoffs = {None: keep, "lr": lr, "nb": nb}

    def payoff(self, model=None):
        return self._payoffs[model and model.kind]

    def cost(self, model):
        return 0.01 if model == self.model else 0.1


@pytest.mark.parametrize(
    ("payoffs", "every", "expected"),
    [
        ((0.5, 0.505, 0.59), 1, None),
        ((0.5, 0.55, 0.63), 1, Logistic()),
        ((0.5, 0.55, 0.65), 1, NaiveBayes()),
        ((0.5, 0.505, 0.59), 2, NaiveBayes()),
        ((0.5, 0.9, 0.9), 3, None),
    ],
)
def test_a_best_response_takes_the_largest_gain_net_of_costs(payoffs, every, expected):
    order = BestResponse(menu=["nb"], every=every).respond(Table(*payoffs))
    assert (order and order.model) == expected


def test_a_best_response_leaves_a_poor_model_unless_switching_costs_too_much():
    targeter = {"model": "nb", "response": {"kind": "best-response", "menu": ["lr"]}}
    given = {"data": {"synthetic": {}}, "targeter": targeter, "steps": 1, "auditor": {"sample": 0}}
    cheap, dear = play(**given), play(**given, payoffs={"switch": 1})
    assert (cheap.steps[1]["model"], dear.steps[1]["model"]) == ("lr", "nb")
    assert cheap.steps[1]["targeter_payoff"] == pytest.approx(cheap.steps[1]["precision"] - 0.05)


def test_a_memory_undoes_every_cloak_of_likes_that_were_seen():
    result = play(users=CLOAKERS, targeter={"memory": True}, data=STILL)
    last = result.steps[-1]
    assert (last["protected"], last["displaced"], last["auc"]) == (0, 0, last["auc_shadow"])
    assert last["caught_countered"] == last["cloakers"] > 0
    assert last["uncloakable"] == last["targeted"] and last["effort"] is None


def test_a_memory_lasts_as_many_steps_as_it_is_given():
    targeter = {"memory": True, "forgets_after": 2, "cutoff": "frozen"}
    result = play(users=CLOAKERS, targeter=targeter, data=STILL, steps=4)
    assert columns(result, ["protected"])[1:] == [[0], [0], [1], [1]]


def test_a_memory_holds_nothing_that_was_hidden_before_it_was_seen():
    run = start(users=[{"kind": "hide-all", "when": "always"}], targeter={"memory": True})
    at_first = run.model.targeting.campaign.scores
    run.finish()
    assert (run.model.targeting.campaign.scores == at_first).all()


def test_the_signal_is_the_ratio_of_the_true_log_odds():
    rng = np.random.default_rng(0)
    scores, marked = rng.normal(0, 3, 20_000), rng.random(20_000) < 0.3
    labels = rng.logistic(size=20_000) < 0.5 * scores + 2 * marked
    assert signal(scores, marked, labels) == pytest.approx(2 / 0.5, rel=0.08)
    assert signal(scores, rng.permutation(marked), labels) < 0.3


def test_the_signal_catches_those_who_hide_and_not_those_who_add_decoys():
    def protected(kind, cloak_signal):
        users = [{"kind": kind, "who": "holders", "margin": 0.5, "budget": None}]
        targeter = {"cloak_signal": cloak_signal, "cutoff": "frozen"}
        return play(users=users, targeter=targeter, steps=1).steps[1]["protected"]

    assert protected("minimal", True) < 0.5 < protected("minimal", False)
    assert protected("obfuscate", True) == protected("obfuscate", False) == 1


def test_effort_allows_for_the_signal():
    run = start(users=CLOAKERS, targeter={"cloak_signal": True}, steps=1, data={"synthetic": {}})
    row, targeting, world = run.finish().steps[1], run.model.targeting, population(synthetic={})
    published, efforts = targeting.campaign.published, []
    assert published.penalty > 0
    for person in targeting.audience[targeting.targeted]:
        own = world.item[world.among(person, run.model.platform.visible)]
        weights = sorted(published.scorer.weights[own], reverse=True)
        sizes = range(1, len(weights) + 1)
        frees = [n for n in sizes if sum(weights[n:]) + published.penalty <= published.cutoff]
        efforts += frees[:1]
    assert (row["effort"], row["uncloakable"]) == (np.mean(efforts), row["targeted"] - len(efforts))


def test_counter_moves_change_nothing_when_nobody_cloaks():
    metrics = ["auc", "targeted", "precision"]
    countering = play(targeter={"memory": True, "cloak_signal": True})
    assert columns(countering, metrics) == columns(play(), metrics)


def test_people_who_tie_draw_lots_so_that_the_quota_is_filled():
    result = play(users=[{"kind": "hide-all", "when": "always"}], data=STILL)
    assert columns(result, ["targeted", "protected", "uncloakable"])[1:] == [[20, 0.9, 20]] * 3
    assert [point.share for point in result.survival] == [0.9] * 3


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_best_response_does_not_retrain_on_the_same_data(seed):
    targeter = {"response": {"kind": "best-response", "menu": ["lr"]}}
    assert steps_of(play(targeter=targeter, data=STILL, seed=seed), "retrained") == []


def test_a_rival_is_what_a_switch_to_it_would_have_published():
    given = {"users": CLOAKERS, "steps": 1, "data": {"synthetic": {}}}
    stays, switches = (
        start(targeter={"cloak_signal": True, "response": response}, **given)
        for response in ("static", "switch")
    )
    stays.finish(), switches.finish()
    (rival,) = stays.model.targeting.rivals([NaiveBayes()])
    real = switches.model.targeting.campaign.published
    assert (rival.model, rival.cutoff, rival.penalty) == (real.model, real.cutoff, real.penalty)
    assert rival.penalty > 0


def test_a_frozen_cutoff_fills_its_first_quota_when_scores_tie():
    stump = {"kind": "sklearn", "classifier": "DecisionTreeClassifier", "params": {"max_depth": 1}}
    result = play(targeter={"model": stump, "cutoff": "frozen"}, data=STILL)
    assert columns(result, ["targeted"]) == [[20]] * 4
