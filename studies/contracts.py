"""What every component must keep to, tried on a small invented population."""

import traceback
from collections.abc import Callable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from typing import Any, get_args

import cloudpickle
import numpy as np

from ..scenarios.running import Run
from ..scenarios.schema import ROLES, Scenario
from ..simulator.auditor.metrics import NUMBERS
from ..simulator.data.loading import load
from ..simulator.data.population import Population
from ..simulator.data.settings import Data
from ..simulator.errors import SettingError
from ..simulator.moves import Cloak
from ..simulator.registry import Component
from ..simulator.rules import Hook, Policy
from ..simulator.views import UserView

_SIZE = {"people": 300, "items": 300, "likes": 25}
_QUERIES = 60


class _BrokenError(Exception):
    pass


def verify(component: Component | type[Component]) -> None:
    """For a plugin's own tests. Raises AssertionError with every contract that it breaks."""
    if faults := broken(component):
        raise AssertionError("\n".join(faults))


def broken(component: Component | type[Component]) -> list[str]:
    """A class is tried with its default settings."""
    try:
        one = component.model_validate({}) if isinstance(component, type) else component
    except ValueError:
        return ["It has a setting with no default. Give one, or verify an instance from Python."]
    faults: dict[str, str] = {}  # by cause, since one error may break several
    for contract in _contracts(one):
        try:
            contract(one)
        except Exception as error:
            cause = "" if isinstance(error, _BrokenError) else f"{type(error).__name__}: "
            cause += f"{error}{_place(error, one)}"
            faults.setdefault(cause, f"{contract.__doc__} But: {cause}")
    return list(faults.values())


def _place(error: Exception, component: Component) -> str:
    """The last line of the component's own code that was running."""
    frames = traceback.walk_tb(error.__traceback__)
    own = [at for frame, at in frames if frame.f_globals["__name__"] == component.__module__]
    return f" (line {own[-1]})" if own else ""


def _contracts(component: Component) -> Iterator[Callable[[Any], None]]:
    yield from (_is_described, _plays, _repeats)
    if component.role == ROLES["users"].role:
        yield _changes_its_own
    if component.role == ROLES["policies"].role:
        yield from (_has_hooks, _keeps_to_the_scale)
    if component.role == ROLES["recommender"].role:
        yield _answers_soundly
    if component.role == ROLES["targeter.model"].role:
        yield _learns
    if component.role != ROLES["attackers"].role:
        yield _ignores_hidden_truth


def _require(holds: Any, fault: str) -> None:
    if not holds:
        raise _BrokenError(fault)


@cache
def _world(ratings: bool) -> tuple[Data, Population]:
    data = Data.model_validate({"synthetic": _SIZE | {"ratings": ratings}})
    return data, load(data)


def _scenario(component: Component, ratings: bool = True) -> Scenario:
    targeter: dict[str, Any] = {"model": {"kind": "lr", "c": 0.1}, "response": "retrain"}
    settings = {
        "data": _world(ratings)[0],
        "steps": 2,
        "users": [{"kind": "minimal", "share": 0.6}],
        "targeter": targeter,
        "attackers": [{"kind": "random", "queries": _QUERIES, "questions": 20}],
        "auditor": {"sample": 10},
    }
    key = next(key for key, role in ROLES.items() if isinstance(component, role))
    if key == "attackers":
        component = component.model_copy(update={"queries": _QUERIES})
    holder, name = (targeter, key.partition(".")[2]) if "." in key else (settings, key)
    holder[name] = [component] if key.endswith("s") else component
    return Scenario.model_validate(settings)


def _start(component: Component, ratings: bool = True) -> Run:
    return Run(_scenario(component, ratings), _world(ratings)[1])


def _is_described(component: Component) -> None:
    """It has a docstring, and settings that can be saved and read again."""
    _require(component.summary(), "it has no docstring.")
    saved = component.model_dump(mode="json")
    again = type(component).model_validate(saved).model_dump(mode="json")
    _require(again == saved, "its saved settings read back as others.")


def _plays(component: Component) -> None:
    """It plays with ratings and, unless it refuses them, with plain Likes."""
    for ratings in (True, False):
        try:
            rows = _start(component, ratings).finish().steps
        except SettingError:
            if ratings:
                raise
            continue
        for name, metric in NUMBERS.items():
            values = np.array([row[name] for row in rows if row[name] is not None], float)
            share = metric.unit in ("share", "auc")
            sound = np.isfinite(values).all() and not (share and (abs(values - 0.5) > 0.5).any())
            _require(sound, f"`{name}` came to {values.tolist()}.")


def _repeats(component: Component) -> None:
    """The same seed gives the same rows, also on a worker."""
    sent = cloudpickle.loads(cloudpickle.dumps(component))
    first, second = (_start(one).finish().steps for one in (component, sent))
    _require(first == second, "two runs differ. Draw from the view's `rng`; keep no global state.")


def _changes_its_own(component: Component) -> None:
    """It asks only for changes that are the person's to make."""
    run = _start(component.model_copy(update={"favourites": 0.2}))

    def watched(decide: Callable[[UserView], Cloak]) -> Callable[[UserView], Cloak]:
        def checked(view: UserView) -> Cloak:
            before = view.likes.tolist(), view.free.tolist()
            move = decide(view)
            _require(before == (view.likes.tolist(), view.free.tolist()), "it changes its view.")
            _require(set(move.hide) <= {*view.free, *view.hidden}, "it hides what is not `free`.")
            _require(set(move.show) <= set(view.hidden), "it shows what is not `hidden`.")
            _require(not set(move.decoys) & {*view.rated, *view.decoys}, "a decoy is not new.")
            return move

        return checked

    for user in run.model.cloaking.users.values():
        vars(user)["decide"] = watched(user.decide)
    run.finish()


def _has_hooks(policy: Policy) -> None:
    """It has a hook, and no method that is one misspelt."""
    hooks = get_args(Hook)
    for name, value in vars(type(policy)).items():
        if callable(value) and name not in hooks and not name.startswith("_"):
            for hook in get_close_matches(name, hooks, 1, 0.8):
                raise _BrokenError(f"`{name}` is never called. Did you mean `{hook}`?")
    _require(any(map(policy.uses, hooks)), f"it has none of: {', '.join(hooks)}.")


def _keeps_to_the_scale(policy: Policy) -> None:
    """Predictions stay on the rating scale, and are of the items that were asked about."""
    service, scale = _start(policy).model.platform.service, _world(True)[1].scale
    assert scale
    for person in range(10):
        answers = service.predict(service.neighbours(person), items := np.arange(service.items))
        _require(np.array_equal(answers.items, items), "it drops some. Set their values to NaN.")
        values = answers.values[answers.given]
        _require(((scale.low <= values) & (values <= scale.high)).all(), "some are off it.")


def _answers_soundly(component: Component) -> None:
    """Lists have only new items, and an account that is closed leaves no trace."""
    service = _start(component).model.platform.service
    engine, offers, items = service.engine, service.terms.offers, np.arange(service.items)

    def answers() -> list[Any]:
        found = engine.neighbours(0)
        listed = engine.top(found, 5).items if "lists" in offers else items[:0]
        _require(len(set(listed) - set(engine.profile(0)[0])) == len(listed) <= 5, "a list is off.")
        return [listed, engine.predict(found, items).values if "ratings" in offers else listed]

    before, row = answers(), service.take_row()
    service.rate(row, items, service.on_scale(items % 5 + 1.0))
    service.free_row(row, items)
    same = (np.allclose(*pair, equal_nan=True) for pair in zip(before, answers(), strict=True))
    _require(all(same), "answers differ once an account has come and gone.")


def _learns(component: Component) -> None:
    """It scores the panel's holders of the trait above the others."""
    targeting = _start(component).model.targeting
    assert targeting
    scores = targeting.campaign.scores[targeting.panel]
    holds = _world(True)[1].traits[targeting.trait][targeting.panel] == 1
    _require(scores[holds].mean() > scores[~holds].mean(), "they score no higher.")


def _ignores_hidden_truth(component: Component) -> None:
    """Nobody's moves change with the traits of people outside the panel."""
    world, usual = _world(True)[1], _start(component)
    targeting = usual.model.targeting
    assert targeting
    traits = {name: 1 - values for name, values in world.traits.items()}
    traits[targeting.trait][targeting.panel] ^= 1
    other = Run(_scenario(component), replace(world, traits=traits))
    for _ in zip(usual, other, strict=True):
        one, two = (run.model.platform.sight().whole() for run in (usual, other))
        _require((one != two).nnz == 0, "people cloak differently.")
