import jsonschema
import pytest
from ruamel.yaml import YAML

from cloaksim.scenarios.bundled import bundled
from cloaksim.scenarios.loading import open_scenario
from cloaksim.scenarios.schema import json_schema
from cloaksim.simulator.errors import InputError

DATA = "data: {synthetic: {people: 200, items: 100, likes: 10}}\n"


@pytest.fixture
def opened(tmp_path):
    def call(text, *changes):
        (tmp_path / "ours.yaml").write_text(text)
        return open_scenario(str(tmp_path / "ours.yaml"), changes).scenario

    return call


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("targeter:\n  top: 0.1\n  modle: nb", "line 4: targeter.modle: unknown key. Did you mean 'model'?"),
        ("users:\n- minimal\n- kind: minmal", "line 4: users.1.kind: no user strategy is called 'minmal'. Did you mean 'minimal'?"),
        ("users:\n- kind: minimal\n  shar: 1", "line 4: users.0.shar: unknown key. Did you mean 'share'?"),
        ("targeter: {cutoff: frozn}", "line 2: targeter.cutoff: cannot be 'frozn'. Did you mean 'frozen'?"),
        ("targeter:\n  trait: smokr", "line 3: targeter.trait: the data has no trait 'smokr'. Did you mean 'smoker'?"),
        ("targeter:\n  top: 10", "line 3: targeter.top: should be less than 1; got 10."),
        ("steps: true", "line 2: steps: should be a number; got true."),
        ("steps: 1\nsteps: 2", "line 3: 'steps' is given twice"),
        ("users: {kind: minimal}", "line 2: users: should be a list"),
        ("users: [minimal, minimal]", "line 2: users: the groups' shares add up to 2"),
        ("steps: [1\nseed: 2", "line 3: this is not valid YAML"),
        ("extends: arms-rac", "line 2: extends: 'arms-rac' is neither a file nor a bundled scenario. Did you mean 'arms-race'?"),
        ("extends: ours.yaml", "line 2: extends: 'ours.yaml' leads round in a circle"),
        ("name: !!python/object/apply:os.mkdir [made]", "line 2: a scenario is plain data"),
    ],
)  # fmt: skip
def test_a_mistake_gets_its_file_line_key_and_remedy(cli, tmp_path, text, message):
    (tmp_path / "ours.yaml").write_text(DATA + text)
    assert f"ours.yaml, {message}" in cli("check", "ours.yaml").refusal
    assert [path.name for path in tmp_path.iterdir()] == ["ours.yaml"]


def test_a_mistake_is_traced_to_the_base_file_or_the_option(cli, tmp_path):
    (tmp_path / "base.yaml").write_text(DATA + "targeter: {topp: 0.2}")
    (tmp_path / "ours.yaml").write_text("extends: base.yaml\ntargeter: {model: nb}")
    assert "base.yaml, line 2: targeter.topp" in cli("check", "ours.yaml").refusal
    assert "--set step=3: step: unknown key" in cli("run", "arms-race", "--set", "step=3").refusal


@pytest.mark.parametrize(
    "text",
    [
        "a: " + "[" * 5000 + "]" * 5000,
        "a: &a [*a]",
        "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12)),
        "#" * 300_000,
    ],
    ids=["nesting", "cycle", "aliases", "size"],
)
def test_a_file_past_the_limits_is_refused(opened, text):
    with pytest.raises(InputError, match="a scenario can"):
        opened(text)


def test_mappings_merge_and_lists_replace(opened):
    ours = opened("extends: arms-race\ntargeter: {response: {vanished: 0.5}}\nusers: [minimal]")
    assert (ours.name, ours.steps) == ("ours", 12)
    assert (ours.targeter.response.vanished, ours.targeter.response.delay) == (0.5, 5)
    assert [group.share for group in ours.users] == [1]


def test_another_kind_or_source_replaces_its_block(opened):
    base = "extends: arms-race\ntargeter: {response: retrain}\ndata: {history: 0.2}"
    assert opened(base).targeter.response.kind == "retrain"
    data = opened(base, "data.min_likes=3", "data.dataset=ml-100k").data
    assert (data.synthetic, data.history, data.min_likes) == (None, 0.7, 3)


def test_set_reaches_into_lists_and_shorthands_in_any_order(opened):
    ours = opened(
        "extends: arms-race",
        "users.0.margin=0.5",
        "attackers[0].queries=7",
        "targeter.response.every=2",
        "targeter.response=retrain",
        "targeter.model.c=0.1",
    )
    assert (ours.users[0].margin, ours.users[0].share, ours.attackers[0].queries) == (0.5, 0.6, 7)
    assert (ours.targeter.response.every, ours.targeter.model.c) == (2, 0.1)


@pytest.mark.parametrize("change", ["steps", "steps=", "users.share=1", "users.1.share=1"])
def test_a_change_that_cannot_be_applied_is_refused(opened, change):
    with pytest.raises(InputError, match=f"--set {change}: "):
        opened("extends: arms-race", change)


def test_a_path_is_relative_to_whatever_names_it(opened, tmp_path, monkeypatch):
    (below := tmp_path / "below").mkdir()
    (below / "base.yaml").write_text("data: {interactions: likes.csv}")
    monkeypatch.chdir(tmp_path.parent)
    data = opened("extends: below/base.yaml\ndata: {people: p.csv}", "data.items=i.csv").data
    assert data.interactions.file == below / "likes.csv"
    assert (data.people.file, data.items.file) == (tmp_path / "p.csv", tmp_path.parent / "i.csv")


def test_bundled_scenarios_fit_the_schema_before_and_after_loading():
    jsonschema.Draft202012Validator.check_schema(schema := json_schema())
    validator = jsonschema.Draft202012Validator(schema)
    for name, path in bundled().items():
        validator.validate(YAML(typ="safe").load(path))
        validator.validate(open_scenario(name).scenario.model_dump(mode="json"))


@pytest.mark.parametrize("wrong", [{"stepz": 1}, {"users": [{"kind": "minimal", "share": 2}]}])
def test_the_schema_refuses_what_the_loader_refuses(cli, wrong):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"data": {"synthetic": {}}} | wrong, cli("schema").json)


def test_choices_may_be_in_any_letter_case(opened):
    typed = opened(DATA + "targeter: {model: NB, cutoff: Frozen, response: {kind: Retrain}}")
    assert typed == opened(DATA + "targeter: {model: nb, cutoff: frozen, response: retrain}")
