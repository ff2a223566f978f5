"""What every user strategy must keep to. A new one is tested here as soon as it registers."""

from dataclasses import replace

import numpy as np
import pytest
from worlds import SMALL, columns, play, population, start

from cloaksim.scenarios.schema import ROLES
from cloaksim.simulator.auditor.metrics import TARGETING
from cloaksim.simulator.data.timeline import NEVER
from cloaksim.simulator.rules import Policy
from cloaksim.studies.contracts import broken

pytestmark = pytest.mark.parametrize("kind", ROLES["users"].kinds())
# Fixed regularisation and few rivals, for speed.
LR = {"kind": "lr", "c": 0.1}
CHEAP = {"robust": {"against": ["nb"]}, "topic": {"topics": 12}}


def settings(kind, targeter=None, **group):
    users = [{"kind": kind, "share": 0.6, **CHEAP.get(kind, {}), **group}]
    targeter = {"model": LR, "response": "retrain"} | (targeter or {})
    return {"users": users, "targeter": targeter, "auditor": {"sample": 0}}


def cloaks_of(run):
    platform = run.model.platform
    return [(platform.visible.tolist(), platform.sight().extra.toarray().tolist()) for _ in run]


def test_it_keeps_the_shipped_contracts(kind):
    assert broken(ROLES["users"].kinds()[kind](**CHEAP.get(kind, {}))) == []


def test_it_acts_against_a_model_that_is_not_linear(kind):
    boosting = {"model": {"kind": "boosting", "trees": 20}}
    assert play(**settings(kind, boosting), steps=1).steps[-1]["cloakers"] > 0


def test_the_books_balance_and_only_its_group_changes_anything(kind):
    everywhere = [{"kind": "cloak-scope", "start": 2}]
    run = start(**settings(kind), policies=everywhere, steps=4)
    platform, world = run.model.platform, population()
    for _ in run:
        hidden, decoys = platform.cloaked_at != NEVER, platform.sight().extra.toarray()
        assert (hidden == platform.present & ~platform.visible).all()
        assert (platform.hidden == np.bincount(world.person[hidden], minlength=400)).all()
        assert (platform.faked == decoys.sum(axis=1)).all() and decoys.max() <= 1
        assert not decoys[world.person[platform.present], world.item[platform.present]].any()
        served = world.matrix(platform.served).toarray() + decoys
        assert (platform.popularity == served.sum(axis=0)).all()
        engine = platform.service.engine
        for person in np.flatnonzero(platform.hidden + platform.faked).tolist():
            assert person in run.model.cloaking.users
            assert set(engine.profile(person)[0]) == set(served[person].nonzero()[0])
    assert (platform.hidden + platform.faked).any()


def test_it_keeps_to_the_budget(kind):
    run = start(**settings(kind, budget=2), data={"synthetic": SMALL, "history": 1})
    platform, before = run.model.platform, 0
    for step, _ in enumerate(run):
        newly = np.bincount(population().person[platform.cloaked_at == step], minlength=400)
        changes, before = newly + platform.faked - before, platform.faked.copy()
        assert changes.max() == 2 if step == 1 else changes.max() <= 2
    assert play(**settings(kind, budget=0)).steps[-1]["cloakers"] == 0


def test_it_never_hides_a_favourite(kind):
    run = start(**settings(kind, favourites=0.5), data={"synthetic": SMALL, "history": 1})
    assert run.finish().steps[-1]["cloakers"] > 0
    world, platform = population(), run.model.platform
    for person in np.flatnonzero(platform.hidden):
        own = world.among(person)
        best = np.sort(world.rating[own])[::-1][: len(own) // 2]
        shown = np.sort(world.rating[own[platform.visible[own]]])[::-1]
        assert (shown[: len(best)] == best).all()


def test_its_moves_repeat_and_ignore_hidden_truth(kind):
    world, given = population(), settings(kind) | {"auditor": {"sample": 50}}
    usual = start(world, **given)
    panel, withheld = usual.model.targeting.panel, usual.model.platform.timeline.withheld
    traits = {name: 1 - values for name, values in world.traits.items()}
    traits["smoker"][panel] = world.traits["smoker"][panel]
    item = world.item.copy()
    item[withheld] = np.random.default_rng(0).permutation(item[withheld])
    assert cloaks_of(start(replace(world, traits=traits, item=item), **given)) == cloaks_of(usual)


def test_it_helps_against_a_frozen_targeter(kind):
    frozen = {"response": "static", "cutoff": "frozen"}
    last = play(**settings(kind, frozen), data={"synthetic": SMALL, "history": 1}).steps[-1]
    assert last["escaped"] > 0 and last["displaced"] == 0


class Opaque(Policy):
    def disclosure(self, told, step):
        return replace(told, published=None, rivals=())


def test_it_copes_when_the_model_is_withheld(kind):
    last = play(**settings(kind), policies=[Opaque(kind="test")]).steps[-1]
    assert (last["cloakers"] > 0) == (kind not in ("obfuscate", "rational"))


def test_a_group_of_nobody_changes_nothing(kind):
    given = settings(kind, share=0)
    assert columns(play(**given), TARGETING) == columns(play(**given | {"users": []}), TARGETING)
