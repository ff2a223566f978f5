"""CSV files as people save them."""

import pytest

from cloaksim.simulator.data.loading import load
from cloaksim.simulator.data.settings import Data
from cloaksim.simulator.errors import InputError

CLEAN = """user,item,rating,date
007,a,4.5,2024-01-13
7,a,3,2024-02-01
7,NA,1,2023-12-31
"""


@pytest.fixture
def read(tmp_path):
    def call(interactions, people=None, table=None, **data):
        for key, text in (("interactions", interactions), ("people", people)):
            if text is not None:
                path = tmp_path / f"{key}.csv"
                path.write_bytes(text if isinstance(text, bytes) else text.encode())
                data[key] = {"file": path}
        data["interactions"] |= table or {}
        return load(Data(**data))

    return call


def test_ids_are_text_and_cells_are_read(read):
    world = read(CLEAN)
    assert (world.person_ids.tolist(), world.item_ids.tolist()) == (["7", "007"], ["a", "NA"])
    assert world.rating.tolist() == [3, 1, 4.5]
    assert world.time.argsort().tolist() == [1, 2, 0]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";").replace("4.5", "4,5"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", "\n\n,,,\n"),
        "\ufeff" + CLEAN,
        "Ratings, exported on Monday\n\n" + CLEAN,
        CLEAN.replace("user,item,rating,date", '"User ID","Movie ID","RATING","Date"'),
        CLEAN.replace("2024-01-13", "13/01/2024").replace("2024-02-01", "01/02/2024"),
        CLEAN.replace("2024-01-13", "1/13/2024").replace("2024-02-01", "2/1/2024"),
        CLEAN.replace("2024-01-13", "13 Jan 2024"),
        CLEAN.replace("7,NA", "7,a,2,2020-01-01\n7,NA"),  # an older rating of the same item
    ],
)
def test_another_way_to_save_it_gives_the_same_population(read, text):
    assert read(text).fingerprint() == read(CLEAN).fingerprint()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace(",3,", ",three,"), "line 3: 'three' in column 'rating' is not a number"),
        (CLEAN.replace(",3,", ",,"), "line 3: '' in column 'rating' is blank"),
        (CLEAN.replace("7,NA", ",NA"), "line 4: .* Every row needs an id"),
        (CLEAN.replace("2024-01-13", "01/03/2024"), "day or the month first"),
        (CLEAN.replace("7,NA", "7,N,A"), "line 4: more cells"),
        (CLEAN.replace("user", "who"), "cannot tell which column is the person"),
        (CLEAN.replace("NA", "é").encode("cp1252"), "name its encoding"),
        ('user,item\n1,"Weird Al\n2,b\n3,Vinyl 12"\n', "line 2: .* stray quote"),
        ("user,item,time\n1,a,881250949\n2,a,881250949000\n", "line 3: .* milliseconds"),
        ("user,item\n", "no rows"),
        ("", "no header"),
    ],
)
def test_a_bad_or_ambiguous_file_is_refused_with_its_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_the_long_form_settles_what_the_file_leaves_open(read):
    text = "who;what;when\nx;é;01/03/2024\nx;b;02/02/2024\n".encode("cp1252")
    columns = {"person": "who", "item": "what", "time": "when"}
    world = read(text, table={"columns": columns, "encoding": "cp1252", "date_format": "%d/%m/%Y"})
    assert world.item_ids[world.item[world.time.argsort()]].tolist() == ["b", "é"]


def test_a_blank_or_missing_trait_is_unknown_and_not_negative(read):
    traits = {"f": {"column": "SEX", "equals": "F"}, "old": {"column": "age", "at_least": 37}}
    people = "id,sex,age\n1, f ,37\n2,M,\n3,,36\n"
    world = read("user,item\n1,a\n2,a\n3,a\n4,a\n", people, traits=traits)
    assert world.traits["f"].tolist() == [1, 0, -1, -1]
    assert world.traits["old"].tolist() == [1, -1, 0, -1]


def test_a_people_file_that_matches_nobody_is_refused(read):
    with pytest.raises(InputError, match="matches no person in the interactions"):
        read(CLEAN, "id,sex\nu7,F\n")


def test_like_at_decides_which_ratings_are_likes(read):
    assert read(CLEAN, like_at=3).is_like.tolist() == [True, False, True]


def test_a_total_row_is_not_a_person(read):
    people, traits = "user,age\n7,20\n007,50\n", {"old": {"column": "age", "at_least": 40}}
    world = read(CLEAN, people + "Total,70\n", traits=traits)
    assert world.fingerprint() == read(CLEAN, people, traits=traits).fingerprint()


@pytest.mark.parametrize("respelt", ["7.0", "0007"])
def test_an_id_that_two_files_spell_differently_is_refused(read, respelt):
    with pytest.raises(InputError, match=f"line 3: '{respelt}' .* looks the same"):
        read(CLEAN, f"user,age\n007,50\n{respelt},20\n")


def test_other_spellings_of_a_trait_are_shown_and_can_be_listed(read):
    people = "user,sex\n7,F\n007,Female\n8,M\n9,unknown\n"
    world = read(CLEAN, people, traits={"f": {"column": "sex", "equals": "F"}})
    assert "Values that count as not 'f': female, m." in world.notes
    world = read(CLEAN, people, traits={"f": {"column": "sex", "equals": ["f", "female"]}})
    assert world.traits["f"].tolist() == [1, 0, -1, 1]


def test_follows_go_one_way_unless_they_are_mutual(read, tmp_path):
    (tmp_path / "follows.csv").write_text("follower,followed\n7,007\n7,7\n7,stranger\n")
    world = read(CLEAN, follows=tmp_path / "follows.csv")
    assert (
        world.follows.toarray().tolist() == [[0, 1], [0, 0]] and "left out: 1." in world.notes[-1]
    )
    world = read(CLEAN, follows={"file": tmp_path / "follows.csv", "mutual": True})
    assert world.follows.toarray().tolist() == [[0, 1], [1, 0]]
