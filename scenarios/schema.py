"""What a scenario can say."""

import importlib
import pkgutil
from typing import Annotated, Any, Self

from pydantic import Field, field_validator

from .. import agents, policies
from ..agents.targeter import TargeterSettings
from ..simulator import inference, recommender
from ..simulator.auditor.settings import Auditing
from ..simulator.config import Config, complaint
from ..simulator.data.settings import Data
from ..simulator.inference.models import TraitModel
from ..simulator.payoffs import Payoffs
from ..simulator.recommender.interface import Recommender
from ..simulator.recommender.neighbours import NearestNeighbours
from ..simulator.registry import ByKind, Component
from ..simulator.roles import AttackStrategy, Response, UserStrategy
from ..simulator.rules import Policy
from .game import GameSettings
from .limits import Limits, Sizes

# Importing a module registers the components in it, so a new file needs no entry anywhere.
for _package in (agents, policies, inference, recommender):
    for _module in pkgutil.walk_packages(_package.__path__, f"{_package.__name__}."):
        importlib.import_module(_module.name)

# Where in a scenario each role goes.
ROLES: dict[str, type[Component]] = {
    "users": UserStrategy,
    "targeter.model": TraitModel,
    "targeter.response": Response,
    "recommender": Recommender,
    "attackers": AttackStrategy,
    "policies": Policy,
}
# Keys that belong to a whole comparison.
SHARED = ("name", "limits", "what_if", "replicates", "matters", "game")


class Scenario(Config):
    """A cloaksim scenario. Only `data` is required."""

    name: str = "scenario"
    """The title of the report. Without it, the file's name."""
    extends: str | None = Field(default=None, exclude=True)
    """A bundled scenario, or another file, that this one changes."""
    seed: int = Field(default=1, ge=0, lt=2**32)
    """Picks the panel, the withheld Likes, the order of arrivals and everyone's behaviour."""
    steps: int = Field(default=30, ge=0, le=10_000)
    """How many steps follow row 0."""
    data: Data
    """The population."""
    users: tuple[Annotated[UserStrategy, ByKind(UserStrategy)], ...] = ()
    """Groups of people who cloak. Everyone else never does."""
    targeter: TargeterSettings | None = TargeterSettings()
    """The targeter; null for none. Unless it is given, data without traits has none."""
    recommender: Annotated[Recommender, ByKind(Recommender, "nearest-neighbours")] = (
        NearestNeighbours()
    )
    """The recommender."""
    attackers: tuple[Annotated[AttackStrategy, ByKind(AttackStrategy)], ...] = ()
    """Attackers. Each has its own budget and memory."""
    policies: tuple[Annotated[Policy, ByKind(Policy)], ...] = ()
    """The platform's rules, applied in this order."""
    payoffs: Payoffs = Payoffs()
    """What targeting, cloaking and training are worth to each side."""
    auditor: Auditing = Auditing()
    """How the auditor measures."""
    limits: Limits = Field(default_factory=dict)
    """Bounds on metrics, by name. A breach makes the exit status 3."""
    what_if: dict[str, dict[str, Any] | None] = Field(default_factory=dict)
    """For `compare`: named changes to this scenario. Their keys may be dotted."""
    replicates: int = Field(default=10, ge=1, le=10_000)
    """How many seeds a study runs each setting on, counting up from `seed`."""
    matters: Sizes = Field(default_factory=dict)
    """For `compare`: the smallest effect that matters, by metric."""
    game: GameSettings = GameSettings()
    """For `game`: strategies and payoffs."""

    @property
    def seeds(self) -> list[int]:
        """Of the replicates."""
        return [(self.seed + number) % 2**32 for number in range(self.replicates)]

    def for_one_run(self) -> Self:
        """Without what changes none of a run's rows."""
        usual = {
            key: Scenario.model_fields[key].get_default(call_default_factory=True) for key in SHARED
        }
        return self.model_copy(
            update=usual | {"auditor": self.auditor.model_copy(update={"split_by": ()})}
        )

    @field_validator("limits", "what_if", "matters", mode="before")
    @classmethod
    def _null_is_none(cls, given: Any) -> Any:
        return {} if given is None else given

    @field_validator("users", "attackers", "policies", mode="before")
    @classmethod
    def _null_is_empty(cls, given: Any) -> Any:
        return () if given is None else given

    @field_validator("users")
    @classmethod
    def _shares_fit(cls, groups: tuple[UserStrategy, ...]) -> tuple[UserStrategy, ...]:
        if (total := sum(group.share for group in groups)) > 1 + 1e-9:
            raise complaint(f"the groups' shares add up to {total:g}. Keep them within 1.")
        return groups


def json_schema() -> dict[str, Any]:
    """For editors. A file that extends another may leave out what the other supplies."""
    schema = Scenario.model_json_schema()
    del schema["required"]
    schema["anyOf"] = [{"required": ["data"]}, {"required": ["extends"]}]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
