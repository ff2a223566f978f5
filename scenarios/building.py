"""From a scenario and its population to a model with its players seated."""

from collections.abc import Sequence
from copy import deepcopy

import numpy as np

from ..agents.attacker import Attacker
from ..agents.targeter import Targeter, TargeterSettings
from ..agents.user import User
from ..simulator.data.population import Population
from ..simulator.data.timeline import schedule, withhold
from ..simulator.errors import SettingError, suggest
from ..simulator.model import Simulation
from ..simulator.platform import Platform
from ..simulator.roles import UserStrategy
from ..simulator.rules import Rules
from ..simulator.streams import Streams
from ..simulator.targeting import draw_panel
from .schema import Scenario


def resolve(scenario: Scenario, population: Population) -> Scenario:
    """Fill in the defaults that depend on the data, and refuse settings that do not suit it."""
    recommender = scenario.recommender.suited(population.scale)
    targeter = _resolve_targeter(scenario, population)
    return scenario.model_copy(update={"recommender": recommender, "targeter": targeter})


def _resolve_targeter(scenario: Scenario, population: Population) -> TargeterSettings | None:
    if (targeter := scenario.targeter) is None:
        return None
    traits = list(population.traits)
    if not traits:
        if "targeter" in scenario.model_fields_set or scenario.users:
            raise SettingError(
                "targeter" if "targeter" in scenario.model_fields_set else "users",
                "the data has no trait to infer or to cloak. Add `data.people` and "
                "`data.traits`, or leave the targeter out with `targeter: null`.",
            )
        return None
    trait = traits[0] if targeter.trait is None else targeter.trait
    if trait not in traits:
        problem = f"the data has no trait '{trait}'. {suggest(trait, traits)}"
        raise SettingError("targeter.trait", problem)
    draw_panel(population, trait, targeter.panel, Streams(scenario.seed))  # may be too small
    return targeter.model_copy(update={"trait": trait})


def build(scenario: Scenario, population: Population) -> Simulation:
    """The model at step 0, with row 0 written."""
    scenario = deepcopy(resolve(scenario, population))
    streams, auditing = Streams(scenario.seed), scenario.auditor
    withheld = withhold(population, auditing.sample, auditing.withheld, streams)
    timeline = schedule(population, withheld, scenario.data.history, scenario.steps, streams)
    platform = Platform(population, timeline, scenario.recommender, Rules(scenario.policies))
    model = Simulation(platform, streams)
    settings = scenario.targeter
    model.seat(
        users=_users(model, scenario.users),
        targeter=Targeter(model, str(settings.trait), settings) if settings else None,
        attackers=[Attacker(model, strategy) for strategy in scenario.attackers],
        auditing=auditing,
    )
    return model


def _users(model: Simulation, groups: Sequence[UserStrategy]) -> list[User]:
    """Groups take their shares from one queue, so a larger share only adds people."""
    people = model.platform.population.people
    ends = np.rint(np.cumsum([group.share for group in groups]) * people).astype(int)
    members = np.split(model.streams("groups").permutation(people), ends)
    return [
        User(model, person, group)
        for group, persons in zip(groups, members, strict=False)
        for person in persons.tolist()
    ]
