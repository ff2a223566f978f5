"""Run a scenario, and gather its result."""

import platform
from collections.abc import Iterator
from importlib.metadata import version

from ..simulator.data.loading import load
from ..simulator.data.population import UNKNOWN, Population
from ..simulator.data.settings import Data
from ..simulator.inference.cutoffs import quota
from ..simulator.results import Cast, DataSummary, Result, Step, TraitCounts
from .building import build, resolve
from .schema import Scenario

_LIBRARIES = ("cloaksim", "mesa", "numba", "numpy", "pandas", "scikit-learn", "scipy")


class Run:
    """One simulation, at step 0. Iterate to play it; `result` holds the steps finished so far."""

    def __init__(self, scenario: Scenario, population: Population | None = None) -> None:
        population = population or load(scenario.data)
        self.scenario = resolve(scenario, population)
        self.model = build(self.scenario, population)
        self.data = summarise(scenario.data, population)
        model, targeting = self.model, self.model.targeting
        self.cast = Cast(
            trait=targeting.trait if targeting else None,
            panel=len(targeting.panel) if targeting else 0,
            audience=len(targeting.audience) if targeting else 0,
            quota=quota(len(targeting.audience), targeting.targeter.top) if targeting else 0,
            users=len(model.cloaking.users),
            attackers=len(self.scenario.attackers),
            stand_in=self.scenario.recommender.stand_in,
            sample=len(model.auditor.quality.sample),
        )

    def __iter__(self) -> Iterator[Step]:
        """Each step from the latest on, row 0 included."""
        yield self.model.auditor.steps[-1]
        while self.model.now < self.scenario.steps:
            self.model.step()
            yield self.model.auditor.steps[-1]

    def finish(self) -> Result:
        for _ in self:
            pass
        return self.result()

    def result(self, reveal: bool = False) -> Result:
        """`reveal` names real victims and the items that gave them away."""
        steps, cloaking = self.model.auditor.steps, self.model.auditor.cloaking
        last, leaks = len(steps) - 1, self.model.auditor.leaks
        return Result.of(
            steps,
            cloaking.survival(last) if cloaking else [],
            name=self.scenario.name,
            seed=self.scenario.seed,
            planned_steps=self.scenario.steps,
            partial=last < self.scenario.steps,
            data=self.data,
            cast=self.cast,
            groups=cloaking.groups(last) if cloaking else [],
            other_traits=cloaking.traits(last) if cloaking else [],
            events=[event for step in steps for event in step.events],
            attacks=leaks.attacks(last) if leaks else [],
            discoveries=leaks.discoveries(last, reveal or self.data.synthetic) if leaks else [],
            scenario=self.scenario.model_dump(mode="json"),
            versions=versions(),
        )


def versions() -> dict[str, str]:
    return {"python": platform.python_version()} | {name: version(name) for name in _LIBRARIES}


def summarise(data: Data, population: Population) -> DataSummary:
    scale = population.scale
    return DataSummary(
        source=" + ".join(table.file.name for table in data.files) or data.dataset or "synthetic",
        synthetic=bool(data.invented),
        people=population.people,
        items=population.items,
        interactions=len(population.item),
        scale=(scale.low, scale.high) if scale else None,
        traits={
            name: TraitCounts(
                known=int((values != UNKNOWN).sum()),
                positive=int((values == 1).sum()),
                blank=int((values == UNKNOWN).sum()),
            )
            for name, values in population.traits.items()
        },
        notes=list(population.notes),
        fingerprint=population.fingerprint(),
    )
