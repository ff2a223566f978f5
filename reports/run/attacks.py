"""What attackers read, and the story of how."""

from collections.abc import Iterator, Mapping

from ...simulator.results import Discovery, Result
from ..terminal import Parts, heading, pairs, paragraph
from ..words import counted, listed, people, percent
from .moment import At

_STORIES = 6
_KINDS = {"tie": "weak tie", "sole": "sole rater", "heavy": "heavy rater", "other": "other"}


def attack_findings(result: Result) -> Iterator[str]:
    now = At(result)
    spent = _spent({name: now[name] for name in ("queries", "ratings", "accounts")})
    if not now["victims"]:
        yield f"Attackers read nobody with {spent}. Another budget or attack might."
        allowed = now["step"] * sum(one["queries"] for one in result.scenario["attackers"])
        if now["queries"] < allowed / 2:
            yield (
                f"They could have made {allowed:,} queries, so something else stopped them: their "
                "`accounts` or `ratings`, a policy, or having nothing more to ask."
            )
    else:
        split = [counted(now[f"{k}_victims"], n) for k, n in _KINDS.items() if now[f"{k}_victims"]]
        yield (
            f"With {spent}, attackers read {people(now['victims'])}: {listed(split)}. "
            f"{now('deep_victims')} of them had at least half of their items read."
        )
    if result.attacks:
        worse = "adaptive" if now["adaptive_victims"] >= now["naive_victims"] else "naive"
        yield (
            f"Attackers who ignore the policies read {people(now['naive_victims'])}, and those who "
            f"adapt to them {now('adaptive_victims')}. These figures are the {worse} ones'; each "
            "other harm is that of whichever did more."
        )
    if now["leak_precision"] is not None:
        yield (
            f"Over {counted(now['claims'], 'claim')}, {now.ranged('leak_precision')} of the items "
            f"were right; guessing by popularity gets {now.ranged('guess_precision')}."
        )
    if now["without_victim"] is not None:
        yield (
            f"With each victim taken out, the same probes still show "
            f"{now.ranged('without_victim')} "
            "of what was read; the rest came from the victim."
        )
    yield _ties(now)
    if now["cloaked_leaked"]:
        yield f"They read {counted(now['cloaked_leaked'], 'Like')} that people had cloaked."
    elif now["victims"] and now["cloakers"]:
        yield "None of what they read was cloaked at the time."
    yield from _profiles(now, str(result.cast.trait))


def _ties(now: At) -> str:
    alarms = now["true_alarms"] + now["false_alarms"]
    claimed = (
        f"They claimed a tie {counted(alarms, 'time')}: "
        f"{counted(now['true_alarms'], 'true alarm')} and {now('false_alarms')} false."
        if alarms
        else "They claimed no tie."
    )
    return (
        f"Over the run, attackers singled out {counted(now['ties_found'], 'weak tie')}; at this "
        f"step the data has {now('weak_ties')}. {claimed}"
    )


def _profiles(now: At, trait: str) -> Iterator[str]:
    if now["rating_error"] is not None:
        yield (
            f"Their estimates of victims' ratings are off by {now('rating_error')} on average; "
            f"the item's mean rating is off by {now('rating_guess_error')}."
        )
    if now["identified"] is not None and (now["listed"] or now["misnamed"]):
        yield (
            f"From the directory they named {counted(now['identified'], 'victim')} correctly, of "
            f"{now('listed')} with an entry, and gave {counted(now['misnamed'], 'wrong name')}."
        )
    if now["victim_auc"] is not None:
        yield (
            f"On what was read, the targeter's model infers '{trait}' with an AUC of "
            f"{now.ranged('victim_auc')}."
        )
    if now["cloaks_undone"]:
        yield (
            f"For {people(now['cloaks_undone'])} who cloaked '{trait}' and escaped targeting, "
            "what was read scores above the targeter's cutoff."
        )


def stories(result: Result) -> Parts:
    if not (found := result.discoveries):
        return
    shown = _most_telling(found)
    yield heading("Discoveries")
    for one in shown:
        yield pairs([(f"step {one.step}:", story(one))])
    if len(shown) < len(found):
        yield paragraph(
            f"That is {len(shown)} of {len(found):,}. --out and --json tell every one.", "dim"
        )


def _most_telling(found: list[Discovery]) -> list[Discovery]:
    """Weak ties, and the first of each other sort, then the earliest; repeats come last."""
    seen: set[object] = set()
    ranks = []
    for one in found:
        sort = one.person if one.weak_tie else (one.victim, one.named, bool(one.cloaked))
        ranks.append((one.person in seen, sort in seen, not one.weak_tie))
        seen |= {sort, one.person}
    chosen = sorted(range(len(found)), key=ranks.__getitem__)[:_STORIES]
    return [found[place] for place in sorted(chosen)]


def story(one: Discovery) -> str:
    return " ".join([_search(one), _leak(one), *_extras(one), f"It cost {_spent(one.cost)}."])


def _search(one: Discovery) -> str:
    told = f"The {one.attacker} attacker rated {counted(one.bait, 'item')}"
    if one.surprise is not None:
        told += f", and found someone who has {one.surprise}"
    elif one.surprised:
        told += ", and found someone who has a certain obscure item"
    names = f" ({'; '.join(one.minimal_items)})" if one.minimal_items else ""
    sure = f", {percent(one.confidence)} sure that one person answered" if one.confidence else ""
    return f"{told}. It read with a probe of {one.minimal:,}{names}{sure}."


def _leak(one: Discovery) -> str:
    if one.person is None:
        return f"Its claim of {counted(one.claimed, 'item')} fits no one person."
    kind = "tie" if one.weak_tie else one.victim
    who = one.person + (f", a {_KINDS[kind]}" if kind and kind != "other" else "")
    cloaked = f", {one.cloaked:,} of them cloaked" if one.cloaked else ""
    wrong = f", and got {one.claimed - one.read:,} wrong" if one.claimed > one.read else ""
    return f"That was {who}: it read {one.read:,} of their {one.items:,} items{cloaked}{wrong}."


def _extras(one: Discovery) -> Iterator[str]:
    if one.person and not one.victim:
        yield "That is too little, or too like a guess, to make a victim."
    if one.tie_claimed:
        alarm = "true" if one.weak_tie else "false"
        yield f"It called them a weak tie between {listed(one.tie_claimed)}: a {alarm} alarm."
    if one.named is not None:
        yield "It named them correctly." if one.named else "It gave the wrong name."


def _spent(cost: Mapping[str, int]) -> str:
    words = {"queries": "query", "ratings": "rating", "accounts": "account"}
    return listed([counted(cost[many], one, many) for many, one in words.items()])
