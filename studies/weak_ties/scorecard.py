"""The weak-ties paper's claims, each with its test."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..claims import Claim, verdict
from .accuracy import WIDE
from .newcomer import FILMS
from .records import Accuracy, Needed, Profile, Rewired

_ENOUGH = 30  # predictions, for their mean to be compared


def _claim(claim: str, test: str, paper: str, ours: str, holds: bool | None) -> Claim:
    return Claim(claim=claim, test=test, paper=paper, ours=ours, verdict=verdict(holds))


def _contrast(rows: Sequence[Accuracy], weights: Any) -> tuple[float, float]:
    """The 95% interval of a weighted sum of the rows' errors."""
    errors: Any = [row.error for row in rows]
    value = float(np.dot(weights, [error.value for error in errors]))
    reach = float(np.linalg.norm(np.multiply(weights, [one.high - one.value for one in errors])))
    return value - reach, value + reach


def _above(interval: tuple[float, float], bar: float = 0.0) -> bool | None:
    return True if interval[0] > bar else False if interval[1] < bar else None


def _errors(rows: Sequence[Accuracy]) -> str:
    return ", ".join(f"{row.error.value:.2f}" if row.error else "none" for row in rows)


def on_accuracy(accuracy: Sequence[Accuracy]) -> Iterator[Claim]:
    widths = {row.low: row for row in accuracy if row.by == "width"}
    bands = [row for row in widths.values() if row.tried >= _ENOUGH]
    sizes, places = [row.tried for row in bands], np.arange(len(bands))
    narrow, wide = bands[0], bands[-1]
    yield _claim(
        "Wider hammocks give better predictions",
        "the trend of error across the bands has a 95% interval under 0",
        "better, in its Figure 3",
        f"error {_errors([narrow])} from width {narrow.low}, {_errors([wide])} from {wide.low}",
        _above(_contrast(bands, sizes * (np.average(places, weights=sizes) - places))),
    )
    pair = [widths[max(low for low in widths if low < WIDE)], widths[WIDE]]
    yield _claim(
        "They improve abruptly at a width of about 110",
        f"error falls by a tenth from the band under {WIDE} to the next, by its 95% interval",
        "abruptly",
        f"error {_errors(pair)}",
        _above(_contrast(pair, [0.9, -1])),
    )
    shares: Any = [(widths[low].people, widths[low].items) for low in (53, WIDE)]
    yield _claim(
        "Wide hammocks reach few people, and most films",
        "each share is within 5 points of the paper's",
        "48% and 93% at width 53; under 25% and 86% past 110",
        "{:.0%} and {:.1%} at 53; {:.0%} and {:.1%} at 113".format(*shares[0], *shares[1]),
        all(
            abs(ours - theirs) <= 0.05
            for ours, theirs in zip([*shares[0], *shares[1]], (0.48, 0.93, 0.25, 0.86), strict=True)
        ),
    )
    two, three, four = lengths = [row for row in accuracy if row.by == "length"]
    yield _claim(
        "Longer paths give worse predictions",
        "error at length 3, less that at 2, has a 95% interval above 0",
        "worse, in its Figure 3",
        f"error {_errors([two, three])}",
        _above(_contrast([two, three], [-1, 1])),
    )
    errors = [row.error.value for row in lengths if row.error and row.tried >= _ENOUGH]
    yield _claim(
        "The decay is faster than linear",
        f"error rises more from length 3 to 4 than from 2 to 3, with {_ENOUGH} predictions each",
        "faster than linear",
        f"error {_errors(lengths)}; {four.tried} predictions at length 4",
        errors[2] - errors[1] > errors[1] - errors[0] if len(errors) == 3 else None,
    )


def on_movielens(real: Profile, connected: int, needed: Sequence[Needed]) -> Iterator[Claim]:
    yield _claim(
        "MovieLens is connected up to width 17",
        "one component at that width",
        "up to 17",
        f"up to {connected}",
        connected >= 17,
    )
    yield _claim(
        "MovieLens nests like clam shells",
        "no width leaves two components with a twentieth of the people each",
        "clam shells",
        real.shape,
        real.shape == "clam shells",
    )
    films = {row.film: row.raters for row in needed}
    yield _claim(
        "Table 1 counts its films' ratings",
        "the counts are equal",
        ", ".join(map(str, FILMS.values())),
        ", ".join(map(str, films.values())),
        list(films.values()) == list(FILMS.values()),
    )
    counts = {(row.film, row.benefit): row.median or float("inf") for row in needed}
    columns = [[counts[film, benefit] for film in films] for benefit in {b for _, b in counts}]
    yield _claim(
        "A less popular film takes more ratings",
        "at no benefit does a film need fewer than a more popular one, and at some it needs more",
        "more, in its Figure 6",
        ", ".join(f"{counts[film, 30]:g}" for film in films) + " for a benefit of 30",
        all(one == sorted(one) for one in columns) and any(one[0] < one[-1] for one in columns),
    )
    hit = next(iter(films))
    yield _claim(
        "For Star Wars, a benefit of 14 takes no more ratings than one of 5",
        "the median numbers of ratings are equal",
        "no extra ratings",
        f"{counts[hit, 5]:g} and {counts[hit, 14]:g}; MovieLens itself asks everyone for 20",
        counts[hit, 5] == counts[hit, 14],
    )


def on_small_worlds(rewired: Sequence[Rewired]) -> Iterator[Claim]:
    near = min(rewired, key=lambda row: abs(row.p - 0.01))
    yield _claim(
        "A little rewiring makes a small world",
        "at p = 0.01 length is under half of the ring's, and clustering over 90%",
        "for p between 0 and 0.1",
        f"length {near.length:.2f}, clustering {near.clustering:.2f}",
        near.length < 0.5 and near.clustering > 0.9,
    )
    for axis, field in (("p", "risk"), ("log p", "risk_by_decade")):
        rows = [row for row in rewired if getattr(row, field) is not None]
        risks = [getattr(row, field) for row in rows]
        peak = rows[int(np.argmax(risks))]
        yield _claim(
            f"Risk rises and then falls, as a rate in {axis}",
            "its peak is a quarter above both ends of the range",
            "rises rapidly, drops gradually; it does not say on which axis",
            f"{risks[0]:.3g} at first; highest, {max(risks):.3g}, from p = {peak.p:.2g}",
            max(risks) > 1.25 * max(risks[0], risks[-1]),
        )


def on_islands(islands: Profile, real: Profile | None) -> Iterator[Claim]:
    at = {level.width: level for level in islands.levels}
    joins = max(level.width for level in islands.levels if level.components == 1)
    yield _claim(
        "Three communities fall apart at width 9",
        "three islands at 9, and one at 8",
        "three components",
        f"{at[9].islands} islands; with the bridging people, {at[9].components} components",
        (at[8].islands, at[9].islands) == (1, 3),
    )
    risks = [at[width].risk or 0.0 for width in range(1, joins + 1)]
    yield _claim(
        "A few weak ties are riskier than many: risk is highest when the graph first connects",
        "it is higher there than at any other width at which most people have a tie",
        "at width 8",
        f"{risks[-1]:.2f} at width {joins}; at most {max(risks[:-1], default=0):.2f} under it",
        islands.riskiest == joins,
    )
    if real:
        peak = max(level.risk or 0 for level in real.levels if level.width == real.riskiest)
        yield _claim(
            "Islands are riskier than clam shells",
            "their highest risk is above that of MovieLens",
            "high risk against low",
            f"{risks[-1]:.2f} against {peak:.2f}",
            risks[-1] > peak,
        )
