"""Every format gives the population that a clean CSV file does."""

import gzip
import io
import json

import pandas as pd
import pytest

from cloaksim.simulator.data import formats
from cloaksim.simulator.data.loading import load
from cloaksim.simulator.data.settings import Data
from cloaksim.simulator.errors import InputError

ROWS = [(1, 10, 4.5, 100), (1, 20, 2, 200), (2, 10, 5, 300), (3, 30, 1, 400)]
FRAME = pd.DataFrame(ROWS, columns=["user", "item", "rating", "time"])
CSV = FRAME.to_csv(index=False)
RECORDS = FRAME.to_dict("records")


def lines(separator):
    return "".join(separator.join(map(str, row)) + "\n" for row in ROWS)


def workbook(*frames, **options):
    with pd.ExcelWriter(content := io.BytesIO()) as book:
        for number, frame in enumerate(frames):
            frame.to_excel(book, sheet_name=f"s{number}", index=False, **options)
    return content.getvalue()


@pytest.fixture
def read(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    def call(content, name="likes.csv", data=None, **table):
        others = {
            key: write(*value) if key in ("people", "items") else value
            for key, value in (data or {}).items()
        }
        return load(Data(interactions={"file": write(name, content), **table}, **others))

    return call


def likes(world):
    return sorted(zip(world.person_ids[world.person], world.item_ids[world.item], strict=True))


FILES = {
    "a.tsv.gz": lambda: gzip.compress(CSV.replace(",", "\t").encode()),
    "a.parquet": FRAME.to_parquet,
    "a.xlsx": lambda: workbook(FRAME, pd.DataFrame(), startrow=2, startcol=1),
    "a.json": lambda: json.dumps(RECORDS),
    "a.jsonl": lambda: "\n".join(map(json.dumps, RECORDS)),
    "u.data": lambda: lines("\t"),
    "ratings.dat": lambda: lines("::"),
    "a.inter": lambda: (
        "user_id:token\titem_id:token\trating:float\ttimestamp:float\n" + lines("\t")
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_a_format_gives_the_same_population(read, name):
    world, clean = read(FILES[name](), name), read(CSV)
    assert world.fingerprint() == clean.fingerprint() and likes(world) == likes(clean)


@pytest.mark.parametrize("name", [name for name in FILES if name.startswith("a.")])
def test_a_damaged_file_is_refused(read, name):
    content = FILES[name]()
    with pytest.raises(InputError):
        read(content[: len(content) // 3], name)


def test_json_lists_keep_people_who_like_nothing_and_long_ids(read):
    world = read('{"007": ["a", 12345678901234567890123], "7": []}', "a.json")
    assert likes(world) == [("007", "12345678901234567890123"), ("007", "a")] and world.people == 2


def test_movielens_side_files_need_no_header(read):
    data = {
        "people": ("users.dat", "1::F::1::10::48067\n2::M::56::16::70072\n3::M::25::15::55117\n"),
        "items": ("movies.dat", "10::Léon (1994)::Crime|Drama\n20::Up::Drama\n".encode("latin-1")),
        "traits": {"f": {"column": "gender", "equals": "F"}},
    }
    world = read(lines("::"), "ratings.dat", data)
    assert world.traits["f"].tolist() == [1, 0, 0] and world.category_names == ("Crime", "Drama")
    assert world.item_names.tolist() == ["Léon (1994)", "Up", "30"]


def test_a_workbook_with_two_sheets_needs_one_named(read):
    with pytest.raises(InputError, match=r"which sheet .*: s0, s1"):
        read(workbook(FRAME[:1], FRAME), "a.xlsx")
    assert len(read(workbook(FRAME[:1], FRAME), "a.xlsx", sheet="s1").item) == 4


def test_counts_are_summed_and_are_no_ratings(read):
    text = "user,artist,plays\n1,a,2\n1,a,2\n1,b,3\n2,a,900\n2,b,0\n"
    assert likes(read(text)) == [("1", "a"), ("1", "b"), ("2", "a")] and read(text).scale is None
    assert likes(read(text, data={"like_at": 4})) == [("1", "a"), ("2", "a")]


def test_a_vote_is_one_item_for_each_question_and_answer_and_a_trait_is_no_item(read):
    text = "side,tax,roads\nleft,y,?\nright,N,y\n"
    traits = {"traits": {"left": {"column": "side", "equals": "left"}}}
    world = read(text, data=traits, wide=True, values="choices")
    assert likes(world) == [("1", "tax = y"), ("2", "roads = y"), ("2", "tax = n")]
    assert world.traits["left"].tolist() == [1, 0]


def test_a_wide_table_of_numbers_must_say_what_they_mean(read):
    text = "user,gender,a,b,c,d\nx,F,5,0,,1\ny,M,0,0,0,0\nTotal,,5,0,0,1\n"
    with pytest.raises(InputError, match="cannot tell what the cells mean"):
        read(text)
    world = read(text, values="ratings", missing=0)
    assert likes(world) == [("x", "a"), ("x", "d")] and world.rating.tolist() == [5, 1]
    assert world.people == 2 and likes(read(text.replace("5", "1"))) == likes(world)


def test_a_poor_join_names_the_column_that_would_match(read):
    with pytest.raises(InputError, match="The column 'account' has 100%"):
        read(CSV, data={"people": ("p.csv", "id,account\n3,1\n8,2\n9,3\n")})


def test_a_trait_can_be_a_column_of_the_interactions(read):
    traits = {"traits": {"f": {"column": "sex", "equals": "f"}}}
    assert read("user,item,sex\n1,a,F\n1,b,F\n2,a,\n", data=traits).traits["f"].tolist() == [1, -1]
    with pytest.raises(InputError, match="rows that differ in sex"):
        read("user,item,sex\n1,a,F\n1,b,M\n", data=traits)


def test_a_file_is_measured_unpacked_against_the_limit(read, monkeypatch):
    monkeypatch.setattr(formats, "MAX_BYTES", 5000)
    packed = gzip.compress(("user,item\n" + "1,a\n" * 2000).encode())
    assert len(packed) < 5000
    with pytest.raises(InputError, match="unpacked"):
        read(packed, "a.csv.gz")


def test_a_dislike_is_no_like_and_a_stray_rating_is_asked_about(read):
    for yes, no in (("like", "dislike"), (1, -1)):
        assert likes(read(f"user,item,liked\n1,a,{yes}\n1,b,{no}\n")) == [("1", "a")]
    text = "user,item,stars\n" + "".join(f"1,{n},{n}\n" for n in (1, 2, 3, 4, 5, 99))
    with pytest.raises(InputError, match=r"99\).*--missing"):
        read(text)
    assert read(text, missing=99).scale.high == 5


def test_a_column_of_addresses_is_no_item(read):
    text = "contact,tax\n" + "".join(f"a{n}@example.invalid,{n % 2}\n" for n in range(30))
    assert read(text, wide=True, values="choices").item_ids.tolist() == ["tax = 0", "tax = 1"]
