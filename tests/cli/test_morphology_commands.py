import json

import pytest
from click.testing import CliRunner

from lexmente.cli.main import cli


def run(*arguments, stdin=None):
    return CliRunner().invoke(cli, [*arguments, "--format", "json"], input=stdin)


def column(key, *arguments, stdin=None):
    return [row[key] for row in json.loads(run(*arguments, stdin=stdin).stdout)]


def test_conjugate():
    rows = json.loads(run("conjugate", "Pôr", "--simple", "--variety", "pt").stdout)
    assert rows[2]["lemma"] == "pôr" and rows[2]["form"] == "ponho"
    assert rows[2]["feats"] == "Mood=Ind|Number=Sing|Person=1|Tense=Pres|VerbForm=Fin"
    assert "tenho posto" in column("form", "conjugate", "pôr")


def test_inflect_reads_standard_input():
    assert {"pães", "mãos"} <= set(column("form", "inflect", "-", stdin="pão\r\n\nmão\n"))


@pytest.mark.parametrize(
    ("command", "word", "key", "right"),
    [
        ("conjugate", "fa\xadlar", "lemma", "falar"),
        ("inflect", "\u200bpão", "lemma", "pão"),
        ("analyse", "di\xadria", "lemma", "dizer"),
        ("derive", "rapida\xadmente", "adjective", "rápido"),
    ],
)
def test_invisible_characters_of_pasted_words_are_ignored(command, word, key, right):
    assert column(key, command, word)[0] == right


def test_a_plural_is_not_taken_for_a_lemma():
    assert "give the lemma, casa" in run("inflect", "casas").stderr
    assert "give the lemma, bonito" in run("derive", "bonitas").stderr
    assert run("inflect", "lápis", "óculos", "país", "simples", "ônibus", "atlas").exit_code == 0


def test_analyse_shows_guesses_on_request_or_when_nothing_is_listed():
    assert set(column("lemma", "analyse", "diria")) == {"dizer"}
    assert "diriar" in column("lemma", "analyse", "diria", "--all")
    assert "printar" in column("lemma", "analyse", "printávamos")


def test_derive_goes_both_ways():
    words = ("amável", "rapidamente", "clemente")
    assert column("adjective", "derive", *words) == ["amável", "rápido", "clemente"]
    assert column("adverb", "derive", *words) == ["amavelmente", "rapidamente", "clementemente"]
    assert run("derive", "semente").exit_code == 1


@pytest.mark.parametrize("command", ["conjugate", "inflect", "analyse", "derive"])
def test_a_bad_word_is_named_and_the_others_are_answered(command):
    result = run(command, "-", stdin="falar\n4x4\ncomer\n")
    assert result.exit_code == 1
    assert result.stdout == run(command, "falar", "comer").stdout
    assert "line 2: '4x4'" in result.stderr


def test_guesses_and_defective_verbs_are_announced():
    result = run("conjugate", "comecar", "reaver", "falar")
    assert result.exit_code == 0
    guess, defective = result.stderr.splitlines()
    assert "guessed" in guess and "começar" in guess
    assert defective.startswith("reaver is defective")
    assert "guessed" in run("inflect", "zebral").stderr
