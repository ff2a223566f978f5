"""The report on one person."""

from collections import Counter
from collections.abc import Iterator

from ...studies.explain.records import Escape, Explanation, Inference
from .. import charts, tables
from ..ending import ending
from ..formats import Csv, Tables, as_csv
from ..kind import Kind
from ..terminal import Parts, bullets, heading, paragraph
from ..words import counted, listed, percent
from .ties import tie_findings, tie_report


def _curve(whole: Explanation) -> Csv:
    curve = whole.inference.curve if whole.inference else []
    rows = [{"hidden": count, "above_cutoff": above} for count, above in enumerate(curve)]
    return as_csv(rows, ["hidden", "above_cutoff"])


TABLES: Tables[Explanation] = {"curve.csv": _curve}


def findings(whole: Explanation) -> list[str]:
    if (found := whole.inference) is None:
        return tie_findings(whole)
    told = [_answer(found, f"At step {whole.step}, {whole.person}"), _standing(found)]
    if found.escape.hide:
        told += [_other_models(found), _cost(found)]
    elif others := [one.model.upper() for one in found.other_models if one.targeted]:
        told.append(f"They would be targeted under {listed(others)}.")
    return told + tie_findings(whole)


def report(whole: Explanation) -> Parts:
    answer, *rest = findings(whole)
    yield paragraph(answer, "bold")
    if whole.inference:
        yield from _inference(whole.inference)
    yield from tie_report(whole)
    yield from ending(whole, rest, _caveats(whole))


def _inference(found: Inference) -> Parts:
    yield heading("The Likes behind the score")
    if found.reasons:
        table = tables.grid("", "weight")
        for reason in found.reasons:
            table.add_row(paragraph(reason.like), f"{reason.weight:.2f}")
        yield table
        yield paragraph(
            "weight: how far the score falls without that Like, in standard deviations of scores.",
            "dim",
        )
    else:
        yield paragraph("None of their Likes raises it.")
    if found.escape.hide:
        yield heading("What to hide")
        yield bullets(found.escape.hide)
    if len(found.curve) > 1:
        yield heading("The score as Likes are hidden")
        yield charts.line(
            "deviations above the cutoff (---)", dict(enumerate(found.curve)), level=0
        )
    if found.other_models:
        yield from _models_table(found)
    if changed := _changes(found):
        yield heading("Recommendations, if the set is hidden everywhere")
        yield bullets(changed)


def _answer(found: Inference, who: str) -> str:
    under = f"'{found.trait}' by {found.model.upper()}"
    if not found.targeted and found.above > 0:
        return f"{who} ties for the last places as {under}, and is spared only by lot."
    if not found.targeted:
        return f"{who} is not targeted as {under}, and need hide nothing."
    if found.remembered:
        way = "cannot escape by hiding Likes, because the targeter remembers them"
    elif found.escape.outcome == "impossible":
        way = "cannot escape by hiding Likes: even the lowest score that they can reach is too high"
    elif found.escape.outcome == "gave up":
        way = "the search for Likes to hide gave up; there may still be a way out"
    elif not found.escape.hide:
        way = "need hide no more: only remembered Likes keep them above the cutoff"
    else:
        way = f"can escape by hiding {len(found.escape.hide):,} of {counted(found.likes, 'Like')}"
    return f"{who} is targeted as {under}, and {way}."


def _standing(found: Inference) -> str:
    return (
        f"Their score is {abs(found.above):.2f} standard deviations "
        f"{'above' if found.above > 0 else 'under'} the cutoff, and higher than that of "
        f"{percent(found.outranks)} of the people outside the panel."
    )


def _other_models(found: Inference) -> str:
    caught = [one.model.upper() for one in found.other_models if one.targeted_after]
    if not caught:
        others = listed([one.model.upper() for one in found.other_models])
        return f"With that set hidden, they are untargeted under {others} as well."
    remedy = {
        "found": f"Hiding {counted(len(found.robust.hide), 'Like')} defeats them all at once.",
        "impossible": "No set defeats them all at once.",
        "gave up": "The search found no set that defeats them all at once.",
    }
    return f"That set does not defeat {listed(caught)}. {remedy[found.robust.outcome]}"


def _cost(found: Inference) -> str:
    lists = found.recommendations
    if not lists.before:
        return "They get no recommendations as it is, so the cloak costs them none."
    lost = (Counter(lists.before) - Counter(lists.after)).total()
    loss = f"{lost} of their top {len(lists.before)} recommendations"
    if lists.affected:
        return f"Cloaks hide Likes from the recommender too, so this one loses {loss}."
    return (
        "Cloaked Likes still feed the recommender here, so this costs no recommendations. "
        f"Hidden everywhere, it would lose {loss}."
    )


def _models_table(found: Inference) -> Parts:
    yield heading("Other models")
    after = ["with the set hidden"] if found.escape.hide else []
    table = tables.grid("", "now", *after, "Likes to hide")
    word = {True: "targeted", False: "safe"}
    for one in found.other_models:
        states = [word[one.targeted], *[word[one.targeted_after]] * len(after)]
        table.add_row(paragraph(one.model.upper()), *states, _size(one.escape))
    table.add_row("all at once", "", *[""] * len(after), _size(found.robust))
    yield table
    if found.robust.hide and found.robust.hide != found.escape.hide:
        yield paragraph(f"To defeat them all: {'; '.join(found.robust.hide)}.")


def _size(escape: Escape) -> str:
    return {"impossible": "uncloakable", "gave up": "gave up"}.get(
        escape.outcome, f"{len(escape.hide):,}"
    )


def _changes(found: Inference) -> list[str]:
    before, after = found.recommendations.before, found.recommendations.after
    return [f"loses {name}" for name in before if name not in after] + [
        f"gains {name}" + ", which they hid" * (name in found.escape.hide)
        for name in after
        if name not in before
    ]


def _caveats(whole: Explanation) -> Iterator[str]:
    found = whole.inference
    if whole.typical:
        who = "the middle one of the targets, by effort" if found else "the most central person"
        yield f"This is {who}; --user names another."
    if whole.masked:
        yield "Their id and items are left out; --reveal shows them."
    if found is None:
        return
    if found.likes_to_come:
        yield (
            f"The targeter has not seen {found.likes_to_come:,} more of their Likes, which are to "
            "come or withheld; --set data.history=1 --set auditor.sample=0 shows it all."
        )
    if found.in_panel:
        yield "They are in the panel: the targeter knows their trait, and trained on their Likes."
    if found.penalty:
        yield f"The act of hiding adds {found.penalty:.2f} to a score, which is allowed for."
    if found.forgets_after:
        yield f"Hiding takes effect after {counted(found.forgets_after, 'step')}, when it forgets."
    if found.escape.hide:
        if not found.exact:
            yield "The model is not linear, so a smaller set may exist."
        yield "The set holds against today's models and cutoffs. `run` shows how long it lasts."


KIND = Kind(Explanation, report, findings, TABLES)
