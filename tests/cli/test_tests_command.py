import csv
import io

import pytest

FRANK = ("tests", "francamente", "--sentence", "O Rui falou francamente com a Ana.")


def prose(result):
    return " ".join(result.output.split())


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr("lexmente.cli.questions._has_terminal", lambda: True)


@pytest.mark.parametrize("width", [80, 120])
@pytest.mark.parametrize("arguments", ["simplesmente", "exatamente --all", "provavelmente"])
def test_the_senses_fit_the_terminal(command, monkeypatch, width, arguments):
    monkeypatch.setenv("COLUMNS", str(width))
    lines = command("tests", *arguments.split()).output.splitlines()
    assert width - 40 < max(map(len, lines)) <= width


def test_only_the_telling_tests_are_shown_unless_all_are_asked_for(command):
    shown = command("tests", "normalmente").output
    assert any(
        "PAh: yes (class)" in line and "MV: no (class)" in line for line in shown.split("\n")
    )
    assert "*Em geral" in shown and "only expected from the sense's class" in shown
    assert "declarative" not in shown
    assert "declarative" in command("tests", "normalmente", "--all").output


@pytest.mark.parametrize(
    ("word", "said"),
    [
        ("provavelmente", "It has one sense"),
        ("abruptamente", "are both MV, and no test tells them apart"),
        ("blogueiramente", "This word is not listed"),
        ("de repente --all", "[Not written. "),
    ],
)
def test_what_cannot_be_shown_is_said(command, word, said):
    lemma, _, option = word.partition(" --")
    assert said in prose(command("tests", lemma, *["--" + option] * bool(option)))


def test_a_users_gloss_gives_no_orders_to_the_terminal(command, lexicon):
    with lexicon.database.writing() as transaction:
        change = "UPDATE senses SET gloss = ? WHERE entry_id = 'normalmente'"
        transaction.exec_driver_sql(change, ("a\x1b]0;b\x07\u202ec",))
    assert not {"\x1b", "\x07", "\u202e"} & set(command("tests", "normalmente").output)


def test_other_formats_keep_every_row(command):
    text = command("tests", "normalmente", "--format", "csv").stdout
    rows = list(csv.DictReader(io.StringIO(text)))
    assert (len(rows), {row["tells_apart"] for row in rows}) == (52, {"true", "false"})
    assert len(command("tests", "normalmente", "Saiu normalmente.", "--format", "json").rows) == 26


def test_without_a_terminal_the_plan_is_printed(command):
    said = prose(command(*FRANK, "--ask", stdin="y\n"))
    assert "yes -> PS no -> question 2 (MQ or MS)" in said
    assert "Class:" not in said


def test_a_terminal_is_asked_until_the_class_is_settled(command, terminal):
    result = command(*FRANK, "--ask", stdin="maybe\nnot sure\nn\nNo\n")
    assert result.stderr.count("yes, no or not sure") == 4
    assert "Class: MS, subject-oriented manner Sense francamente.3" in prose(result)
    assert "rules out PS" in result.stdout and "The model agrees" in result.stdout


def test_prompts_stay_out_of_the_rows(command, terminal):
    result = command(*FRANK, "--ask", "--format", "csv", stdin="n\nn\n")
    assert "Is this" in result.stderr and "Is this" not in result.stdout
    assert ",settled,MS," in result.stdout


def test_a_script_answers_with_options(command):
    options = ["--format", "json"]
    while plan := (decision := command(*FRANK, *options).rows[0])["plan"]:
        options += ["--answer", plan[0]["test"] + "=no"]
    assert (decision["status"], decision["senses"][0]["id"]) == ("settled", "francamente.3")


def test_contradictory_answers_are_said_and_fail(command):
    result = command(*FRANK, "--answer", "saying=yes", "--answer", "subject=yes", code=1)
    assert "no sense of francamente fits all your answers" in prose(result)
    assert "PS would fit, but for your answer to subject" in prose(result)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((*FRANK, "--answer", "cleft"), "is not TEST=ANSWER"),
        ((*FRANK, "Outra frase."), "two sentences"),
        ((*FRANK, "--ask", "--all"), "--all asks nothing"),
        (("tests", "francamente", "--ask"), "give one with --sentence"),
    ],
)
def test_no_option_is_dropped(command, arguments, message):
    assert message in command(*arguments, code=2).stderr
