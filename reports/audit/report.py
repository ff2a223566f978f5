"""The report of an audit: the verdict, then the evidence for each of its questions."""

from collections.abc import Iterator

from ...studies.audit.records import Audit, Inferred, Outcome
from ...studies.compare.records import Comparison, Effect
from ...studies.weak_ties.records import Position
from .. import charts, tables
from ..compare.report import marked, overview, trade_offs
from ..ending import ending
from ..formats import Tables, as_csv, as_flow, records_csv
from ..kind import Kind
from ..limits import bound
from ..run.moment import At
from ..setting import data_lines, player_lines, trait_line
from ..terminal import Parts, heading, pairs, paragraph
from ..weak_ties.survey import who_connects
from ..words import BLANK, counted, ranged, shown
from .findings import auc, findings

TABLES: Tables[Audit] = {
    "traits.csv": lambda audit: records_csv(audit.traits, Inferred),
    "cloaking.csv": lambda audit: records_csv(audit.outcomes, Outcome),
    "bridging.csv": lambda audit: records_csv(audit.ties.bridging, Position),
    "steps.csv": lambda audit: as_csv(audit.run.steps),
    "effects.csv": lambda audit: records_csv(
        audit.policies.effects if audit.policies else [], Effect
    ),
}


def report(audit: Audit) -> Parts:
    verdict, *rest = findings(audit)
    yield paragraph(verdict, "bold")
    yield heading(f"{audit.name}: what was read, and what was run")
    traits = [trait_line(audit.data, name) for name in audit.data.traits]
    limits = [("Limit", bound(check)) for check in audit.limits]
    yield pairs([*data_lines(audit.data), *traits, *player_lines(audit.scenario), *limits])
    if audit.traits:
        yield from _inference(audit)
    for trait in audit.traits:
        if trait.risk == "can be inferred":
            yield from _cloaking(audit, trait)
    if audit.ties.weak_ties:
        yield from who_connects(audit.ties)
    if audit.run.cast.attackers:
        yield from _attack(audit)
    if study := audit.policies:
        yield from _settings(study)
        yield from overview(study, marked(study))
        yield from trade_offs(study, marked(study))
    yield from ending(audit, rest, _caveats(audit))


def _inference(audit: Audit) -> Parts:
    yield heading("How well each trait can be inferred")
    table = tables.grid("", "model", "AUC", "exposed", "effort", "")
    for one in audit.traits:
        cells = shown("model", one.model), auc(one.auc), ranged(one.exposed)
        table.add_row(paragraph(one.trait), *cells, shown("effort", one.effort), one.risk)
    yield table
    yield ""
    yield tables.meanings(tables.Section("", ("auc", "exposed", "effort")))


def _cloaking(audit: Audit, trait: Inferred) -> Parts:
    yield heading(f"Cloakers of '{trait.trait}' who are protected, if the targeter")
    table = tables.grid(
        "", "at step 1", f"at step {audit.run.planned_steps}", "hidden", "displaced"
    )
    for one in audit.outcomes:
        if one.trait == trait.trait:
            name = one.response + " (worst)" * (one.response == trait.worst)
            costs = shown("hidden", one.hidden), shown("displaced", one.displaced)
            table.add_row(name, ranged(one.first), ranged(one.last), *costs)
    yield table
    yield ""
    yield tables.meanings(tables.Section("", ("hidden", "displaced")))


def _attack(audit: Audit) -> Parts:
    now = At(audit.run)
    yield heading(f"What a prober reads, on seed {audit.seed}")
    rows = [
        (
            "Spent",
            f"{now('queries')} queries, {now('ratings')} ratings, {now('accounts')} accounts",
        ),
        ("Victims", f"{now('victims')}, of whom {now('deep_victims')} had half their items read"),
    ]
    for label, metric, meaning in (
        ("Right", "leak_precision", f"of the items in {counted(now['claims'], 'claim')}"),
        ("Guess", "guess_precision", "of as many popular items"),
        ("Without", "without_victim", "of what was read still shows with the victim taken out"),
    ):
        blank = now[metric] is None
        text = f"{BLANK} {now.why_blank(metric)}" if blank else f"{now.ranged(metric)} {meaning}"
        rows.append((label, text))
    yield pairs(rows)
    if chart := charts.victims(audit.run):
        yield ""
        yield chart


def _settings(study: Comparison) -> Parts:
    yield heading("The settings that were tried, as a scenario writes them")
    changes = study.scenario["what_if"].items()
    yield pairs((name, as_flow(change)[1:-1].replace(", start: 0", "")) for name, change in changes)


def _caveats(audit: Audit) -> Iterator[str]:
    yield "Ranges are 95% intervals."
    if targeter := audit.scenario["targeter"]:
        yield "Traits are measured outside the targeter's panel; a better model may infer more."
        if audit.policies:
            yield f"Policies are judged on '{targeter['trait']}', against the scenario's response."
        if (model := targeter["model"])["kind"] == "fitted":
            yield (
                f"Your model's class '{model['positive']}' is read as '{targeter['trait']}'. If it "
                "was trained on these people, its AUC is too high."
            )
    if audit.run.cast.attackers:
        yield "A larger budget or a cleverer attacker may read more people."
    if audit.ties.masked:
        yield "Nobody is named without --reveal."


KIND = Kind(Audit, report, findings, TABLES)
