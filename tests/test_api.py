import mesa
import numpy as np
import pandas as pd
import pytest
import skops.io
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, Normalizer
from worlds import SMALL, population

import cloaksim
from cloaksim.simulator.streams import Streams
from cloaksim.simulator.targeting import draw_panel

WORLD = population()
LIKES = pd.DataFrame({"user": WORLD.person, "item": WORLD.item, "rating": WORLD.rating})
PEOPLE = pd.DataFrame({"smokes": np.where(WORLD.traits["smoker"] == 1, "Y", "n")})
BRIEF = {"steps": 1, "auditor": {"sample": 0}, "targeter": {"model": {"c": 0.1}}}


@pytest.fixture(scope="module")
def data():
    return cloaksim.load(LIKES, PEOPLE, traits="smokes=y", history=1)


def test_frames_matrices_and_files_give_the_same_data(data, tmp_path):
    LIKES.to_csv(tmp_path / "likes.csv", index=False)
    matrix = sparse.coo_array((WORLD.rating, (WORLD.person, WORLD.item)))
    misleading = PEOPLE.assign(user_id=np.arange(400) + 1)
    for other in (
        cloaksim.load(tmp_path / "likes.csv", PEOPLE, traits="smokes=y"),
        cloaksim.load(matrix, misleading, traits="smokes=y", values="ratings"),
    ):
        assert other.population.fingerprint() == data.population.fingerprint()
    assert data.traits["smokes=y"].tolist() == (WORLD.traits["smoker"] == 1).tolist()
    assert data.interactions["rating"].tolist() == WORLD.rating.tolist()
    with pytest.raises(cloaksim.InputError, match="the matrix has 400 rows"):
        cloaksim.load(matrix, PEOPLE[:10])
    with pytest.raises(cloaksim.InputError, match="another order"):
        cloaksim.load(matrix, PEOPLE[::-1])


def test_a_run_from_python_is_the_commands(cli):
    settings = {"data": {"synthetic": SMALL}, "steps": 1, "auditor.sample": 5, "attackers": []}
    report = cloaksim.run("frozen", limits="exposed<=1%", **settings)
    report.save("out")
    assert not report.passed and cli("run", "out/scenario.yaml").status == 3
    saved = pd.read_csv("out/steps.csv")
    assert report.steps["auc"].tolist() == pytest.approx(saved["auc"].tolist())
    assert cloaksim.report("out").findings == report.findings
    assert str(report) == cli("report", "out").out.rstrip("\n")
    assert "srcdoc" in report._repr_html_()


def test_a_sweep_from_python_gives_a_frame_of_effects(data):
    sweep = {"targeter.top": [0.1, 0.2]}
    effects = cloaksim.compare(data=data, sweep=sweep, replicates=2, jobs=1, **BRIEF).effects
    assert effects[effects.metric == "targeted"].difference.tolist() == [0, 20]


@pytest.fixture(scope="module")
def table(data):
    """Its columns are in another order, and one is no item."""
    columns = pd.DataFrame(data.likes.toarray(), columns=data.items.index).assign(gone=0.0)
    return columns.sample(frac=1, axis=1, random_state=0)


@pytest.mark.parametrize("holders", ["Y", "y"])  # sorted before, and after, "n"
def test_a_fitted_pipeline_is_audited_as_it_is_until_it_is_retrained(data, table, holders):
    labels = PEOPLE["smokes"].replace("Y", holders)
    model = make_pipeline(Normalizer(), LogisticRegression()).fit(table, labels)
    rows = cloaksim.run(data=data, **BRIEF | {"targeter": {"model": model, "response": "retrain"}})
    panel = draw_panel(data.population, "smokes=y", 0.5, Streams(1))

    def auc():
        chance = model.predict_proba(table.drop(panel))[:, list(model.classes_).index(holders)]
        return pytest.approx(roc_auc_score(labels.drop(panel) == holders, chance))

    assert rows.steps["auc"][0] == auc()
    model.fit(table.loc[panel], labels[panel])
    assert rows.steps["auc"][1] == auc() != rows.steps["auc"][0]


def test_a_model_whose_columns_or_class_are_unclear_is_refused(data, table):
    for inputs, labels, message in (
        (table.to_numpy(), PEOPLE["smokes"], "which item each"),
        (table.add_prefix("x"), PEOPLE["smokes"], "only 0 of"),
        (table, PEOPLE["smokes"] + "!", "which class"),
    ):
        with pytest.raises(cloaksim.InputError, match=message):
            cloaksim.run(data=data, targeter={"model": LogisticRegression().fit(inputs, labels)})


def doubled(values):
    return values * 2


def test_a_skops_file_is_audited_unless_it_holds_code(cli, table):
    LIKES.to_csv("likes.csv", index=False)
    PEOPLE.to_csv("people.csv", index_label="id")
    options = ["likes.csv", "--people", "people.csv", "--trait", "smokes=y", "--model", "m.skops"]
    options += ["--no-policies", "--jobs", 1, "--replicates", 1, "--queries", 0, "--set", "steps=1"]
    skops.io.dump(LogisticRegression().fit(table, PEOPLE["smokes"]), "m.skops")
    (trait,) = cli("audit", *options, "--json").json["traits"]
    assert trait["model"] == "yours" and trait["auc"]["value"] > 0.99  # it has seen everyone
    model = make_pipeline(FunctionTransformer(doubled), LogisticRegression())
    skops.io.dump(model.fit(table, PEOPLE["smokes"]), "m.skops")
    assert "Untrusted types" in cli("audit", *options).refusal


def test_reporters_audit_the_agents_of_another_mesa_model(data):
    reporters = cloaksim.reporters(trait="smokes", targeter=BRIEF["targeter"])
    model, collector = mesa.Model(), mesa.DataCollector(model_reporters=reporters)
    people = [mesa.Agent(model) for _ in range(400)]
    for agent, smokes in zip(people, PEOPLE["smokes"], strict=True):
        agent.likes, agent.smokes = set(), smokes == "Y"
    collector.collect(model)
    for person, item in zip(WORLD.person, WORLD.item, strict=True):
        people[person].likes.add(item)
    collector.collect(model)
    before, after = collector.get_model_vars_dataframe()["auc"]
    assert np.isnan(before) and after == cloaksim.run(data=data, **BRIEF).steps["auc"][1]
