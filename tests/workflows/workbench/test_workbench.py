"""Lines, counts, collocates and candidates, on one small corpus whose figures are known."""

import json
import math
import shutil
import unicodedata

import pytest

import lexmente
from lexmente.domain.errors import InputError, NotFoundError
from lexmente.domain.selections import Selection
from lexmente.workflows.workbench import concordance

FOOTER = "Documento assinado digitalmente na folha {}."
RECORDS = [
    ("news", 1990, "Infelizmente, o rio é largo e fundo. Ele respondeu calma e pausadamente."),
    ("news", 2005, "O copo está totalmente cheio. Ficou exactamente igual, infelizmente."),
    ("law", 2010, " ".join(FOOTER.format(n) for n in range(1, 6))),
    ("Law", 2011, "É pena que o juiz, infelizmente, não tenha lido o processo todo até ao fim."),
    (
        "blog",
        2020,
        "O gato miou zombeteirazinhamente. A semente de\nmodo algum 已经发芽 100% e\u0301 boa.",
    ),
]


@pytest.fixture(scope="module")
def corpus(shipped, tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbench")
    records = [{"genre": genre, "year": year, "text": text} for genre, year, text in RECORDS]
    (folder / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    lexicon = lexmente.open(shutil.copy(shipped.database.path, folder / "corpus.db"))
    lexicon.add_corpus("mine", folder / "a.jsonl", fields={"author": "Eça"})
    return lexicon


@pytest.fixture
def db(corpus, tmp_path):
    return shutil.copy(corpus.database.path, tmp_path / "own.db")


@pytest.mark.parametrize(
    ("filters", "forms"),
    [
        ({"word": "INFELIZMENTE"}, ["Infelizmente", "infelizmente", "infelizmente"]),
        ({"word": "gato", "where": {"author": "EÇA"}}, ["gato"]),
        ({"word": "exatamente"}, ["exactamente"]),
        ({"word": "calmamente"}, ["calma"]),
        ({"word": "calmamente", "literal": True}, []),
        ({"label": "pa", "where": {"Genre": "LAW"}}, ["infelizmente"]),
        (
            {"word": "infelizmente", "where": {"year": "1980..2005"}},
            ["Infelizmente", "infelizmente"],
        ),
        ({"word": "o", "where": {"year": [2005, 2020], "genre": "blog"}}, ["O"]),
        ({"word": "o", "where": {"document": "a.jsonl#2"}}, ["O"]),
        ({"word": "digitalmente", "distinct": True}, ["digitalmente"]),
        ({"label": "none", "word": "semente"}, ["semente"]),
        ({"word": "semente"}, ["semente"]),
        ({"word": "é"}, ["é", "É", unicodedata.normalize("NFD", "é")]),
        ({"word": "e", "where": {"genre": "blog"}}, []),
        ({"word": "de modo"}, ["de\nmodo"]),
        ({"word": "juiz infelizmente"}, []),
        ({"word": "发芽"}, ["发芽"]),
        ({"word": "rio*", "literal": True}, []),
        ({"word": "%"}, ["%"]),
        *(({"word": odd}, []) for odd in ('"rio', "AND", "NEAR(", "o\x00x", "_", "'")),
    ],
)
def test_lines(corpus, filters, forms):
    assert [line.form for line in corpus.concordance(**filters)] == forms


@pytest.mark.parametrize("word", ["", "o"])
def test_pages_hold_every_line_once(corpus, word, monkeypatch):
    monkeypatch.setattr(concordance, "COUNTED_AHEAD", 3)
    expected, lines, after = list(corpus.concordance(word)), [], None
    while not lines or after:
        page = concordance.concordance_page(corpus, Selection(word), after=after, size=2)
        assert page.first == len(lines) + 1
        assert page.total == len(expected) if page.exact else page.total < len(expected)
        lines, after = lines + page.lines, page.next
    assert lines == expected


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"where": {"gnere": "law"}}, "choose from corpus, document, author, genre, year"),
        ({"corpora": ["other"]}, "choose from mine"),
        ({"label": "XX"}, "unknown label"),
        ({"word": "s\udcf3"}, "not UTF-8"),
        ({"word": "a" * 201}, "longer than"),
    ],
)
def test_bad_filters_name_the_choices(corpus, filters, message):
    with pytest.raises(InputError, match=message):
        corpus.concordance(**filters)


def test_a_label_outranks_the_prediction_in_lines_and_counts(lexicon):
    line = next(lexicon.concordance("infelizmente"))

    def seen():
        now = next(lexicon.concordance("infelizmente"))
        counts = lexicon.stats("infelizmente", per="label")
        return now.label, now.method, dict(zip(counts.label, counts.tokens, strict=True))

    lexicon.label(line.id, "MT", "ana")
    assert seen() == ("MT", "user", {"PAa": 2, "MT": 1})
    lexicon.label(line.id, "MT", "eva")
    lexicon.label(line.id, "MV", "rui")
    assert seen()[:2] == ("MT", "disputed")
    lexicon.label(line.id, "none", "chief", adjudicate=True)
    assert seen()[2] == {"PAa": 2}
    lexicon.undo_label("chief", adjudication=True)
    for name in ("ana", "eva", "rui"):
        lexicon.undo_label(name)
    assert next(lexicon.concordance("infelizmente")) == line


def test_rates_and_keyness(command):
    rows = command("stats", "infelizmente", "--by", "genre", "--format", "json").rows
    blog, law, news = rows
    assert [(r["tokens"], r["words"], r["documents"]) for r in rows] == [
        (0, 16, 0),
        (1, 45, 1),
        (2, 21, 2),
    ]
    assert news["per_million"] == round(2e6 / 21, 2)
    assert news["low"] < news["per_million"] < news["high"]
    by_formula = 2 * (2 * math.log(2 / (21 * 3 / 82)) + math.log(1 / (61 * 3 / 82)))
    assert news["keyness"] == round(by_formula, 2)
    assert (law["log_ratio"], blog["dispersion"]) == (round(math.log2(37 / 90), 2), None)


def test_boilerplate_shows_and_can_count_once(corpus):
    (every,) = corpus.stats("digitalmente").itertuples()
    (once,) = corpus.stats("digitalmente", distinct=True).itertuples()
    assert (every.tokens, every.contexts, every.words) == (5, 1, 82)
    assert (once.tokens, once.words) == (1, 58)


def test_counts_need_a_corpus(shipped):
    with pytest.raises(NotFoundError, match="corpus add"):
        shipped.stats()


def test_a_chart_names_groups_and_labels(command, tmp_path):
    command("stats", "--by", "genre", "--top", "1", "--output", tmp_path / "chart.svg")
    drawn = (tmp_path / "chart.svg").read_text()
    assert all(f">{name}<" in drawn for name in ("law", "news", "MV"))


def test_a_field_may_be_called_total(command, write, tmp_path):
    command("corpus", "add", "more", write("a.txt", "Saiu lentamente."), "--set", "total=one")
    command("stats", "--by", "total", "--output", tmp_path / "chart.svg")
    assert ">one<" in (tmp_path / "chart.svg").read_text()


def test_collocates(command, corpus):
    rows = command("collocates", "digitalmente", "--left", 1, "--right", 0, "--format", "json").rows
    assert [(r["collocate"], r["left"], r["right"], r["log_dice"]) for r in rows] == [
        ("assinado", 5, 0, 14)
    ]
    assert rows[0]["mutual_information"] == round(math.log2(82 / 5), 2)
    between = corpus.collocates("o", where={"year": 2011}, left=9, right=9, at_least=1)
    assert between.together.tolist() == [1] * 13  # none twice, though near both


def test_candidates(command, lexicon, write):
    lexicon.add_dictionary("mine", write("words.txt", "totalmente\nexactamente\ncasa\n"))
    rows = command("candidates", "--missing-from", "MINE", "--format", "json").rows
    found = {row["lemma"]: row for row in rows}
    assert rows[0]["lemma"] == "infelizmente"
    assert not found.keys() & {"totalmente", "exatamente", "semente"}
    assert (found["infelizmente"]["distance"], found["pausadamente"]["distance"]) == (1, 0)
    assert found["infelizmente"]["drift"] > 0.9 > found["pausadamente"]["drift"]
    assert found["digitalmente"]["frequency"] == found["pausadamente"]["frequency"]
    unlisted = found["zombeteirazinhamente"]
    assert (unlisted["in_lexicon"], unlisted["status"]) == (False, "absent")
    example = rows[0]["examples"][0]
    assert example["text"] == RECORDS[3][2]
    assert example["citation"] == "Eça, 2011; mine, a.jsonl#4, character 19"
    assert len(found["digitalmente"]["examples"]) == 1
    assert "citation_2" in command("candidates").stdout


def test_typing_errors_rank_last_and_new_words_do_not(lexicon, write):
    meant = {
        "verdaderamente": "verdadeiramente",
        "exualmente": "sexualmente",
        "paísatualmente": "país atualmente",
    }
    new = ["zebralmente", "superlentamente", "alheiamente", "rexualmente"]
    text = " ".join(f"O país rexual mudou {word} ontem." for word in (*meant, *new))
    lexicon.add_corpus("typed", write("a.txt", text))
    table = lexicon.candidates(corpora=["typed"])
    assert set(table.lemma[: len(new)]) == set(new)
    last = table[table.score == 0]
    assert dict(zip(last.lemma, last.slip_for, strict=True)) == meant


def test_an_unchecked_entry_is_not_called_missing(corpus):
    def statuses(**options):
        table = corpus.candidates("AEDic", **options)
        return {row.lemma: row.status for row in table.itertuples() if row.in_lexicon}

    assert set(statuses().values()) == {"absent"}
    assert set(statuses(unchecked=True).values()) == {"absent", "unchecked"}


def test_unchecked_words_need_a_dictionary(corpus):
    with pytest.raises(InputError, match="--missing-from"):
        corpus.candidates(unchecked=True)


def test_candidates_of_another_task(lexicon, write):
    lexicon.add_corpus("modal", write("a.txt", "Ele pode sair. Ela deve ficar."), task="modality")
    lexicon.add_dictionary("verbs", write("words.txt", "poder\n"))
    assert lexicon.candidates("verbs", task="modality").lemma.tolist() == ["dever"]
    assert lexicon.stats(task="modality", per="total").words.tolist() == [6]
    with pytest.raises(InputError, match="only for adverbs"):
        lexicon.candidates("AEDic", task="modality")
