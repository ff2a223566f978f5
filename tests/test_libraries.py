"""What we rely on in other libraries, so that a release that changes it is noticed."""

import socket
import time
from types import SimpleNamespace

import mesa
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.naive_bayes import BernoulliNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Binarizer
from worlds import CLOAKERS, population, start

from cloaksim.simulator.config import Held
from cloaksim.simulator.data import cells
from cloaksim.simulator.data.datasets import DATASETS
from cloaksim.simulator.data.download import download
from cloaksim.simulator.data.population import Scale
from cloaksim.simulator.errors import InputError
from cloaksim.simulator.inference.classifiers import Sklearn
from cloaksim.simulator.inference.fitted import Fitted
from cloaksim.simulator.inference.models import Logistic, NaiveBayes
from cloaksim.simulator.recommender.implicit_models import Implicit
from cloaksim.simulator.recommender.own import Profile
from cloaksim.simulator.recommender.surprise_algorithms import Surprise
from cloaksim.studies.runs import jobs

# Two groups with no item in common, and an item that nobody has.
RATINGS = sparse.csr_array(
    [[5.0, 2, 4, 0, 0, 0], [4, 1, 5, 0, 0, 0], [0, 0, 0, 4, 2, 0], [0, 0, 0, 5, 1, 0]]
)
NEWCOMER = Profile(np.array([0, 1]), np.array([5.0, 2]), None)


@pytest.fixture(scope="module")
def panel():
    world = population()
    return world.matrix(world.is_like), world.traits["smoker"] == 1


@pytest.mark.parametrize("c", [0.001, 10])
def test_weighing_people_by_c_reaches_the_optimum_for_that_c(panel, c):
    likes, labels = panel
    fitted = Logistic().fit(likes, labels, c, 0)
    misses = labels - expit(likes @ fitted.weights + fitted.intercept)
    assert np.abs(likes.T @ misses - fitted.weights / c).max() < 2e-4 * len(labels)
    assert misses.mean() == pytest.approx(0, abs=2e-4)  # the intercept is not penalised


def test_the_seed_reaches_a_classifier_inside_another(panel):
    tree = {"classifier": "ExtraTreeClassifier", "params": {"max_depth": 4}}
    model = Sklearn(
        classifier="VotingClassifier", params={"voting": "soft", "estimators": [["a", tree]]}
    )
    one, same, other = (model.fit(*panel, 1, seed).scores(panel[0]).tolist() for seed in (1, 1, 2))
    assert one == same != other


def fitted(estimator, likes):
    ids = population().item_ids
    model = Fitted(file=Held(estimator, "model"), features=tuple(ids[: likes.shape[1]]))
    return model.suited(ids, None)


def test_a_wrapper_round_naive_bayes_keeps_its_exact_weights(panel):
    wrapped = GridSearchCV(make_pipeline(Binarizer(), BernoulliNB()), {}, cv=2).fit(*panel)
    scorer = fitted(wrapped, panel[0]).fit(*panel, 1, 0)
    assert scorer.weights == pytest.approx(NaiveBayes().fit(*panel, 1, 0).weights, abs=1e-8)


def test_the_seed_reaches_a_splitter_of_folds(panel):
    grid = {"alpha": np.geomspace(0.5, 2, 12)}
    search = GridSearchCV(BernoulliNB(), grid, cv=KFold(2, shuffle=True)).fit(*panel)
    model = fitted(search, panel[0]).renewed()
    assert len({model.fit(*panel, 1, 1).weights.tobytes() for _ in range(4)}) == 1


def test_mesa_steps_once_for_each_call_and_lets_an_error_through(monkeypatch):
    model = start(users=CLOAKERS).model
    model.step()
    assert model.now == model.time == 1
    monkeypatch.setattr(model.cloaking, "play", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        model.step()


def test_a_fork_of_the_targeter_is_no_new_agent():
    model = start().model
    targeter = model.targeting.targeter
    twin = targeter.fork()
    assert twin.model is model and targeter in model.agents and twin not in model.agents


def test_no_method_of_ours_but_step_hides_one_of_mesas():
    model, plain = start(users=CLOAKERS, attackers=["random"]).model, mesa.Model()
    pairs = [(type(model), plain), *((kind, mesa.Agent(plain)) for kind in model.agent_types)]
    hidden = [
        name
        for ours, theirs in pairs
        for name, value in vars(ours).items()
        if callable(value) and hasattr(theirs, name) and not name.startswith("__")
    ]
    assert len(pairs) == 4 and hidden == ["step"]


@pytest.mark.parametrize(
    "in_order",
    [
        ["02/01/2020", "2020-01-03", "13/01/2020", "2020-02-01", "02/02/2020"],
        ["01/02/2020", "2020-01-03", "01/13/2020", "02/01/2020"],
        ["Thu 02/01/2020", "10:00 03/01/2020", "Mon 13/01/2020"],
        ["0001-01-01", "05-Jan-20", "Jan 6, 2020", "2020-01-07 00:00:00.123456", "9999-12-31"],
        ["2020 Jan 1", "Jan 2, 20", "03JAN20", "4th Jan 20", "2020 01 05", "02/2020"],
        ["Sun Jan 5 10:00:00 +0000 2020", "06-01-20", "13-01-20"],
        ["02.01.2020", "01.02.2020"],
        ["2020-01-01T12:00+05:00", "2020-01-01 08:00", "2020-01-01T04:00-05:00"],
    ],
)
def test_dates_of_mixed_layouts_and_zones_keep_their_order(in_order):
    assert (np.diff(cells.times(pd.Series(in_order), "file", None)) > 0).all()


@pytest.mark.parametrize(
    "spelling", ["today", "10:30", "Jan 5 10:00:00 +0000", "02 01 2020", "21/03/04,21/12/25"]
)
def test_a_date_that_pandas_would_guess_at_is_refused(spelling):
    with pytest.raises(InputError, match="date_format"):
        cells.times(pd.Series(spelling.split(",")), "file", None)


@pytest.mark.parametrize("spelling", ["inf", "1e400", "0x10", "1_000", "True", "4 5"])
def test_what_only_looks_like_a_number_is_refused(spelling):
    with pytest.raises(InputError, match=r"line 3: .* is not a number"):
        cells.numbers(pd.Series(["4", spelling], index=[2, 3]), "file")


def test_a_download_from_a_silent_server_gives_up(tmp_path, monkeypatch):
    monkeypatch.setenv("CLOAKSIM_DATA", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("pooch.downloaders.DEFAULT_TIMEOUT", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/data.zip"
        with pytest.raises(InputError, match="timed out"):
            download(DATASETS["ml-1m"], url)


def test_a_cluster_makes_the_data_again_when_it_loses_a_worker(monkeypatch):
    distributed = pytest.importorskip("distributed")

    def perform(key, packed, data):
        time.sleep(0.1)
        return key, data

    monkeypatch.setattr(jobs, "perform", perform)
    work = [SimpleNamespace(key=n, data="d", packed=lambda n=n: (n, b"")) for n in range(5)]
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        processes=False,
        dashboard_address=None,
        protocol="inproc",
    ) as cluster:
        done = jobs.on_cluster(work, {"d": "people"}, cluster.scheduler_address)
        first = next(done)
        cluster.sync(cluster.workers[0].close)
        cluster.scale(2)
        assert dict([first, *done]) == dict.fromkeys(range(5), "people")


def predicted(algorithm, items, profile=NEWCOMER, **params):
    pytest.importorskip("surprise")
    model = Surprise(algorithm=algorithm, params=params).model(Scale(1, 5), None)
    model.fit(RATINGS)
    return model.predict(profile, np.array(items))


@pytest.mark.parametrize("name", ["KNNBasic", "KNNWithMeans", "KNNWithZScore", "KNNBaseline"])
def test_surprise_gives_no_answer_from_too_few_neighbours(name, capsys):
    assert np.isnan(predicted(name, [2, 3], min_k=2)).tolist() == [False, True]
    assert np.isnan(predicted(name, [2], min_k=3)).all()
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("name", ["KNNBaseline", "SVD", "NMF", "SlopeOne", "CoClustering"])
def test_surprise_gives_no_answer_about_an_item_that_nobody_has(name):
    assert np.isnan(predicted(name, [2, 5])).tolist() == [False, True]


def test_slope_one_gives_no_answer_about_an_item_that_nobody_rated_beside_the_askers():
    assert np.isnan(predicted("SlopeOne", [2, 3])).tolist() == [False, True]


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"min_support": 3}, "params.min_support: unknown key"),
        ({"sim_options": {"min_suport": 3}}, "Did you mean 'min_support'"),
        ({"sim_options": {"name": "cosin"}}, "Surprise says: NameError"),
        ({"k": "x"}, "Surprise says: TypeError"),
    ],
)
def test_a_parameter_that_surprise_would_ignore_or_trip_on_is_refused(params, message):
    with pytest.raises(InputError, match=message):
        predicted("KNNBasic", [2], **params)


def test_surprise_keeps_its_answers_on_the_scale():
    keen = Profile(np.array([0, 1]), np.array([5.0, 5]), None)
    assert predicted("KNNWithMeans", [2], keen) == 5


@pytest.mark.parametrize("name", ["SVD", "SVDpp", "NMF"])
def test_surprise_is_seeded_unless_it_is_given_a_seed(name):
    assert predicted(name, [2]) == predicted(name, [2]) != predicted(name, [2], random_state=1)


@pytest.mark.parametrize(
    "name", ["CosineRecommender", "TFIDFRecommender", "BM25Recommender", "AlternatingLeastSquares"]
)
def test_implicit_lists_for_the_profile_and_not_for_its_first_person(name):
    pytest.importorskip("implicit")
    model = Implicit(algorithm=name).model(Scale(1, 5), 1)
    model.fit(RATINGS)
    assert model.top(Profile(np.array([3]), np.array([5.0]), None), 1).tolist() == [4]
    assert model.top(NEWCOMER, 1).tolist() == [2]
    assert model.top(Profile(np.array([5]), np.array([5.0]), None), 3).tolist() == []


@pytest.mark.filterwarnings("ignore:OpenBLAS is configured")
def test_implicit_is_seeded_and_forgets_what_it_was_fitted_on(panel):
    als = pytest.importorskip("implicit.cpu.als")
    fresh, used = (als.AlternatingLeastSquares(factors=8, iterations=2) for _ in range(2))
    used.fit(sparse.csr_matrix(panel[0][::-1]), show_progress=False)
    lists = []
    for given in (fresh, used):
        model = Implicit(algorithm=Held(given, "model")).model(None, None)
        model.fit(panel[0])
        lists.append(model.top(NEWCOMER, 20).tolist())
    assert lists[0] == lists[1] and len(lists[0]) == 20
