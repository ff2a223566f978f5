"""Why one person is targeted, what they could hide, and what that would cost them."""

import numpy as np

from ...scenarios.building import resolve
from ...scenarios.running import Run, versions
from ...scenarios.schema import Scenario
from ...simulator.arrays import Floats, Ints, descending
from ...simulator.data.population import Population
from ...simulator.errors import InputError
from ...simulator.inference.joint import joint_counterfactual
from ...simulator.inference.models import PAPER_MODELS
from ...simulator.inference.scorer import Linear
from ...simulator.inference.search import Counterfactual
from ...simulator.moves import NOTHING
from ...simulator.platform import Platform
from ...simulator.roles import Needs
from ...simulator.targeting import Targeting
from ...simulator.views import Published
from ..weak_ties.positions import Positions
from .exposure import exposure, find_item, item_effect
from .records import Escape, Explanation, Inference, OtherModel, Reason, Recommendations

_REASONS = 10
_CURVE = 20  # Likes, at least


def explain(
    scenario: Scenario,
    population: Population,
    user: str | None = None,
    step: int = 0,
    reveal: bool = False,
    item: str | None = None,
) -> Explanation:
    """`user` is an id. Without one it takes a targeted person of median effort or, with no
    targeter, whoever the most paths run through."""
    asked = None if user is None else _find(user, population)
    rating = None if item is None else find_item(item, population)
    run = _played(scenario, population, step)
    platform, targeting, width = run.model.platform, run.model.targeting, scenario.recommender.width
    rated = population.everything()
    positions = Positions(population, rated, width, scenario)
    if (person := asked) is None:
        person = typical(targeting, platform) if targeting else int(positions.carried.argmax())
    masked = user is None and not (reveal or run.data.synthetic)
    if masked and item is not None:
        raise InputError("--item tells whether a real person has it. Add --user ID, or --reveal.")
    name = "person 1" if masked else f"user {population.person_ids[person]}"
    return Explanation(
        name=run.scenario.name,
        seed=run.scenario.seed,
        data=run.data,
        versions=versions(),
        person=name,
        typical=user is None,
        masked=masked,
        step=step,
        ties=exposure(positions, rated, width, person, name),
        item=None
        if rating is None
        else item_effect(population, rated, scenario, person, name, rating),
        inference=_inference(run, person, _Names(population, masked)),
        scenario=resolve(scenario, population).model_dump(mode="json"),
    )


def _inference(run: Run, person: int, names: _Names) -> Inference | None:
    platform, targeting, settings = run.model.platform, run.model.targeting, run.scenario.targeter
    if not (targeting and settings):
        return None
    campaign, published = targeting.campaign, targeting.campaign.published
    view = run.model.cloaking.view(person, targeting.trait, Needs())
    likes, real = view.likes, np.setdiff1d(view.likes, view.decoys)
    targeted, scale = bool(campaign.targeted[person]), published.spread or 1.0

    def escape(one: Published) -> Counterfactual:
        if (score := one.scorer.score(likes)) <= one.goal(hiding=bool(campaign.marked[person])):
            return Counterfactual(NOTHING, score, "found")
        return one.scorer.counterfactual(likes, one.goal(), real)

    found = escape(published) if targeted else Counterfactual(NOTHING, 0.0, "found")
    if targeted and campaign.remembers:
        found = Counterfactual(NOTHING, 0.0, "impossible")
    hide = found.hide if found.outcome == "found" else NOTHING
    drops = _drops(published, likes, real)
    telling = descending(drops)[: np.count_nonzero(drops > 0)]
    order = np.concatenate([found.hide, real[telling][~np.isin(real[telling], found.hide)]])
    curve = published.scorer.trail(likes, order[: max(_CURVE, 2 * len(hide))]) - published.goal()
    curve[0] = campaign.scores[person] - published.cutoff
    models = {model.key: model for model in (*PAPER_MODELS, *settings.response.models())}
    others = [] if campaign.remembers else list(targeting.rivals(list(models.values())))
    bars = [(one.scorer, one.goal(), one.spread) for one in (published, *others)]
    left = np.setdiff1d(likes, hide)
    enough = len(hide) and all(one.scorer.score(left) <= one.goal() for one in others)
    settled = enough or campaign.remembers or found.outcome == "impossible"
    robust = found if settled else joint_counterfactual(bars, likes, real)
    return Inference(
        trait=targeting.trait,
        model=published.model.name,
        exact=isinstance(published.scorer, Linear),
        in_panel=person in targeting.panel,
        remembered=campaign.remembers,
        forgets_after=settings.forgets_after,
        penalty=published.penalty / scale,
        likes=len(likes),
        likes_to_come=len(
            platform.population.among(person, platform.population.is_like & ~platform.present)
        ),
        targeted=targeted,
        above=float(curve[0] / scale),
        outranks=float((campaign.scores[targeting.audience] < campaign.scores[person]).mean()),
        reasons=[
            Reason(like=names.of(real[[place]])[0], weight=float(drops[place] / scale))
            for place in telling[:_REASONS]
        ],
        escape=names.escape(found),
        curve=[] if campaign.remembers else (curve / scale).tolist(),
        other_models=[
            OtherModel(
                model=one.model.name,
                targeted=one.scorer.score(likes) > one.goal(hiding=bool(campaign.marked[person])),
                targeted_after=one.scorer.score(left) > one.goal(),
                escape=names.escape(escape(one)),
            )
            for one in others
        ],
        robust=names.escape(robust),
        recommendations=_recommendations(platform, person, hide, view.everywhere, names),
    )


class _Names:
    """Items' names or, to keep a real person's list private, numbers in order of appearance."""

    def __init__(self, population: Population, masked: bool) -> None:
        self._names = population.item_names
        self._masked = masked
        self._numbers: dict[int, int] = {}

    def of(self, items: Ints) -> list[str]:
        if not self._masked:
            return self._names[items].tolist()
        numbers = self._numbers
        return [f"item {numbers.setdefault(item, len(numbers) + 1)}" for item in items.tolist()]

    def escape(self, found: Counterfactual) -> Escape:
        hide = self.of(found.hide) if found.outcome == "found" else []
        return Escape(outcome=found.outcome, hide=hide)


def _find(user: str, population: Population) -> int:
    if not len(places := np.flatnonzero(population.person_ids == user.strip())):
        raise InputError(
            f"--user: nobody has the id '{user[:80]}'. Ids are text, so 007 is not 7, and "
            "`min_likes` may have dropped them. Leave --user out to see a typical target."
        )
    return int(places[0])


def _played(scenario: Scenario, population: Population, step: int) -> Run:
    if step > scenario.steps:
        raise InputError(f"--step {step}: the scenario ends at step {scenario.steps}.")
    run = Run(scenario.model_copy(update={"attackers": ()}), population)  # they change no cloak
    for _ in range(step):
        run.model.step()
    return run


def typical(targeting: Targeting, platform: Platform, rank: float = 0.5) -> int:
    """The target at this quantile of effort."""
    if not len(targets := targeting.audience[targeting.targeted]):
        raise InputError("nobody is targeted at this step. Name someone with --user.")
    published, likes = targeting.campaign.published, platform.sight().whole()
    efforts = published.scorer.efforts(likes[targets], published.goal())
    stuck_last = np.argsort(np.where(efforts < 0, np.inf, efforts), kind="stable")
    return int(targets[stuck_last[int((len(targets) - 1) * rank)]])


def _drops(published: Published, likes: Ints, real: Ints) -> Floats:
    without_each = published.scorer.flips(likes, real)(np.zeros(len(real), bool))
    return published.scorer.score(likes) - without_each


def _recommendations(
    platform: Platform, person: int, hide: Ints, affected: bool, names: _Names
) -> Recommendations:
    """This hides the Likes for real, so the run is spent afterwards."""
    service, population = platform.service, platform.population

    def listed() -> list[str]:
        top = service.top(service.neighbours(person), service.list_length)
        return names.of(top.items)

    before, own = listed(), population.among(person, platform.visible)
    platform.hide(person, own[np.isin(population.item[own], hide)], everywhere=True)
    return Recommendations(affected=affected, before=before, after=listed())
