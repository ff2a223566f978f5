"""Several files of interactions."""

import pytest


@pytest.fixture
def checked(cli, tmp_path):
    def check(first, second, *changes):
        (tmp_path / "a.csv").write_text(first)
        (tmp_path / "b.csv").write_text(second)
        (tmp_path / "s.yaml").write_text("data:\n  interactions: [a.csv, b.csv]\n")
        return cli("check", "s.yaml", "--json", *(f"--set={change}" for change in changes))

    return check


ONE, OTHER = "user,item,rating\n1,x,5\n2,y,1\n", "Item;Stars;User\nx;4;2\nz;2;3\n"


@pytest.mark.parametrize(
    ("shared", "people", "items"),
    [("[people, items]", 3, 3), ("people", 3, 4), ("items", 4, 3), ("[]", 4, 4)],
)
def test_ids_are_the_same_only_where_they_are_shared(checked, shared, people, items):
    data = checked(ONE, OTHER, f"data.shared_ids={shared}").json["data"]
    assert (data["people"], data["items"], data["interactions"]) == (people, items, 4)


@pytest.mark.parametrize(
    ("second", "changes", "message"),
    [
        ("user,item\n2,z\n", [], "a has ratings and b has none"),
        ("user,item,rating\n2,z,10\n", [], "up to 10 in b and 5 in a"),
        ("user,item,rating\n002,z,4\n", [], "the id '002'"),
        (OTHER, ["data.interactions=[a.csv, a.csv]"], "each once"),
        (OTHER, ["data.interactions=[]"], "one file or more"),
        (OTHER, ["data.interactions.1.encodin=x"], "interactions.1.encodin: unknown key"),
    ],
)
def test_files_that_do_not_go_together_are_refused(checked, second, changes, message):
    assert message in checked(ONE, second, *changes).refusal


def test_a_copy_of_a_bundled_scenario_comes_with_its_files(cli):
    cli("new", "mine/shops.yaml", "--from", "merger")
    assert cli("check", "mine/shops.yaml", "--json").json["data"]["people"] == 123
