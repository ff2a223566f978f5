"""The part of `explain` about weak ties."""

from collections.abc import Callable

from ...studies.explain.records import Explanation, Exposure, ItemEffect
from .. import tables
from ..terminal import Parts, heading, paragraph
from ..words import counted, listed, people, percent

_ROWS: dict[str, Callable[[Exposure], str]] = {
    "benefit: mean widest hammock to an unrated item": lambda one: f"{one.benefit:,.2f}",
    "unrated items that a neighbour has": lambda one: percent(one.reach),
    "neighbours": lambda one: f"{one.neighbours:,}",
    "risk: others' closeness that rests on them": lambda one: percent(one.loss),
    "others' shortest paths that run through them": lambda one: percent(one.carried),
    "items that only they have": lambda one: f"{one.sole_items:,}",
    "a weak tie": lambda one: "yes" if one.weak_tie else "no",
}


def tie_findings(found: Explanation) -> list[str]:
    one, who = found.ties, found.person.capitalize()[:1] + found.person[1:]
    if one.bridgers is None:
        why = "they do not have that many items in each of any two communities"
    else:
        others = "the only one" if one.bridgers == 1 else f"one of {people(one.bridgers)}"
        rarest = "" if one.weak_tie else "at the rarest, "
        why = f"{rarest}they are {others} to bridge {listed(one.between)}"
    told = [f"{who} is {'a' if one.weak_tie else 'not a'} weak tie at width {one.width}: {why}."]
    return told + ([_effect(found.item)] if found.item else [])


def _effect(effect: ItemEffect) -> str:
    old, new = effect.without, effect.with_it
    verb, make = ("takes", "makes") if effect.already else ("would take", "would make")

    def moved(what: str, before: str, after: str) -> str:
        if before == after:
            return f"{'leaves' if effect.already else 'would leave'} their {what} at {before}"
        return f"{verb} their {what} from {before} to {after}"

    told = (
        f"{'Their rating of' if effect.already else 'Rating'} {effect.item}, which "
        f"{counted(effect.raters, 'other has', 'others have')}, "
        f"{moved('benefit', f'{old.benefit:,.2f}', f'{new.benefit:,.2f}')}, and "
        f"{moved('risk', percent(old.loss), percent(new.loss))}."
    )
    if new.weak_tie and not old.weak_tie:
        told += f" It {make} them a weak tie between {listed(new.between)}."
    if not effect.raters:
        told += f" It {make} them its only rater, so any answer about it is theirs."
    return told


def tie_report(found: Explanation) -> Parts:
    effect = found.item
    columns = {"now": found.ties}
    if effect:
        columns = {"without it": effect.without, "with it": effect.with_it}
    yield heading(f"In the hammock graph{f', and with {effect.item}' if effect else ''}")
    table = tables.grid("", *columns)
    for label, cell in _ROWS.items():
        table.add_row(label, *map(cell, columns.values()))
    yield table
    if sample := found.ties.sample:
        yield paragraph(f"Risk and paths are estimated from {people(sample)}.", "dim")
