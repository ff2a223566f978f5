import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from cloaksim.simulator.auditor.readings import pooled_share, share


@given(st.lists(st.booleans(), min_size=1, max_size=50))
def test_a_share_has_wilsons_interval(outcomes):
    ours = share(np.array(outcomes), "")
    theirs = binomtest(sum(outcomes), len(outcomes)).proportion_ci(method="wilson")
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs))


def test_a_pooled_interval_covers_the_truth_when_tries_move_together():
    rng, tries = np.random.default_rng(0), np.full(60, 10)
    rates = [pooled_share(rng.binomial(tries, rng.beta(1, 3, 60)), tries, "") for _ in range(2000)]
    assert np.mean([r.low <= 0.25 <= r.high for r in rates]) == pytest.approx(0.95, abs=0.015)
