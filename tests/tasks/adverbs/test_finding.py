"""What counts as a target in text as people really type and copy it."""

import pytest

from lexmente.domain.errors import InputError


def lemmas(shipped, text, **options):
    return [hit.lemma for hit in shipped.annotate(text, **options)]


@pytest.mark.parametrize(
    "change",
    [
        ("infelizmente", "in- \nfelizmente"),
        ("infelizmente", "in\u2010\r\n\f  felizmente"),
        ("fi", "ﬁ"),
        ("mente", "mente¹"),
        ("mente", "mente[12]"),
        ("repente", "re-\npente²"),
        ("re", "re\xad"),
        (". ", ".³ "),
    ],
)
def test_typesetting_changes_no_answer(shipped, change):
    text = "O rei, infelizmente, saiu de repente. Respondeu clara e francamente. Veio finalmente."
    copied = text.replace(*change)
    expected, hits = shipped.annotate(text), shipped.annotate(copied)
    assert len(expected) == 5
    assert [(h.lemma, h.label, h.confidence) for h in hits] == [
        (h.lemma, h.label, h.confidence) for h in expected
    ]
    assert all(copied[hit.start : hit.end] == hit.form for hit in hits)


@pytest.mark.parametrize(
    "address",
    [
        *("https://site.pt/{}-chegou", "HTTP://SITE.PT/?q={}", "www.{}.com.br", "site.pt/a/{}"),
        *("@{}", "@{}_oficial", "@o.{}", "#{}", "{}@exemplo.pt", "ana.{}@exemplo.pt", "{}.pt"),
        *("{}.pdf", "{}-final.docx", "C:\\textos\\{}", "/home/ana/{}", "um_{}", "(t.me/{})"),
        *("https://site.pt/agora-\n{}", "mailto:{}@exemplo.pt", "[aqui](https://a.pt/{})"),
    ],
)
@pytest.mark.parametrize(("task", "word"), [("adverbs", "finalmente"), ("modality", "talvez")])
def test_an_address_holds_no_target(shipped, address, task, word):
    assert lemmas(shipped, f"Ele {word} leu {address.format(word)} ontem.", task=task) == [word]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Chegou finalmenteeee!", ["finalmente"]),
        ("FINAAAALMENTE, e realmeeente", ["finalmente", "realmente"]),
        ("Eu realmnte gostei, principalmete disso.", ["realmente", "principalmente"]),
        ("Derrepente choveu, concerteza.", ["de repente", "com certeza"]),
        ("Choveu denovo, de repenteee.", ["de novo", "de repente"]),
        ("As vezes chove, ate mesmo em agosto.", ["às vezes", "até mesmo"]),
        ("Conto todas as vezes que ele promete e se compromete.", []),
        ("Saiu _calmamente_, rapidamente/lentamente.", ["calmamente", "rapidamente", "lentamente"]),
        ("Saiu calmamente.Com isso acabou.", ["calmamente"]),
    ],
)
def test_informal_spellings(shipped, text, expected):
    assert lemmas(shipped, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Creo que solamente vino él, desgraciadamente.",
        "Finalmente llegamos a casa.",
        "Realmente estoy cansado.",
        "¿Exactamente qué?",
        "De repente empezó a llover.",
        "EL PROYECTO ESTÁ COMPLETAMENTE TERMINADO.",
        "Finalmente siamo arrivati a Roma.",
        "Questo è completamente falso.",
        "Realmente non sei o que facer.",
        "O goberno aprobou finalmente unha lei.",
        "Això és realment difícil, naturalmente.",
        "O ministro não hesitou: «Estoy totalmente de acuerdo».",
    ],
)
def test_other_languages_have_no_target(shipped, text):
    assert lemmas(shipped, text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Exatamente.",
        "Finalmente li El País e La Vanguardia.",
        "Finalmente ouvi «Hay que vivir con los muertos».",
        "Tu és realmente banqueiro.",
        "Ella estava profundamente vexada de si.",
        "vc eh realmente mto top kkkk",
        "Compara x e y numericamente.",
        "Disse justamente o contrário: la vida es un sueño.",
    ],
)
def test_portuguese_beside_foreign_words_keeps_its_target(shipped, text):
    assert len(lemmas(shipped, text)) == 1


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Ela anda preocupada, mas felizmente dorme.", 1),
        ("Ela está cansada, mas certamente virá.", 1),
        ("A menina chegou cansada e rapidamente adormeceu.", 1),
        ("Ela ficou calma, mas infelizmente ele gritou.", 1),
        ("A prova parecia fácil, e naturalmente todos passaram.", 1),
        ("Ela continua triste e raramente sai.", 1),
        ("Errou de modo grave e irremediavelmente.", 1),
        ("Ela saiu calada, lentamente.", 1),
        ("A água ficou clara, lentamente.", 1),
        ("Saiu ilesa, milagrosamente.", 1),
        ("Voltou rica, inesperadamente.", 1),
        ("Saiu lenta, silenciosamente.", 2),
        ("Pediu calma, educadamente.", 1),
        ("Abriu a porta pesada, lentamente.", 1),
        ("Falou clara, sucintamente.", 2),
        ("Ele respondeu seca, friamente.", 2),
        ("O barco avançava lenta, silenciosamente.", 2),
        ("Explicou-lhe calma, pacientemente, o problema.", 2),
        ("Falou lenta, clara, pausadamente.", 3),
        ("Ela anda lenta e cuidadosamente.", 2),
        ("Quem age lenta e cuidadosamente vence.", 2),
        ("O país avança lenta, mas seguramente.", 2),
    ],
)
def test_reduced_forms(shipped, text, count):
    assert len(lemmas(shipped, text)) == count


def test_kinds(shipped, command, write):
    text = "De repente, falou clara e calmamente."
    assert [hit.kind for hit in shipped.annotate(text)] == ["multiword", "mente", "mente"]
    assert lemmas(shipped, text, kind="multiword") == ["de repente"]
    assert len(lemmas(shipped, text, kind=["mente", "multiword"])) == 3
    assert [len(hits) for hits in shipped.annotate_many([text, ""], kind="mente")] == [2, 0]
    path = write("t.txt", text)
    rows = command("annotate", path, "--kind", "mente", "--jobs", 2, "--format", "json").rows
    assert [row["kind"] for row in rows] == ["mente", "mente"]
    tagged = command("annotate", path, "--kind", "multiword", "--format", "conllu").stdout
    assert tagged.count("Class=") == 1
    with pytest.raises(InputError, match="only adverbs have kinds"):
        shipped.annotate(text, task="modality", kind="mente")


def test_a_missing_text_is_named_by_its_row(shipped):
    with pytest.raises(InputError, match=r"row 1 .* is nan"):
        list(shipped.annotate_many(["Saiu.", float("nan")]))
    pandas = pytest.importorskip("pandas")
    table = pandas.DataFrame({"text": ["Saiu.", None]}, index=["a", "b"])
    with pytest.raises(InputError, match=r"row 1 .* index is b"):
        list(shipped.annotate_many(table["text"]))
    with pytest.raises(InputError, match="one column"):
        list(shipped.annotate_many(table))
