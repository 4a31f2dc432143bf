import gzip
import json
import pickle
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexmente.formats import conllu
from lexmente.workflows import reading

PROSE = (
    "Sinceramente, ele falou clara e sinceramente. Forçosamente, a obra está às vezes "
    "profundamente atrasada, mas o elevador funciona normalmente."
)


def labels(hits):
    return [(hit.lemma, hit.label) for hit in hits]


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("Respondeu calma e pausadamente.", ["calmamente", "pausadamente"]),
        ("Agiu lenta, firme e decididamente.", ["lentamente", "firmemente", "decididamente"]),
        ("Afeta direta ou indiretamente todos.", ["diretamente", "indiretamente"]),
        ("A sala é ampla e totalmente branca.", ["totalmente"]),
        ("Ele desmente que a semente germine.", []),
        ("O juiz pediu que a defesa fundamente o recurso.", []),
        ("Andava lentissimamente.", ["lentamente"]),
        ("Falou rapida-\nmente e cuida\u00addosamente.", ["rapidamente", "cuidadosamente"]),
        ("Foi tão-somente isso -certamente.", ["tão-somente", "certamente"]),
        ("«De repente», choveu de novo.", ["de repente", "de novo"]),
        ("Veio gente de todo o país.", []),
        ("Ficou calma e\n\nsubitamente saiu.", ["subitamente"]),
    ],
)
def test_targets(shipped, text, lemmas):
    assert [hit.lemma for hit in shipped.annotate(text)] == lemmas


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Independentemente do resultado, saímos.", "PC"),
        ("Normalmente, almoço em casa.", "PAh"),
        ("As lojas abrem normalmente amanhã.", "MV"),
        ("Francamente, não sei o que dizer.", "PS"),
        ("O resultado foi francamente mau.", "MQ"),
    ],
)
def test_context_picks_the_class(shipped, text, label):
    (hit,) = shipped.annotate(text)
    assert (hit.label, hit.method) == (label, "model")
    assert hit.sense == shipped.lookup(hit.lemma).sense_with(label).id


def test_a_coordination_is_all_manner(shipped):
    assert {hit.label for hit in shipped.annotate("Agiu lenta, firme e decididamente.")} <= {
        "MS",
        "MV",
    }


def test_methods_and_rejected_candidates(shipped):
    text = "A semente cresce lentamente e é paleontologicamente rara."
    hits = shipped.annotate(text, rejected=True)
    assert [(hit.label, hit.method) for hit in hits] == [
        ("none", "lexicon"),
        ("MV", "lexicon"),
        ("MP", "guess"),
    ]
    assert (hits[1].english, hits[2].sense) == ("slowly", None)


@pytest.mark.parametrize(
    "change",
    [
        str.upper,
        lambda text: text.replace(" a ", "\r\na ").replace(" vezes", "\nvezes"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_how_text_is_typed_changes_nothing(shipped, change):
    hits = shipped.annotate(change(PROSE))
    assert labels(hits) == labels(shipped.annotate(PROSE))
    assert [hit.form for hit in hits] == [change(PROSE)[hit.start : hit.end] for hit in hits]


PIECES = ["lenta", "mente", " e ", "realmente", " ", "\n", "-", "\u00ad", "c\u0327", "😀", "İ"]


@given(st.lists(st.sampled_from([*PIECES, "de repente", ". ", ",", "\x00", "ß"])).map("".join))
def test_offsets_always_mark_the_form(shipped, text):
    for hit in shipped.annotate(text, rejected=True):
        assert text[hit.start : hit.end] == hit.form == hit.form.strip()
        assert hit.form in hit.sentence


def test_many_texts_match_one_by_one(shipped):
    texts = [PROSE, "", "Nada aqui.", (PROSE + "\n" * 2000) * 200, PROSE]
    found = list(shipped.annotate_many(iter(texts)))
    assert found[:3] + found[4:] == [shipped.annotate(text) for text in texts[:3] + texts[4:]]
    assert labels(found[3]) == labels(found[0]) * 200


def test_an_annotator_can_be_sent_to_another_process(shipped):
    copy = pickle.loads(pickle.dumps(shipped.annotator()))
    assert next(copy.annotate_texts([PROSE])) == shipped.annotate(PROSE)


@pytest.mark.parametrize("separator", ["\r\n", " "])
def test_file_offsets_hold_across_blocks_and_jobs(command, tmp_path, separator):
    paragraph = f"😀 Fim. {PROSE} {'Nada mais houve nesse dia. ' * 60}{separator}"
    text = paragraph * (6 * reading.BLOCK // len(paragraph))
    path = tmp_path / "text.txt.gz"
    path.write_bytes(gzip.compress(text.encode("utf-8-sig")))
    rows = command("annotate", path, "--format", "json").rows
    assert len(rows) == text.count("mente") + 2 * text.count("Fim")
    assert all(text[row["start"] : row["end"]] == row["form"] for row in rows)
    assert command("annotate", path, "--jobs", 2, "--format", "json").rows == rows


def test_no_block_ends_inside_a_broken_word(command, write):
    page = "Ele saiu e nada mais se soube. " * 30 + "Esperou im-\n\n\fpacientemente. "
    pages = 2 * reading.BLOCK // len(page)
    rows = command("annotate", write("t.txt", page * pages), "--format", "json").rows
    assert [row["lemma"] for row in rows] == ["impacientemente"] * pages


def test_jsonl_keys_pass_through(command, write):
    record = {"text": "Saiu calmamente.", "year": 1999, "label": "theirs"}
    (row,) = command("annotate", write("t.jsonl", json.dumps(record)), "--format", "json").rows
    assert (row["start"], row["year"], row["input_label"], row["label"]) == (
        5,
        1999,
        "theirs",
        "MS",
    )


def test_conllu_has_the_class_in_misc(command, write):
    first = command("annotate", write("t.txt", "Às vezes saiu calmamente."), "--format", "conllu")
    (sentence,) = conllu.read_sentences(first.stdout.splitlines(), "output")
    misc = {row[1]: row[9] for row in sentence.rows}
    assert misc["calmamente"].startswith("Class=MS|") and "SpaceAfter=No" in misc["calmamente"]
    assert "ClassSpan=1-3" in misc["A"]
    again = command("annotate", write("t.conllu", first.stdout), "--format", "conllu")
    assert again.stdout.count("Class=") == 2


def test_a_bad_file_leaves_no_output(command, write, tmp_path):
    files = write("good.txt", PROSE), write("bad.txt", PROSE, "cp1252")
    error = command("annotate", *files, "--output", tmp_path / "out.csv", code=2).stderr
    assert "bad.txt" in error and "--encoding" in error
    assert not list(tmp_path.glob("*out.csv"))
    assert command("annotate", files[1], "--encoding", "cp1252", "--format", "json").rows


def test_the_spacy_component(shipped):
    spacy = pytest.importorskip("spacy")
    import lexmente.spacy_component  # noqa: F401

    pipeline = spacy.blank("pt")
    pipeline.add_pipe("lexmente", config={"db": str(shipped.database.path)})
    for document in (
        pipeline("De repente, saiu calmamente."),
        *pipeline.pipe(["De repente, saiu calmamente."]),
    ):
        spans = document.spans["adverbs"]
        assert [(span.text, span.label_) for span in spans] == [
            ("De repente", "MT"),
            ("calmamente", "MS"),
        ]
        assert spans[1].id_ == "calmamente.1"
    config = {"db": str(shipped.database.path), "kind": "mente"}
    pipeline.replace_pipe("lexmente", "lexmente", config=config)
    assert pipeline("De repente, saiu calmamente.").spans["adverbs"].attrs["kinds"] == ["mente"]
