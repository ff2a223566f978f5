import io
import json
import re
import shlex
import sys
from pathlib import Path

import pytest

import cloaksim
from cloaksim.classroom.dialogue import Dialogue
from cloaksim.classroom.lessons import LESSONS
from cloaksim.classroom.sitting import Sitting
from cloaksim.scenarios.loading import open_scenario

SMALL = ["data.synthetic={people: 300, items: 300, likes: 30}", "steps=2"]
SEEDS = range(101, 106)  # none of which a lesson uses


def hinted(scenario, seat, changes=()):
    """Plays by doing whatever the hints say. Gives the score, and a built-in strategy's scorer."""
    said = []

    def read():
        if not said[-1].startswith("Hint"):
            return (
                "next" if said[-1].startswith("Your rules") and len(dialogue.moves) % 3 else "hint"
            )
        return (re.findall("`(.*?)`", said[-1]) or ["next"])[0]

    dialogue = Dialogue(read, lambda parts: said.extend(map(str, parts)))
    (sitting := Sitting(open_scenario(scenario, changes), seat, dialogue, False)).play()
    own = sitting._seat
    return sitting.score, lambda name: own.score(own.start(own.rivals()[name]))


@pytest.mark.parametrize(
    ("scenario", "seat", "changes", "rival"),
    [
        ("lesson-3", "user", SMALL, "minimal"),
        ("lesson-2", "targeter", SMALL, "best-response"),
        ("lesson-6", "platform", ["attackers.0.queries=150", "auditor.sample=20"], "cap"),
    ],
)
def test_the_same_moves_score_as_the_built_in_strategy_does(scenario, seat, changes, rival):
    score, built_in = hinted(scenario, seat, changes)
    assert score == pytest.approx(built_in(rival))


def test_an_attacker_who_follows_the_hints_reads_and_names_someone():
    assert hinted("lesson-5", "attacker", ["steps=1", "attackers.0.queries=12"])[0] >= 2


@pytest.fixture
def typed(cli, monkeypatch):
    def call(text, *arguments):
        monkeypatch.setattr(sys, "stdin", io.StringIO(text))
        return cli("play", *arguments, *(word for one in SMALL for word in ("--set", one)))

    return call


def test_the_platform_is_scored_where_the_scenario_samples_no_recommendations(typed):
    assert (
        "best built-in strategy"
        in typed("add auto-cloak\nnext\nnext\n", 3, "--as", "platform").prose
    )


def test_a_saved_game_replays_and_a_doctored_one_does_not(typed, cli):
    played = typed("retrian\nnext\n", 2, "--save", "game.json")
    again = cli("play", "--replay", "game.json")
    assert played.prose.partition("> next")[2].partition("Saved")[0] in again.prose
    assert "agrees with the file" in again.prose and max(map(len, again.out.splitlines())) <= 80
    assert "File exists" in typed("", 2, "--save", "game.json").refusal
    saved = json.loads(Path("game.json").read_text())
    Path("game.json").write_text(json.dumps(saved | {"score": 1}))
    assert (
        saved["moves"] == ["retrain", "next"] and cli("play", "--replay", "game.json").status == 1
    )


@pytest.mark.parametrize("seat", ["user", "targeter", "attacker", "platform"])
def test_nonsense_costs_nothing_and_quitting_is_clean(typed, seat):
    verbs = "hide show switch try rate ask why name items add drop policies suspects top zzz ?"
    tails = ["", "0", "9" * 30, "3-1", "=", "1=x", "noise size=[", "²", "\x1b[31m[bold]"]
    text = "".join(f"{verb} {tail}\n" for verb in verbs.split() for tail in tails)
    outcome = typed(text + "quit\n", 1, "--as", seat)
    assert "without a score" in outcome.prose and "Step 2" not in outcome.out
    assert "\x1b" not in outcome.out


@pytest.mark.skipif(sys.platform == "win32", reason="needs a Unix terminal")
@pytest.mark.filterwarnings("ignore:.*use of forkpty")  # by pexpect
def test_it_plays_in_a_real_terminal_and_ctrl_c_keeps_the_moves(tmp_path):
    import pexpect

    options = ["--save", str(tmp_path / "game.json"), "--set", SMALL[0]]
    with pexpect.spawn(sys.executable, ["-m", "cloaksim", "play", *options], timeout=60) as screen:
        for line, expected in (("hdie 1", "You hide 1 Like"), ("next", "Step 2 of 4")):
            screen.expect_exact("\n> ")
            screen.sendline(line)
            screen.expect_exact(expected)
        screen.expect_exact("\n> ")
        screen.sendintr()
        assert b"Traceback" not in screen.read()
    assert screen.exitstatus == 130
    assert json.loads((tmp_path / "game.json").read_text())["moves"] == ["hide 1", "next"]


def test_handouts_have_no_answers_and_their_commands_name_real_scenarios(cli):
    assert "Name a folder" in cli("lessons", "--out", "").refusal
    cli("lessons", "--out", "class")
    assert len(list(Path("class").iterdir())) == 12 and not Path("class/answers.md").exists()
    assert "File exists" in cli("lessons", "--out", "class").refusal
    assert "prisoner's dilemma" in cli("lessons", "--answers").prose
    for name in LESSONS:
        commands = re.findall(
            r"cloaksim \w+ (lesson-[^`\n]*)", Path(f"class/{name}.md").read_text()
        )
        assert {shlex.split(one)[0] for one in commands} == {
            open_scenario(f"class/{name}.yaml").scenario.name
        }


def last(lesson, seed, **changes):
    return cloaksim.run(f"lesson-{lesson}", seed=seed, **changes).steps.iloc[-1]


def what_if(lesson, seed, name):
    return last(lesson, seed, **open_scenario(f"lesson-{lesson}").scenario.what_if[name])


def few_likes(seed):
    chosen, random = last(1, seed), what_if(1, seed, "at-random")
    return chosen.hidden < 6 and chosen.protected > 0.9 > 0.7 > random.protected


def double_counting(seed):
    lr, nb = last(2, seed), what_if(2, seed, "naive-bayes")
    return nb.auc_shadow < lr.auc_shadow and nb.targeter_payoff > lr.targeter_payoff


def treadmill(seed):
    now = last(3, seed)
    return now.displaced > 0 and now.user_payoff < now.user_payoff_shadow and now.protected < 0.8


def signal(seed):
    return last(4, seed).protected < 0.3 < 0.8 < what_if(4, seed, "unnoticed").protected


def few_ties(seed):
    few, many = last(5, seed), what_if(5, seed, "many")
    return few.ties_found / few.weak_ties > many.ties_found / many.weak_ties


def backfire(seed):
    rules = open_scenario("lesson-6").scenario.game.platform.strategies
    wider, open_, cap = (last(6, seed, policies=rules[one]) for one in ("wider", "open", "cap"))
    return wider.victims > open_.victims > cap.victims and cap.blocked > open_.blocked


@pytest.mark.parametrize(
    "point", [few_likes, double_counting, treadmill, signal, few_ties, backfire]
)
def test_a_lessons_point_holds_on_other_seeds(point):
    assert [seed for seed in SEEDS if not point(seed)] == []
