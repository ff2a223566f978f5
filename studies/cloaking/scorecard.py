"""The paper's claims, each with a test that is the same for any data."""

from collections.abc import Callable, Sequence
from typing import Any

from scipy.stats import binomtest

from ..claims import Claim, verdict
from ..estimates import Estimate
from .records import DELTA, MODELS, Effort, Mean

_SIGN_TEST_FROM = 6  # with fewer traits, no two-sided sign test reaches p < 0.05


def scorecard(efforts: Sequence[Effort], means: Sequence[Mean]) -> list[Claim]:
    at = {(mean.model, mean.delta): mean for mean in means}
    svd, lr, nb = (at[model, DELTA] for model in MODELS)
    rows = [row for row in efforts if (row.model, row.delta) == ("lrsvd", DELTA)]
    orders = [
        _ordered(efforts, *(at[model, delta] for model in MODELS))
        for delta in sorted({mean.delta for mean in means} - {DELTA})
    ]
    return [
        _level(
            "Cloaking takes few Likes",
            "mean effort under LRSVD is under 10",
            "7.5 Likes",
            "{:.1f} Likes",
            lambda effort: effort < 10,
            svd.effort,
        ),
        _level(
            "That is a small share of a person's Likes",
            "mean relative effort under LRSVD is at most 4%",
            "2% to 3%",
            "{:.1%}",
            lambda relative: relative <= 0.04,
            svd.relative,
        ),
        _across(
            "Real dependency makes cloaking harder",
            "harder, in its Figure 3",
            (svd.effort, svd.no_dependency),
            [row.dependency_gap for row in rows],
        ),
        _across(
            "True positives are harder to cloak than false",
            "9.9 against 5.6; 20 of 23 traits, p < 0.05",
            (svd.true_positives, svd.false_positives),
            [row.gap for row in rows],
        ),
        _level(
            "LR and LRSVD take similar effort",
            "neither mean is 1.5 times the other",
            "5.5 and 7.5",
            "{:.1f} and {:.1f}",
            lambda one, other: max(one, other) < 1.5 * min(one, other),
            lr.effort,
            svd.effort,
        ),
        _level(
            "NB is much harder to cloak against",
            "its mean is at least twice both LR's and LRSVD's",
            "50.6 against 5.5 and 7.5",
            "{:.1f} against {:.1f} and {:.1f}",
            lambda bayes, *others: bayes >= 2 * max(others),
            nb.effort,
            lr.effort,
            svd.effort,
        ),
        _level(
            "NB may cost the targeter only a little accuracy",
            "its mean AUC is within 0.05 of the better of LR and LRSVD",
            "no figure",
            "AUC {:.2f} against {:.2f}",
            lambda bayes, best: best - bayes <= 0.05,
            nb.auc,
            max(lr.auc, svd.auc),
        ),
        Claim(
            claim="Other values of δ give the same picture",
            test="at each, true positives pass their test above, and NB is harder than the others",
            paper="no figure",
            ours=f"so at {orders.count(True)}, not at {orders.count(False)}, "
            f"unclear at {orders.count(None)}",
            verdict=verdict(False if False in orders else None if None in orders else True),
        ),
    ]


def _level(
    claim: str, test: str, paper: str, layout: str, holds: Callable[..., bool], *ours: float | None
) -> Claim:
    if None in ours:
        return Claim(claim=claim, test=test, paper=paper, ours="no targets", verdict="cannot tell")
    found = verdict(holds(*ours))
    return Claim(claim=claim, test=test, paper=paper, ours=layout.format(*ours), verdict=found)


def _across(
    claim: str, paper: str, means: tuple[Any, Any], differences: Sequence[Estimate | None]
) -> Claim:
    """Whether a difference is above 0 across the traits. Ties are left out, as is usual."""
    gaps = [gap for gap in differences if gap and gap.value]
    wins = sum(gap.value > 0 for gap in gaps)
    test = "most traits show it, and the sign test gives p < 0.05"
    if not gaps:
        return Claim(claim=claim, test=test, paper=paper, ours="no targets", verdict="cannot tell")
    chance = binomtest(wins, len(gaps)).pvalue
    clear, p = chance < 0.05, ", p < 0.001" if chance < 0.001 else f", p = {chance:.2g}"
    if len(gaps) < _SIGN_TEST_FROM:
        test = f"each trait's 95% interval is above 0; with so few, the sign test gives{p[1:]}"
        sides = {(gap.low > 0, gap.high < 0) for gap in gaps if gap.low and gap.high}
        clear = sides in ({(True, False)}, {(False, True)}) and all(gap.low for gap in gaps)
        p = ""
    return Claim(
        claim=claim,
        test=test,
        paper=paper,
        ours=f"{means[0]:.1f} against {means[1]:.1f}; {wins} of {len(gaps)} traits{p}",
        sign_test=float(chance),
        verdict=verdict(2 * wins > len(gaps) if clear else None),
    )


def _ordered(efforts: Sequence[Effort], svd: Mean, lr: Mean, nb: Mean) -> bool | None:
    if nb.effort is None or lr.effort is None or svd.effort is None:
        return None
    gaps = [row.gap for row in efforts if (row.model, row.delta) == (svd.model, svd.delta)]
    sides = _across("", "", (svd.true_positives, svd.false_positives), gaps).verdict
    if nb.effort <= max(lr.effort, svd.effort) or sides == "does not hold":
        return False
    return sides == "holds" or None
