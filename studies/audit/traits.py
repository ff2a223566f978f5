"""How well each trait can be inferred, and how cloaking fares against each response."""

from collections.abc import Mapping

import numpy as np
from scipy.stats import hypergeom

from ...agents.responses import Retrain, Static, Switch
from ...scenarios.schema import Scenario
from ...simulator.arrays import Floats, Ints, descending
from ...simulator.auditor.inference import nameable
from ...simulator.auditor.settings import Auditing
from ...simulator.data.population import UNKNOWN, Population
from ...simulator.errors import SettingError
from ...simulator.inference.models import Logistic, NaiveBayes, TraitModel
from ...simulator.streams import Streams
from ...simulator.targeting import draw_panel
from ..estimates import Estimate
from ..runs.trace import HIGH, LOW, PLACE, VALUE
from .records import MOST_TELLTALES, Inferred, Outcome, Risk

_CLEAR = 0.52  # that an AUC's whole interval must reach, so that chance seldom raises an alarm
_TOO_WIDE = 0.2  # of an interval that includes chance, to rule anything out
_BY_CHANCE = 0.005  # that a trait which has nothing to do with Likes gets any telltale item


def trainable(scenario: Scenario, population: Population) -> list[str]:
    """The traits whose panel is large enough on every seed."""

    def enough(trait: str, panel: float) -> bool:
        try:
            for seed in scenario.seeds:
                draw_panel(population, trait, panel, Streams(seed))
        except SettingError:
            return False
        return True

    targeter = scenario.targeter
    return [trait for trait in population.traits if targeter and enough(trait, targeter.panel)]


def _model(scenario: Scenario, trait: str) -> TraitModel:
    """A model that is fitted already is for the first trait alone."""
    targeter = scenario.targeter
    assert targeter
    return Logistic() if targeter.model.pretrained and trait != targeter.trait else targeter.model


def responses(scenario: Scenario, trait: str) -> dict[str, Scenario]:
    """The scenario's users protect this trait alone, and nobody attacks."""
    targeter, model = scenario.targeter, _model(scenario, trait)
    assert targeter
    other = Logistic() if model.kind == "nb" else NaiveBayes()
    moves = {
        "keeps its cutoff": ("frozen", Static()),
        "re-ranks": ("quota", Static()),
        "retrains": ("quota", Retrain()),
        f"switches to {other.name.upper()}": ("quota", Switch(to=other, vanished=0.01)),
    }
    shared = {
        "users": tuple(group.model_copy(update={"traits": (trait,)}) for group in scenario.users),
        "attackers": (),
        "auditor": Auditing(sample=0),
    }
    own = {"trait": trait, "also": (), "model": model}
    return {
        name: scenario.model_copy(
            update=shared
            | {"targeter": targeter.model_copy(update=own | {"cutoff": cutoff, "response": move})}
        )
        for name, (cutoff, move) in moves.items()
    }


def whole(scenario: Scenario, trait: str) -> Scenario:
    """For inference: all of the data at once, before anyone acts."""
    data = scenario.data.model_copy(update={"history": 1.0})
    return responses(scenario, trait)["re-ranks"].model_copy(update={"data": data, "steps": 0})


def rate(trace: Floats, metric: str, step: int) -> Estimate | None:
    value, low, high = trace[[VALUE, LOW, HIGH], step, PLACE[metric]].tolist()
    return None if np.isnan(value) else Estimate(value=value, low=low, high=high)


def _number(trace: Floats, metric: str, step: int) -> float | None:
    return found.value if (found := rate(trace, metric, step)) else None


def outcomes(trait: str, traces: Mapping[str, Floats]) -> list[Outcome]:
    found = []
    for response, trace in traces.items():
        shares = [rate(trace, "protected", step) for step in range(trace.shape[1])]
        measured = {
            "first": shares[min(1, len(shares) - 1)],
            "last": shares[-1],
            "lowest": min(filter(None, shares), key=lambda one: one.value, default=None),
            **{metric: _number(trace, metric, -1) for metric in ("hidden", "displaced")},
        }
        found.append(Outcome.model_validate({"trait": trait, "response": response, **measured}))
    return found


def telltales(population: Population, trait: str) -> Ints:
    """Items whose likers have the trait far more often than chance would explain, the surest first.

    An AUC is an average, and hardly moves when one rare item gives its few likers away.
    """
    truth = population.traits[trait]
    known, holds = truth != UNKNOWN, truth == 1
    likers, holders = np.array([known, holds]) @ population.matrix(population.is_like)
    chance = hypergeom.sf(holders - 1, known.sum(), holds.sum(), likers)
    usual = holds.sum() / known.sum()
    far = holders >= min(3 * usual, (1 + usual) / 2) * likers
    found = np.flatnonzero(far & (chance < _BY_CHANCE / population.items))
    return found[descending(-chance[found])]


def inferred(
    scenario: Scenario,
    population: Population,
    trait: str,
    trace: Floats,
    fared: list[Outcome],
    reveal: bool,
) -> Inferred:
    telling = telltales(population, trait)
    found = "can be inferred" if len(telling) else risk(rate(trace, "auc", 0))
    named = telling[nameable(population, population.is_like)[telling] | reveal]
    lowest = {one.response: one.lowest.value for one in fared if one.lowest}
    return Inferred.model_validate(
        {
            "trait": trait,
            "risk": "run failed" if np.isnan(trace).all() else found,
            "telltales": len(telling),
            "telltale_items": population.item_names[named[:MOST_TELLTALES]].tolist(),
            "model": _model(scenario, trait).name,
            "worst": min(lowest, key=lowest.__getitem__, default=None),
            **{metric: rate(trace, metric, 0) for metric in ("auc", "precision", "exposed")},
            **{m: _number(trace, m, 0) for m in ("effort", "targeted", "uncloakable")},
        }
    )


def risk(auc: Estimate | None) -> Risk:
    if auc is None or auc.low is None or auc.high is None:
        return "too little data"
    if auc.low >= _CLEAR or auc.high <= 1 - _CLEAR:
        return "can be inferred"
    suggestive = (auc.low > 0.5 or auc.high < 0.5) and abs(auc.value - 0.5) > _CLEAR - 0.5
    return "too little data" if suggestive or auc.high - auc.low > _TOO_WIDE else "no risk found"
