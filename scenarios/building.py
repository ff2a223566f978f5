"""From a scenario and its population to a model with its players seated."""

from copy import deepcopy

from ..agents.attacker import Attacker
from ..agents.targeter import Targeter
from ..agents.user import User
from ..simulator.auditor.groups import values_of
from ..simulator.crowd import NO_GROUP, Crowd
from ..simulator.data.population import Population
from ..simulator.data.timeline import schedule, withhold
from ..simulator.errors import SettingError, suggest
from ..simulator.model import Simulation
from ..simulator.platform import Platform
from ..simulator.rules import Rules
from ..simulator.streams import Streams
from ..simulator.targeting import draw_panel
from .schema import Scenario


def resolve(scenario: Scenario, population: Population) -> Scenario:
    """Fill in the defaults that depend on the data, and refuse settings that do not suit it."""
    for column in scenario.auditor.split_by:
        values_of(population, column)
    recommender = scenario.recommender.suited(population.scale)
    for number, attacker in enumerate(scenario.attackers):
        if (asks := getattr(attacker, "asks", "anything")) not in ("anything", *recommender.offers):
            problem = f"the recommender offers no {asks}. Change this, or `recommender.offers`."
            raise SettingError(f"attackers.{number}.asks", problem)
    for number, policy in enumerate(scenario.policies):
        if not policy.suits(recommender):
            raise SettingError(
                f"policies.{number}",
                f"{policy.kind} works on who answers, which this recommender does not show. Build "
                "the rule into the recommender, or try it on a stand-in.",
            )
    return _with_traits(scenario, population).model_copy(update={"recommender": recommender})


def _with_traits(scenario: Scenario, population: Population) -> Scenario:
    if (targeter := scenario.targeter) is None:
        return scenario
    if not population.traits:
        if "targeter" in scenario.model_fields_set or scenario.users:
            raise SettingError(
                "targeter" if "targeter" in scenario.model_fields_set else "users",
                "the data has no trait to infer or to cloak. Add `data.people` and "
                "`data.traits`, or leave the targeter out with `targeter: null`.",
            )
        return scenario.model_copy(update={"targeter": None})
    main = next(iter(population.traits)) if targeter.trait is None else targeter.trait
    users = tuple(
        group.model_copy(update={"traits": group.traits or (main,)}) for group in scenario.users
    )
    named = [("targeter.trait", main), *(("targeter.also", trait) for trait in targeter.also)]
    named += [(f"users.{n}.traits", trait) for n, one in enumerate(users) for trait in one.traits]
    for key, trait in named:
        if trait not in population.traits:
            hint = suggest(trait, population.traits)
            raise SettingError(key, f"the data has no trait '{trait}'. {hint}")
        draw_panel(population, trait, targeter.panel, Streams(scenario.seed))  # may be too small
    _, *also = dict.fromkeys(trait for _, trait in named)
    if also and targeter.model.pretrained:
        problem = f"a fitted model infers one trait, and '{also[0]}' is named as well. Remove that."
        raise SettingError("targeter.model", problem)
    model = targeter.model.suited(population.item_ids, scenario.data.traits.get(main))
    targeter = targeter.model_copy(update={"trait": main, "also": tuple(also), "model": model})
    return scenario.model_copy(update={"targeter": targeter, "users": users})


def build(scenario: Scenario, population: Population) -> Simulation:
    """The model at step 0, with row 0 written."""
    scenario = deepcopy(resolve(scenario, population))
    streams, auditing = Streams(scenario.seed), scenario.auditor
    withheld = withhold(population, auditing.sample, auditing.withheld, streams)
    timeline = schedule(population, withheld, scenario.data.history, scenario.steps, streams)
    platform = Platform(
        population, timeline, scenario.recommender, Rules(scenario.policies), streams
    )
    model = Simulation(platform, Crowd(population, scenario.users, streams), streams)
    targeters = []
    if settings := scenario.targeter:
        traits = (str(settings.trait), *settings.also)
        targeters = [Targeter(model, trait, settings, scenario.payoffs) for trait in traits]
    model.seat(
        users=[
            User(model, person, scenario.users[group])
            for person, group in enumerate(model.crowd.group.tolist())
            if group != NO_GROUP
        ],
        targeters=targeters,
        attackers=lambda: [Attacker(model, one) for one in deepcopy(scenario.attackers)],
        payoffs=scenario.payoffs,
        auditing=auditing,
    )
    return model
