"""A count says what it counts, takes each text once, and is refused where it would mislead."""

import csv
import hashlib
import json

import pytest

from lexmente import LexmenteError
from lexmente.domain.components import NO_COMPONENTS
from lexmente.store.instances import add_shipped_labels

NEWS = "Felizmente, choveu. De repente, o rio subiu lentamente."
TALE = "Francamente, não sei."


@pytest.fixture
def stocked(lexicon, write):
    for name, text, year in (("news", NEWS, 2015), ("tale", TALE, 2017)):
        fields = {"genre": name, "year": year, "variety": "pt-PT"}
        lexicon.add_corpus("mine", write(f"{name}.txt", text), fields=fields)
    return lexicon


def total(lexicon, *word, **options):
    table = lexicon.stats(*word, **{"per": "total", "by": "variety"} | options)
    return int(table["tokens"].sum())


def test_kinds_are_counted_apart_and_named(stocked, command):
    counts = {
        kind: command("stats", "--per", "total", "--kind", kind, "--format", "json").rows[0]
        for kind in ("mente", "multiword", "all")
    }
    assert [(row["kind"], row["tokens"]) for row in counts.values()] == [
        ("mente", 3),
        ("multiword", 1),
        ("mente+multiword", 4),
    ]
    assert [(x.form, x.kind) for x in stocked.concordance(kind="multiword")] == [
        ("De repente", "multiword")
    ]
    assert list(stocked.candidates(kind="multiword")["lemma"]) == ["de repente"]
    assert stocked.sample(kind="multiword").size == 1


def test_repeated_options_all_count_or_are_refused(stocked, command):
    rows = command("stats", "--label", "PA", "--label", "PS", "--format", "json").rows
    assert {row["label"] for row in rows} == {"PAa", "PS"}
    rows = command("stats", "--by", "genre", "--by", "year", "--per", "total", "--format", "json")
    assert [(row["genre"], row["year"], row["tokens"]) for row in rows.rows] == [
        ("news", "2015", 3),
        ("tale", "2017", 1),
    ]
    for arguments in (("stats", "--per=label", "--per=lemma"), ("models", "list", "-oa", "-ob")):
        assert "takes one value" in command(*arguments, code=2).stderr


def test_stand_off_labels_count_only_on_request(stocked):
    (line,) = stocked.concordance("francamente")
    with stocked.database.writing() as connection:
        add_shipped_labels(connection, "adverbs", [(line.id, "MQ", NO_COMPONENTS)])

    def counted(**options):
        (row,) = stocked.stats("francamente", per="label", **options).to_dict("records")
        return row["label"], row["labelled_by"].split(" + ")[1:]

    assert counted() == ("PS", [])
    assert counted(labelled_by="standoff") == ("MQ", ["stand-off labels"])
    stocked.label(line.id, "MS", "first")
    assert counted() == ("MS", ["users"])
    assert counted(labelled_by="model") == ("PS", [])


def test_corpora_that_were_labelled_differently_are_not_compared(stocked, write):
    stocked.import_entries(write("new.csv", "lemma,label\nà brava,MQ\n"))
    stocked.add_corpus("later", write("later.txt", "Choveu à brava."))
    with pytest.raises(LexmenteError, match=r"mine was labelled before.*corpus relabel mine"):
        stocked.stats()
    stocked.relabel_corpus("mine")
    assert total(stocked) == 5
    with stocked.database.writing() as connection:
        connection.exec_driver_sql("UPDATE corpus_tasks SET model = 'other' WHERE rowid = 1")
    with pytest.raises(LexmenteError, match="different models"):
        stocked.stats()
    assert total(stocked, corpora=["later"]) == 1


def test_an_unfinished_corpus_gives_no_lines_and_no_sample(stocked):
    with stocked.database.writing() as connection:
        connection.exec_driver_sql("UPDATE corpus_tasks SET last_sentence = last_sentence - 1")
    for ask in (stocked.concordance, stocked.sample, stocked.stats):
        with pytest.raises(LexmenteError, match="unfinished"):
            ask()


@pytest.mark.parametrize(
    ("filters", "cause"),
    [
        ({"where": {"genre": ["news", "nwes"]}}, "genre=nwes; choose from news, tale"),
        ({"where": {"year": "2015-2017"}}, r"as in 2015\.\.2017"),
        ({"where": {"year": "2017..2015"}}, "the lower first"),
        ({"where": {"genre": "news", "year": 2017}}, "no document passes"),
        ({"where": {"genre": "0..1900"}}, "no document has"),
        ({"where": {"genre": ""}}, "no document passes"),
        ({"word": "real.*"}, "pattern"),
        ({"word": "real%"}, "pattern"),
        ({"word": "real*", "label": "MV"}, "pattern"),
        ({"word": "rio|"}, "no letter"),
        ({"word": "lentmamente"}, "did you mean lentamente"),
        ({"word": "lentmamente", "label": "MV"}, "did you mean lentamente"),
        ({"word": "rio", "label": "PA"}, "rio is no target"),
        ({"word": "de repnete"}, "did you mean de repente"),
        ({"word": "nao"}, "did you mean não"),
        *(({"word": w}, "any letters") for w in ("lentament?", "^rio", "rio+", "rio,mar", "-ção")),
        ({"top": -1}, "top is -1"),
        ({"word": "lentamente", "kind": "multiword"}, "no stored multiword"),
        ({"task": "modality", "kind": "mente"}, "only adverbs"),
    ],
)
def test_a_slip_does_not_pass_for_a_true_zero(stocked, filters, cause):
    with pytest.raises(LexmenteError, match=cause):
        stocked.stats(**filters)


@pytest.mark.parametrize(
    ("word", "forms"),
    [
        ("f*", ["Felizmente", "Francamente"]),
        ("-amente", ["lentamente", "Francamente"]),
        ("*ão", ["não"]),
        ("rio | choveu", ["choveu", "rio"]),
        ("o * subiu", ["o rio subiu"]),
        ("l*mente|*eu", ["choveu", "lentamente"]),
    ],
)
def test_wildcards_do_what_they_look_like(stocked, word, forms):
    assert [line.form for line in stocked.concordance(word)] == forms
    assert total(stocked, word) == len(forms)


def test_a_true_zero_is_counted(stocked):
    assert total(stocked, "rapidamente") == total(stocked, "real*", literal=True) == 0
    assert total(stocked, "nao", literal=True) == total(stocked, "zebra") == 0
    (row,) = stocked.stats("abruptamente", kind="mente").itertuples()
    assert (row.tokens, row.kind) == (0, "mente")


def test_a_label_that_was_asked_for_has_a_row(stocked):
    table = stocked.stats(label=["PAs", "PS"])
    assert dict(zip(table.label, table.tokens, strict=True)) == {"PS": 1, "PAs": 0}
    (row,) = stocked.stats(label="pas").itertuples()
    assert row.tokens == row.low == 0 < row.high


def test_a_word_in_an_address_is_no_use_of_it(lexicon, write):
    lexicon.add_corpus("mine", write("a.txt", "Escreva a felizmente@exemplo.pt hoje, sim?"))
    for word, literal in (("felizmente", False), ("felizmente", True), ("feliz*", False)):
        assert list(lexicon.concordance(word, literal=literal)) == []
    for word in ("felizmente@exemplo.pt", "sim?"):
        assert [line.form for line in lexicon.concordance(word)] == [word]


def test_counts_name_their_selection(stocked, command, tmp_path):
    filters = {"label": "PS", "where": {"year": 2017.0}, "distinct": True}
    for table in (
        stocked.stats("Francamente", **filters),
        stocked.collocates("francamente", at_least=1, **filters),
    ):
        assert set(table.selection) == {"francamente; label=PS; year=2017; distinct"}
    command("stats", "francamente", "--per", "total", "--output", tmp_path / "a.svg")
    drawn = (tmp_path / "a.svg").read_text()
    assert "Selection: francamente" in drawn
    assert "all targets" not in drawn


def test_a_changed_class_is_not_counted_under_the_old_one(stocked, write):
    sense = stocked.lookup("lentamente").senses[0].id
    stocked.import_entries(write("new.csv", f"sense,lemma,label\n{sense},lentamente,MT\n"))
    with pytest.raises(LexmenteError, match="corpus relabel mine"):
        stocked.stats()
    assert total(stocked, "rio") == len(list(stocked.concordance("lentamente"))) == 1
    stocked.relabel_corpus("mine")
    assert total(stocked) == 4


@pytest.mark.parametrize("twin", ["Choveu.\r\nSaiu lentamente.\r\n", "Choveu.\nSaiu lentamente."])
def test_line_ends_make_no_other_text(lexicon, write, twin):
    lexicon.add_corpus("mine", write("a.txt", "Choveu.\nSaiu lentamente.\n"), fields={"variety": 1})
    assert lexicon.add_corpus("mine", write("b.txt", twin))["copies"] == ["b.txt"]
    lexicon.add_corpus("other", write("b.txt", twin), fields={"variety": 1})
    assert total(lexicon) == 1


def test_a_text_that_an_earlier_release_stored_is_recognised(lexicon, write):
    path = write("a.txt", "Saiu lentamente.\r\n")
    lexicon.add_corpus("mine", path)
    with lexicon.database.writing() as connection:
        connection.exec_driver_sql(
            "UPDATE documents SET fingerprint = ? || substr(fingerprint, 25) WHERE name = 'a.txt'",
            (hashlib.sha256(path.read_bytes()).hexdigest()[:24],),
        )
    assert lexicon.add_corpus("mine", path)["added"] == 0


def test_broken_words_are_found_and_counted_whole(lexicon, write):
    text = "O ﬁm do re- \nlatório¹ chegou."
    assert lexicon.add_corpus("pdf", write("pdf.txt", text))["words"] == 5
    for word, form in (("relatório", "re- \nlatório"), ("fim do", "ﬁm do")):
        assert [line.form for line in lexicon.concordance(word)] == [form]
    assert list(lexicon.concordance("latório")) == []


def test_an_edited_file_is_never_counted_twice(stocked, write, tmp_path):
    edited = write("tale.txt", "Francamente, já sei.")
    with pytest.raises(LexmenteError, match="changed since it was added"):
        stocked.add_corpus("mine", edited)
    stocked.add_corpus("mine", edited, replace=True)
    assert [line.text for line in stocked.concordance("francamente")] == ["Francamente, já sei."]
    (tmp_path / "elsewhere").mkdir()
    with pytest.raises(LexmenteError, match="changed since"):
        stocked.add_corpus("mine", write("elsewhere/news.txt", f"{NEWS} Parou."))
    assert stocked.add_corpus("mine", write("elsewhere/news.txt", "Outro texto."))["added"] == 1


def test_replacing_never_drops_users_labels(stocked, write):
    stocked.label(next(stocked.concordance("francamente")).id, "MS", "first")
    with pytest.raises(LexmenteError, match="1 users' labels"):
        stocked.add_corpus("mine", write("tale.txt", "Outro texto."), replace=True)
    assert total(stocked) == 4


def test_records_can_be_appended_but_not_changed_unnoticed(lexicon, write):
    def add(*texts):
        lines = "".join(json.dumps({"text": text}) + "\n" for text in texts)
        return lexicon.add_corpus("feed", write("feed.jsonl", lines))["added"]

    assert (add(NEWS), add(TALE, NEWS), add(TALE, NEWS)) == (1, 1, 0)
    with pytest.raises(LexmenteError, match="changed since"):
        add(TALE, NEWS + "!")


def test_the_same_text_is_a_copy_unless_its_metadata_differs(stocked, write):
    again = write("again.txt", TALE)
    assert stocked.add_corpus("mine", again, fields={"genre": "tale"})["copies"] == ["again.txt"]
    for added in (1, 0):
        assert stocked.add_corpus("mine", again, fields={"genre": "blog"})["added"] == added
    assert list(stocked.stats("francamente", by="genre")["tokens"]) == [1, 0, 1]


def test_a_text_in_two_corpora_counts_once_in_each_group(stocked, tmp_path):
    stocked.add_corpus("other", tmp_path / "tale.txt", fields={"variety": "pt-PT"})
    assert total(stocked, "francamente") == len(list(stocked.concordance("francamente"))) == 1
    assert list(stocked.stats("francamente", by="corpus")["tokens"]) == [1, 1]
    assert total(stocked, "francamente", corpora=["other"]) == 1
    stocked.remove_corpus("mine")
    assert total(stocked, "francamente") == 1


def test_a_concordance_has_a_column_for_each_field_even_with_no_line(stocked, command):
    found = command("concordance", "francamente", "--format", "csv").stdout.splitlines()
    (row,) = csv.DictReader(found)
    assert (row["genre"], row["year"], "metadata" in row) == ("tale", "2017", False)
    assert command("concordance", "zebra", "--format", "csv", code=1).stdout.split() == found[:1]
