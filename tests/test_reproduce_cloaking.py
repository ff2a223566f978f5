import csv

import numpy as np
import pytest
from scipy import sparse, stats
from worlds import population

from cloaksim.simulator.data.survey import TABLE_1
from cloaksim.studies.cloaking.efforts import difference, estimate, redrawn
from cloaksim.studies.cloaking.records import Effort, Mean
from cloaksim.studies.cloaking.scorecard import scorecard
from cloaksim.studies.estimates import Estimate

# The paper's Table 2: true and false positives.
TRUE = "5.437 6.572 5.944 6.746 6.508 6.556 7.214 10.944 6.880 3.429 7.677 7.463 16.318 11.098 9.800 8.533 5.667 10.015 13.011 15.308 27.804 12.143 15.514"
FALSE = "2.829 2.888 4.300 4.670 4.957 4.197 4.642 3.161 4.946 7.283 6.571 3.875 4.582 7.760 5.621 2.000 9.173 5.475 5.847 10.388 2.930 12.176 7.888"


def test_the_invented_people_match_table_1():
    world = population(synthetic={"traits": "paper", "people": 3000, "items": 900, "likes": 42})
    likes = np.diff(world.starts)
    assert list(world.traits) == list(TABLE_1) and len(TABLE_1) == 23
    for name, (people, positive, mean) in TABLE_1.items():
        known = world.traits[name] >= 0
        assert known.sum() == pytest.approx(max(people * 3000 / 164_883, 750), abs=2)
        assert world.traits[name][known].mean() == pytest.approx(positive, abs=0.002)
        assert likes[known].mean() / likes.mean() == pytest.approx(mean / 209, rel=0.02)


def test_redrawing_keeps_counts_and_popularity_and_breaks_the_dependency():
    world = population()
    real = world.matrix(world.is_like)
    null = redrawn(real, np.random.default_rng(0))
    dense = sparse.csr_array(null.toarray())
    assert dense.max() == 1 and (dense.sum(axis=1) == real.sum(axis=1)).all()
    assert np.corrcoef(null.sum(axis=0), real.sum(axis=0))[0, 1] > 0.95

    def dependency(likes):
        holders = (world.traits["smoker"] == 1) @ likes
        return stats.chi2_contingency([holders, likes.sum(axis=0) - holders + 0.01]).pvalue

    popular = real.sum(axis=0) > 20
    assert dependency(real[:, popular]) < 0.001 and dependency(null[:, popular]) > 0.05


def test_intervals_agree_with_scipy():
    first, second = np.array([1, 4, 4, 9, 20]), np.array([2, 3, 3])
    one, gap = estimate(first), difference(first, second)
    assert (one.low, one.high) == pytest.approx(stats.ttest_1samp(first, 0).confidence_interval())
    theirs = stats.ttest_ind(first, second, equal_var=False).confidence_interval()
    assert (gap.low, gap.high) == pytest.approx(theirs)


def scored(gaps, nb):
    nothing = dict.fromkeys(["effort", "relative", "true_positives", "false_positives"])
    shared = {
        "trait": "",
        "model": "lrsvd",
        "delta": 0.9,
        "auc": 0.8,
        "targeted": 1,
        "uncloakable": 0,
    }
    efforts = [Effort(**shared, **nothing, gap=Estimate(value=gap)) for gap in gaps]
    figures = {"relative": 0.03, "true_positives": 9.851, "false_positives": 5.572, "auc": 0.8}
    means = [
        Mean(model=model, delta=0.9, effort=effort, no_dependency=None, **figures)
        for model, effort in (("lrsvd", 7.465), ("lr", 5.48), ("nb", nb))
    ]
    return scorecard(efforts, means)


def test_the_papers_own_figures_pass_and_reversed_ones_fail():
    gaps = np.array(TRUE.split(), float) - np.array(FALSE.split(), float)
    card = scored(gaps, nb=50.614)
    assert [card[place].verdict for place in (0, 1, 3, 4, 5)] == ["holds"] * 5
    assert "20 of 23" in card[3].ours
    assert card[3].sign_test == pytest.approx(2 * (1 + 23 + 253 + 1771) / 2**23)
    assert card[2].verdict == scored(gaps[:3], nb=50)[3].verdict == "cannot tell"
    assert [scored(-gaps, nb=8)[place].verdict for place in (3, 5)] == ["does not hold"] * 2


def test_it_runs_on_a_scenarios_data_and_says_that_invented_people_prove_nothing(cli, tmp_path):
    (tmp_path / "few.yaml").write_text("data: {synthetic: {people: 200, items: 100, likes: 15}}")
    outcome = cli("reproduce", "cloaking", "--data", "few.yaml", "--out", "saved")
    for part in ("Table 1", "Table 2", "Table 3", "Figure 1", "Figure 2", "Figure 3", "Scorecard"):
        assert part in outcome.prose
    assert "Synthetic data cannot confirm the paper" in outcome.prose
    assert max(map(len, outcome.out.splitlines())) <= 80 and "…" not in outcome.out
    assert cli("report", "saved").out == outcome.out
    rows = list(csv.DictReader((tmp_path / "saved/efforts.csv").read_text().splitlines()))
    assert len(rows) == 3 * 3 * 4
    assert {row["targeted"] for row in rows if row["delta"] == "0.8"} == {"39"}  # 13 in each fold


def test_movielens_comes_out_about_as_in_the_reference(cli):
    population(dataset="ml-100k")
    study = cli("reproduce", "cloaking", "--data", "ml-100k", "--json").json
    means = {mean["model"]: mean for mean in study["means"] if mean["delta"] == 0.9}
    efforts = [means[model]["effort"] for model in ("lrsvd", "lr", "nb")]
    assert efforts == pytest.approx([19.6 / 3, 17.1 / 3, 42.7 / 3], rel=0.25)
    assert means["lr"]["auc"] == pytest.approx(2.42 / 3, abs=0.02)
    safe = [
        row["protected"]["value"] for row in study["race"] if (row["margin"], row["step"]) == (0, 1)
    ]
    assert safe[0] > safe[1] > safe[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cloking"], "Did you mean 'cloaking'?"),
        (["cloaking", "--data", "ml100k"], "Did you mean 'ml-100k'?"),
        (["cloaking", "--data", "ml-100k", "--full"], "--full sizes the synthetic"),
    ],
)
def test_a_wrong_option_gets_a_message(cli, arguments, message):
    assert message in cli("reproduce", *arguments).refusal
