"""The seat of one targeted person."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from ..agents.cloaks.minimal import Minimal
from ..agents.user import User
from ..reports import tables
from ..reports.terminal import paragraph
from ..reports.words import counted, listed, people
from ..scenarios.running import Run
from ..simulator.arrays import Ints, descending
from ..simulator.auditor.settings import Auditing
from ..simulator.config import Held
from ..simulator.errors import InputError
from ..simulator.moves import NOTHING, Cloak
from ..simulator.results import Row
from ..simulator.roles import UserStrategy
from ..simulator.views import UserView
from ..studies.explain.study import typical
from .dialogue import MoveError, Verbs, picked
from .seat import Seat

_SHOWN = 8
_RANK = 0.8  # in effort: a target near the cutoff would often drift under it unaided


class _Asks(UserStrategy):
    seat: Held

    def cloak(self, view: UserView) -> Cloak:
        return self.seat.value.move(view)


class UserSeat(Seat):
    verbs: ClassVar[Verbs] = {
        "hide": ("N N ...", "hide these Likes, by number or name"),
        "show": ("N N ...", "stop hiding them"),
        "likes": ("", "list all of your Likes"),
    }
    unmatched: ClassVar[Mapping[str, str]] = {"obfuscate": "adds decoys"}

    def aim(self) -> str:
        return "your mean payoff: being targeted costs 1 a step, and each hidden Like a little"

    def rivals(self) -> dict[str, Any]:
        kinds = {kind: one for kind, one in UserStrategy.kinds().items() if kind != "robust"}
        usual = {kind: one.model_validate({}) for kind, one in kinds.items()}
        margins = {f"minimal, margin {margin}": Minimal(margin=margin) for margin in (0.5, 1)}
        return {"doing nothing": Minimal(looks=0), **usual, **margins}

    def learner(self) -> UserStrategy:
        return _Asks(kind="you", when="always", seat=Held(self, "you"))

    def start(self, strategy: UserStrategy) -> Run:
        if not self.scenario.targeter:
            raise InputError("this scenario has no targeter to hide from. Take another seat.")
        users = (*self.scenario.users, strategy.model_copy(update={"share": 0}))
        run = self.changed(users=users, attackers=(), auditor=Auditing(sample=0))
        model = run.model
        assert model.targeting
        self._person = typical(model.targeting, model.platform, _RANK)
        model.cloaking.enlist(User(model, self._person, model.crowd.groups[-1]))
        return run

    def score(self, run: Run) -> float:
        audit, payoffs = run.model.auditor.cloaking, []
        assert audit
        self.steps(run, lambda: payoffs.append(audit.payoffs[self._person]))
        return float(np.mean(payoffs))

    def move(self, view: UserView) -> Cloak:
        self._view, self._hidden = view, view.hidden
        self._own = own = np.union1d(view.free, view.hidden)
        if published := view.told.published:
            self._own = own[descending(published.scorer.weights[own])]
        self.dialogue.say(self._standing())
        self._list(_SHOWN)
        self.dialogue.turn(self.verbs, self._hint, self._act)
        hide = self._hidden[~np.isin(self._hidden, view.hidden)]
        return Cloak(hide=hide, show=np.setdiff1d(view.hidden, self._hidden))

    def _act(self, verb: str, rest: str) -> None:
        if verb == "likes":
            return self._list(len(self._own))
        chosen = self._own[picked(rest, self._names(self._own), "Like")]
        kept = self._hidden[~np.isin(self._hidden, chosen)]
        hidden = np.append(kept, chosen if verb == "hide" else NOTHING)
        if len(np.setdiff1d(hidden, self._view.hidden)) > self._view.budget:
            raise MoveError(f"You can hide {self._view.budget:g} Likes in a step.")
        self._hidden = hidden
        return self.dialogue.say(f"You hide {counted(len(hidden), 'Like')}. {self._standing()}")

    def _names(self, items: Ints) -> list[str]:
        return self.population.item_names[items].tolist()

    def _likes(self) -> Ints:
        return np.setdiff1d(np.append(self._view.likes, self._view.hidden), self._hidden)

    def _standing(self) -> str:
        view = self._view
        if (published := view.told.published) is None:
            told = "are targeted" if view.told.targeted else "are not targeted, or not told"
            return f"As the step began, you {told} as '{view.trait}'. The model is withheld."
        gap = published.scorer.score(self._likes()) - published.goal(hiding=bool(len(self._hidden)))
        return (
            f"{published.model.name.upper()} scores you for '{view.trait}' at "
            f"{abs(gap) / (published.spread or 1):.2f} deviations "
            f"{'above' if gap > 0 else 'under'} its last cutoff."
        )

    def _list(self, most: int) -> None:
        published, table = self._view.told.published, tables.grid("no.", "", "weight", "")
        for place, item in enumerate(self._own[:most].tolist(), start=1):
            weight = "a reason" * (item in self._view.told.reasons)
            if published:
                weight = f"{published.scorer.weights[item] / (published.spread or 1):+.2f}"
            name = paragraph(str(self.population.item_names[item]))
            table.add_row(str(place), name, weight, "hidden" * (item in self._hidden))
        self.dialogue.show([table])

    def _hint(self) -> str:
        view, likes = self._view, self._likes()
        if published := view.told.published:
            if published.scorer.score(likes) <= published.goal(hiding=bool(len(self._hidden))):
                if published.penalty:
                    return "you are under the cutoff, and hiding is held against you. Try `next`."
                return "you are under the cutoff, but it may move. Hide more, or go to `next`."
            hide, why = published.escape(likes, np.intersect1d(likes, self._own)), "gets you under"
        else:
            hide, why = np.setdiff1d(view.told.reasons, self._hidden), "takes away the reasons"
        numbers = " ".join(map(str, np.flatnonzero(np.isin(self._own, hide)) + 1))
        if numbers:
            return f"`hide {numbers}` {why}."
        if not published:
            return "without the model you can only guess. Hide a few, or save the effort: `next`."
        if published.penalty and len(self._hidden):
            hidden = " ".join(map(str, np.flatnonzero(np.isin(self._own, self._hidden)) + 1))
            return f"hiding is held against you, and no cloak is enough. `show {hidden}` ends that."
        return "no set of Likes gets you under. Try `next`."

    def explain(self, before: Row, row: Row) -> str:
        model = self.run.model
        assert model.targeting and model.auditor.cloaking
        targeting, person = model.targeting, self._person
        now, last = targeting.campaign, targeting.before
        likes = model.cloaking.view(person, targeting.trait, Minimal().needs()).likes
        score, causes = now.published.scorer.score(likes), []
        if targeting.trained:
            causes.append(f"the targeter trained {now.published.model.name.upper()} afresh")
        elif moved := (now.published.cutoff - last.published.cutoff) / (now.published.spread or 1):
            causes.append(f"the cutoff {'rose' if moved > 0 else 'fell'} by {abs(moved):.2f}")
        if now.scores[person] > score:
            causes.append("it counts what you hid, or that you hid it")
        if refused := len(self._hidden) > model.platform.hidden[person]:
            causes.append("the rules refused some of your cloak")
        escaped = last.published.scorer.score(likes) <= last.published.cutoff
        if not now.targeted[person]:
            said = "You are not targeted."
        elif escaped or refused:
            said = (
                f"You are targeted all the same: {listed(causes) or 'you tie for the last place'}."
            )
        else:
            said = "You are targeted: your score stayed above the cutoff."
        others = f" Targeted only because people cloak: {people(row['displaced'])}."
        payoff = model.auditor.cloaking.payoffs[person]
        return f"{said} Your payoff is {payoff + 0.0:.2f}.{others * bool(row['displaced'])}"
