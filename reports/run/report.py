"""The report of one run: the answer, the evidence, and the findings."""

from collections.abc import Iterator
from itertools import groupby

from ...simulator.auditor.metrics import METRICS
from ...simulator.results import Event, Result, Row
from .. import charts, tables
from ..ending import ending
from ..kind import Kind
from ..setting import data_lines, player_lines, trait_line
from ..terminal import Parts, bullets, heading, pairs, paragraph
from ..words import BLANK, counted, listed, people
from .attacks import stories
from .files import TABLES
from .findings import findings
from .parts import parts_report

MOST_ROWS = 41


def report(result: Result) -> Parts:
    headline, *found = findings(result)
    yield paragraph(headline, "bold")
    if result.partial:
        done = len(result.steps) - 1
        yield paragraph(f"PARTIAL: stopped after step {done} of {result.planned_steps}.", "yellow")
    yield heading(f"{result.name}: {counted(result.planned_steps, 'step')}, seed {result.seed}")
    traits = [trait_line(result.data, result.cast.trait)] if result.cast.trait else []
    yield pairs([*data_lines(result.data), *traits, *player_lines(result.scenario)])
    rows = _thinned(result)
    for section in tables.sections(result):
        yield heading(section.title)
        yield tables.per_step(section, rows)
        yield ""
        yield tables.meanings(section)
        yield from (paragraph(text, "dim") for text in _blanks(result, section))
    if len(rows) < len(result.steps):
        yield ""
        yield paragraph("The tables show some of the steps. --out and --json give them all.")
    yield from parts_report(result)
    if drawn := charts.of_run(result):
        yield heading("By step")
        yield drawn
    if result.events:
        yield heading("Events")
        yield bullets(_events(result.events))
    yield from stories(result)
    yield from ending(result, found, _caveats(result))


def _thinned(result: Result) -> list[Row]:
    every = -(-len(result.steps) // MOST_ROWS)
    notable = {1, len(result.steps) - 1, *(e.step for e in result.events if e.kind != "retrained")}
    return [row for step, row in enumerate(result.steps) if step % every == 0 or step in notable]


def _blanks(result: Result, section: tables.Section) -> Iterator[str]:
    reasons: dict[str, dict[str, None]] = {}
    for blanks in result.blanks:
        for metric in section.metrics:
            if metric in blanks:
                reasons.setdefault(blanks[metric], {})[METRICS[metric].label] = None
    for reason, labels in reasons.items():
        yield f"Where {listed(list(labels))} show{'s' * (len(labels) == 1)} {BLANK}, {reason}."


def _events(events: list[Event]) -> Iterator[str]:
    """Retraining, which may happen at every step, is told once for each stretch of it."""
    told: list[tuple[int, str]] = []
    training = [event for event in events if event.kind in ("retrained", "switched")]
    for text, group in groupby(training, key=lambda event: event.text):
        first, *later = (event.step for event in group)
        again = f", and {counted(len(later), 'more time')} up to step {later[-1]}" if later else ""
        told.append((first, text + again))
    told += [(e.step, e.text) for e in events if e.kind not in ("retrained", "switched")]
    return (f"step {step}: {text}" for step, text in sorted(told, key=lambda one: one[0]))


def _caveats(result: Result) -> Iterator[str]:
    if result.cast.trait:
        yield f"Targeting is measured on the {people(result.cast.audience)} outside the panel."
        targeter = result.scenario["targeter"]
        if targeter["response"].get("to") == targeter["model"]:
            yield "The targeter starts with the model that it would switch to."
        if targeter["cutoff"] == "frozen" and any(e.kind == "retrained" for e in result.events):
            yield "Each retraining sets a new cutoff, even a frozen one."
    if any(one.minimal_items is None for one in result.discoveries):
        yield "Victims and their items go unnamed unless `run` is given --reveal."
    if result.cast.sample:
        yield f"Recommendations are measured on {people(result.cast.sample)}."
    yield "Ranges are 95% intervals within this one run; another seed gives another run."


KIND = Kind(Result, report, findings, TABLES)
