"""The `audit` command."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from ..simulator.errors import InputError
from .delivery import Delivery
from .options import (
    Changes,
    Jobs,
    Json,
    Limits,
    Out,
    Overwrite,
    Plugins,
    Replicates,
    Reveal,
    Scheduler,
    Seed,
)


def _text(metavar: str, about: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=about)


def audit(
    interactions: Annotated[
        str,
        typer.Argument(metavar="INTERACTIONS", help="A file of them, a dataset, or a scenario."),
    ],
    people: Annotated[Path | None, _text("FILE", "A row for each person, with traits.")] = None,
    items: Annotated[Path | None, _text("FILE", "Each item's name and categories.")] = None,
    trait: Annotated[list[str] | None, _text("TEST", "Such as gender=F, or 'age>=37'.")] = None,
    column: Annotated[
        list[str] | None, _text("[FILE.]PART=NAME", "Such as item=film, or people.person=no.")
    ] = None,
    values: Annotated[str | None, _text("KIND", "ratings, counts, choices or presence.")] = None,
    missing: Annotated[list[str] | None, _text("VALUE", "Stands for no interaction.")] = None,
    wide: Annotated[bool, typer.Option("--wide", help="There is a column for each item.")] = False,
    encoding: Annotated[str | None, _text("NAME", "Of the files, such as cp1252.")] = None,
    model: Annotated[Path | None, _text("FILE", "Your model of the first trait (skops).")] = None,
    queries: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="The attacker's budget for a step.")
    ] = None,
    policies: Annotated[bool, typer.Option(help="Compare policies too. It takes longest.")] = True,
    limits: Limits = None,
    replicates: Replicates = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    reveal: Reveal = False,
    changes: Changes = None,
    _: Plugins = None,
    seed: Seed = None,
    out: Out = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Audit your own data: inference, cloaking, weak ties, probing and policies."""
    delivery = Delivery(out, overwrite, json)
    files = ["interactions", *["people"] * bool(people), *["items"] * bool(items)]
    flags = [
        ("--people", "data.people.file", people),
        ("--items", "data.items.file", items),
        ("--values", "data.interactions.values", values),
        ("--missing", "data.interactions.missing", missing or None),
        ("--wide", "data.interactions.wide", wide or None),
        *(("--encoding", f"data.{file}.encoding", encoding) for file in files),
        ("--model", "targeter.model", model and {"kind": "fitted", "file": model}),
        ("--queries", "attackers.0.queries", queries),
        *_columns(column or []),
    ]
    with delivery.study("audit") as progress:
        from ..scenarios import shorthand
        from ..scenarios.loading import validated
        from ..scenarios.merging import assign, given
        from ..studies.audit import plan, study
        from ..studies.runs.pool import Workers

        own = [given(key, value, flag) for flag, key, value in flags if value is not None]
        own += [*shorthand.traits(trait or ()), *shorthand.shared(limits, replicates)]
        source = validated(assign(plan.subject(interactions), changes or (), seed, own))
        found = study.audit(source, policies, reveal, Workers(jobs, scheduler), progress)
    delivery.deliver(found)


def _columns(options: list[str]) -> Iterator[tuple[str, str, dict[str, str | None]]]:
    for option in options:
        key, equals, name = option.partition("=")
        file, _, part = key.strip().lower().rpartition(".")
        if not (equals and part) or file not in ("", "interactions", "people", "items"):
            raise InputError(
                f"--column {option[:80]}: write PART=NAME for the interactions, or "
                "people.PART=NAME or items.PART=NAME, such as people.person=account."
            )
        place = f"data.{file or 'interactions'}.columns"
        yield f"--column {option[:80]}", place, {part: name.strip() or None}
