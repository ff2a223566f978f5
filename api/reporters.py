"""The auditor, for someone else's Mesa model."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

import pandas as pd

from ..scenarios.document import of_values
from ..simulator.auditor.metrics import METRICS
from ..simulator.errors import InputError, suggest
from ..simulator.results import Row, Value
from ..studies.audit.traits import trainable
from .commands import run
from .data import PLACE, load
from .settings import changed

# For each agent: its id, its Likes as (item, rating or None), and its trait.
Snapshot = tuple[tuple[int, tuple[tuple[str, float | None], ...], bool | None], ...]


def reporters(
    likes: str = "likes", trait: str | None = None, metrics: Sequence[str] = (), **settings: Any
) -> dict[str, Callable[[Any], Value]]:
    """For `DataCollector(model_reporters=...)`. Each collection audits the agents as they are.

    `likes` names an attribute of theirs with a collection of items, or a mapping of items to
    ratings; `trait` one that is true, false or None. `settings` are keys of a scenario.
    """
    attackers = settings.get("attackers")
    usual = ["auc", "exposed", "effort"] * bool(trait) + ["victims", "weak_ties"] * bool(attackers)
    if not (names := list(metrics) or usual):
        raise InputError("there is nothing to report. Give a `trait`, `attackers` or `metrics`.")
    for name in names:
        if name not in METRICS:
            raise InputError(f"no metric is called '{name}'. {suggest(name, METRICS)}")
    settings = {"steps": 1, "data.history": 1, "replicates": 1} | settings
    if not {"quality", "popular_quality", "coverage", "error", "blocked"} & set(names):
        settings = {"auditor.sample": 0} | settings

    @lru_cache(maxsize=1)
    def row(agents: Snapshot) -> Row:
        return _audited(agents, settings)

    def measure(metric: str, model: Any) -> Value:
        return row(_snapshot(model, likes, trait)).get(metric)

    return {name: partial(measure, name) for name in names}


def _snapshot(model: Any, likes: str, trait: str | None) -> Snapshot:
    def of(agent: Any) -> Any:
        if trait and not hasattr(agent, trait):
            raise InputError(f"an agent has no attribute `{trait}`. Name theirs with `trait=`.")
        own, holds = getattr(agent, likes), getattr(agent, trait) if trait else None
        if holds not in (True, False, None):
            raise InputError(f"`{trait}` should be true, false or None; got {holds!r:.40}.")
        pairs = own.items() if hasattr(own, "items") else ((item, None) for item in own)
        return agent.unique_id, tuple((str(item), rating) for item, rating in pairs), holds

    agents = tuple(of(agent) for agent in model.agents if hasattr(agent, likes))
    if len(model.agents) and not agents:
        raise InputError(f"no agent has the attribute `{likes}`. Name theirs with `likes=`.")
    return agents


def _audited(agents: Snapshot, settings: dict[str, Any]) -> Row:
    """What there is too little data for is left out, since a model often starts empty."""
    rows = [(person, item, rating) for person, own, _ in agents for item, rating in own]
    if not rows:
        return {}
    table = pd.DataFrame(rows, columns=pd.Index(["person", "item", "rating"])).dropna(axis=1)
    labels = [(person, None if holds is None else int(holds)) for person, _, holds in agents]
    people = pd.DataFrame(labels, columns=pd.Index(["person", "trait"]))
    data = load(table, people, traits={"trait": {"column": "trait", "at_least": 1}})
    scenario = changed(of_values({}, PLACE), {"data": data} | settings).scenario
    if not trainable(scenario, data.population):
        players = ("targeter", "users")
        settings = {k: v for k, v in settings.items() if k.partition(".")[0] not in players}
        settings["targeter"] = None
    result: Any = run(data=data, **settings).result
    return result.steps[-1]
