"""The solver on textbook games, and `game` from end to end."""

import itertools
from pathlib import Path

import nashpy
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import cloaksim
from cloaksim.scenarios.game import Side
from cloaksim.studies.estimates import Estimate
from cloaksim.studies.game import solver
from cloaksim.studies.game.adoption import rests
from cloaksim.studies.game.match import PayoffTable
from cloaksim.studies.game.records import Adoption

DILEMMA = np.array([[3.0, 0], [5, 1]])
PENNIES = np.array([[1.0, -1], [-1, 1]])
ROSHAMBO = np.array([[0.0, -1, 1], [1, 0, -1], [-1, 1, 0]])


def solved(rows, columns):
    found = solver.equilibria(np.array(rows, float), np.array(columns, float))
    return sorted(np.hstack(pair).round(6).tolist() for pair in found)


@pytest.mark.parametrize(
    ("rows", "columns", "expected"),
    [
        (DILEMMA, DILEMMA.T, [[0, 1, 0, 1]]),
        (PENNIES, -PENNIES, [[0.5] * 4]),
        (ROSHAMBO, -ROSHAMBO, [[0.333333] * 6]),
        ([[3, 0], [0, 2]], [[2, 0], [0, 3]], [[0, 1, 0, 1], [0.6, 0.4, 0.4, 0.6], [1, 0, 1, 0]]),
        # Von Stengel's degenerate game: one equilibrium's supports differ in size.
        (
            [[3, 3], [2, 5], [0, 6]],
            [[3, 3], [2, 6], [3, 1]],
            [
                [0, 0.333333, 0.666667, 0.333333, 0.666667],
                [1, 0, 0, 0.666667, 0.333333],
                [1, 0, 0, 1, 0],
            ],
        ),
    ],
)
def test_textbook_equilibria(rows, columns, expected):
    assert solved(rows, columns) == expected


def test_random_games_agree_with_nashpy():
    rng = np.random.default_rng(0)
    for rows, columns in rng.normal(size=(25, 2, 4, 3)):
        theirs = nashpy.Game(rows, columns).vertex_enumeration()
        assert solved(rows, columns) == sorted(
            (np.hstack(one).round(6) + 0).tolist() for one in theirs
        )


@given(
    arrays(
        float,
        st.tuples(st.just(2), st.integers(1, 4), st.integers(1, 4)),
        elements=st.integers(0, 2),
    )
)
def test_a_game_full_of_ties_has_an_answer_without_regret(tables):
    rows, columns = tables
    found = solver.equilibria(rows, columns)
    assert found and max(solver.regret(rows, columns, one) for one in found) < 1e-9
    pure = {(x.argmax(), y.argmax()) for x, y in found if x.max() == y.max() == 1}
    cells = itertools.product(*map(range, rows.shape))
    assert pure == {
        (r, c)
        for r, c in cells
        if rows[r, c] == rows[:, c].max() and columns[r, c] == columns[r].max()
    }
    x, y = solver.commitment(rows, columns, mixed=True)
    assert x @ rows @ y >= max(a @ rows @ b for a, b in found) - 1e-6  # von Stengel & Zamir 2010


def test_commitment_in_conitzer_and_sandholms_example():
    leader, follower = np.array([[2.0, 4], [1, 3]]), np.array([[1.0, 0], [0, 1]])
    outcomes = (solver.commitment(leader, follower, mixed) for mixed in (False, True))
    assert [x @ leader @ y for x, y in outcomes] == pytest.approx([3, 3.5])


def test_dominance_by_a_strategy_a_mixture_and_weakly():
    assert solver.dominance(DILEMMA) == [(0, 1, True)]
    assert solver.dominance(np.array([[3.0, 0], [0, 3], [1, 1]])) == [(2, None, True)]
    assert solver.dominance(np.array([[1.0, 1], [1, 0]])) == [(1, 0, False)]


def test_pennies_cycle_and_the_dilemma_settles():
    assert solver.best_response_path(PENNIES, -PENNIES) == ([(0, 0), (0, 1), (1, 1), (1, 0)], 0)
    assert solver.best_response_path(DILEMMA, DILEMMA.T) == ([(0, 0), (1, 0), (1, 1)], 2)
    ahead = np.array([[1.0, 1], [0, 0]])  # a steady lead gives the logistic curve
    assert solver.replicator(ahead, ahead, 3)[0][0] == pytest.approx(
        1 / (1 + np.exp(-np.arange(4)))
    )


def test_an_equilibrium_that_rests_on_luck_survives_less_often():
    sides = (Side(strategies={"a": 0, "b": 0}, welfare=1),) * 2

    def survival(lead):
        runs = np.zeros((2, 2, 2, 2))
        runs[0, 0], runs[1, :, 0] = lead, 1
        (one,) = PayoffTable("cloaking", sides, runs).equilibria(np.random.default_rng(0))
        return one.survives

    assert survival([1, 2]) == 1
    assert survival([2, -1]) == pytest.approx(0.75, abs=0.08)  # unless the loss is drawn twice


def test_stable_and_tipping_points_are_where_the_advantage_crosses_zero():
    def found(*leads):
        curve = [
            Adoption(
                share=share, cloaking=(one := Estimate(value=lead)), showing=one, advantage=one
            )
            for share, lead in zip((0.2, 0.6), leads, strict=True)
        ]
        return [(round(rest.share, 6), rest.stable) for rest in rests(curve)]

    assert found(3, -1) == [(0.5, True)]
    assert found(-1, 1) == [(0, True), (0.4, False), (1, True)]


def test_a_sweep_finds_the_cost_at_which_switching_stops_paying(cli):
    small = ["--set", "data.synthetic={people: 400, items: 400, likes: 30}", "--replicates", 2]
    told = cli(
        "game", "lesson-2", *small, "--sweep", "payoffs.switch=0,3", "--jobs", 1, "--out", "out"
    )
    assert "the equilibrium flips" in told.prose and max(map(len, told.out.splitlines())) <= 80
    assert "--sweep payoffs.switch=0,3" in Path("out/report.html").read_text()

    def earnings(response):
        settings = {"targeter": {"response": response}, "payoffs": {"switch": 0}}
        runs = (cloaksim.run("out/scenario.yaml", seed=seed, **settings) for seed in (1, 2))
        return np.mean([run.steps["targeter_payoff"][1:].sum() for run in runs])

    game = cloaksim.report("out").result
    assert game.flips[0].about == pytest.approx(earnings("switch") - earnings("static"), abs=0.02)
    assert game.matches[0].cells[0].column_payoff.value == pytest.approx(earnings("static") / 3)


def test_a_bad_strategy_or_weight_is_refused_with_its_line(cli):
    Path("s.yaml").write_text(
        "extends: lesson-2\ngame:\n  users:\n    strategies: {x: [minimul]}\n"
    )
    assert "s.yaml, line 4" in cli("game", "s.yaml").refusal
    assert (
        "Did you mean 'victims'"
        in cli("game", "lesson-6", "--set", "game.platform.payoff.victim=1").refusal
    )
