"""What the paper leaves open: the same cloak against a targeter that moves."""

from typing import Any

from ...scenarios.running import Run
from ...scenarios.schema import Scenario
from ...simulator.data.population import Population
from ...simulator.data.settings import Data
from ...simulator.inference.models import Logistic
from ...simulator.inference.training import Fit
from ...simulator.streams import Streams
from ...simulator.targeting import draw_panel
from ..estimates import Estimate
from .records import Race

TARGETERS: dict[str, dict[str, Any]] = {
    "frozen": {"cutoff": "frozen"},
    "re-ranks": {},
    "retrains too": {"response": "retrain"},
    "switches to NB": {"response": "switch"},
}
MARGINS = (0.0, 0.25, 0.5, 1.0)
STEPS = (1, 2, 5, 10)
_PANEL = 0.5


def scenarios(data: Data, population: Population, trait: str, seed: int) -> dict[Any, Scenario]:
    """By targeter and margin. They share one cross-validation of the first model."""
    streams = Streams(seed)
    panel = draw_panel(population, trait, _PANEL, streams)
    likes, labels = population.matrix(population.is_like)[panel], population.traits[trait][panel]
    model = Logistic(
        c=Fit(Logistic(), likes, labels == 1, streams(f"targeter of {trait}")).strength
    )
    return {
        (name, margin): Scenario.model_validate(
            {
                "seed": seed,
                "steps": STEPS[-1],
                "data": data.model_copy(update={"history": 1.0}),
                "users": [{"kind": "minimal", "share": 0.6, "budget": 20, "margin": margin}],
                "targeter": {"trait": trait, "model": model, "panel": _PANEL, **moves},
                "auditor": {"sample": 0},
            }
        )
        for name, moves in TARGETERS.items()
        for margin in MARGINS
    }


def raced(name: str, margin: float, scenario: Scenario, population: Population) -> list[Race]:
    result = Run(scenario, population).finish()

    def at(step: int) -> Race:
        row: Any = result.steps[step]
        safe = None
        if interval := result.intervals[step].get("first_protected"):
            safe = Estimate(value=row["first_protected"], low=interval[0], high=interval[1])
        return Race(targeter=name, margin=margin, step=step, protected=safe, hidden=row["hidden"])

    return [at(step) for step in STEPS]
