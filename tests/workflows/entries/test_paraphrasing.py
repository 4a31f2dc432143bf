# ruff: noqa: E501
import pytest

from lexmente.domain.errors import InputError, NotFoundError


@pytest.mark.parametrize(
    ("word", "sentence", "test", "expected"),
    [
        ("provavelmente", "Provavelmente, a Maria vendeu a casa.", "sentential", "É provável que a Maria tenha vendido a casa."),
        ("provavelmente", "Os preços provavelmente sobem.", "sentential", "É provável que os preços subam."),
        ("evidentemente", "Os preços, evidentemente, sobem.", "sentential", "É evidente que os preços sobem."),
        ("atentamente", "As alunas leram atentamente o texto.", "subject", "As alunas foram atentas ao fazer isso."),
        ("atentamente", "As alunas leem atentamente o texto.", "cleft", "É atentamente que as alunas leem o texto."),
        ("calmamente", "Ela levantou-se.", "fronting", "Calmamente, ela não se levantou."),
        ("calmamente", "Ela fê-lo calmamente.", "cleft", "Foi calmamente que ela o fez."),
        ("politicamente", "A lei é politicamente inviável.", "viewpoint", "Do ponto de vista político, a lei é inviável."),
        ("principalmente", "Eu leio principalmente poesia.", "cleft-with-phrase", "É principalmente poesia que eu leio."),
        ("atentamente", "Quando chegou, a juíza ouviu atentamente as partes.", "subject", "A juíza foi atenta ao fazer isso."),
        ("atentamente", "Se não chove, a juíza ouve atentamente as partes.", "fronting", "Atentamente, se não chove, a juíza não ouve as partes."),
        ("calmamente", "Você já comprou o bilhete.", "subject", "Você foi calmo ao fazer isso."),
        ("cuidadosamente", "Ela abriu-o cuidadosamente.", "imperative", "Abra-o cuidadosamente!"),
        ("cuidadosamente", "Elas abriram-no cuidadosamente.", "imperative", "Abram-no cuidadosamente!"),
        ("humildemente", "Eu me desculpei humildemente.", "imperative", "Desculpe-se humildemente!"),
        ("infelizmente", "Infelizmente, as crianças não se lembraram.", "cleft-with-phrase", "Foi infelizmente as crianças que não se lembraram."),
        ("claramente", "Ela falou clara e sinceramente.", "cleft", "Foi claramente que ela falou."),
        ("sinceramente", "Ela falou clara e sinceramente.", "cleft", "Foi sinceramente que ela falou."),
        ("felizmente", "Infelizmente, ela saiu.", "declarative", "Infelizmente, ela saiu felizmente."),
        ("calmamente", "— Calmamente, ela saiu.", "cleft", "Foi calmamente que ela saiu."),
        ("calmamente", "«Ela saiu calmamente».", "cleft", "Foi calmamente que ela saiu."),
        ("calmamente", "Ela leu calmamente «Iracema».", "cleft", "Foi calmamente que ela leu «Iracema»."),
        ("principalmente", "Eu leio principalmente poesia , contos e ensaios .", "manner", "Eu leio de modo principal poesia, contos e ensaios."),
        ("diariamente", "Há diariamente acidentes na estrada.", "before-verb", None),
        ("blogueiramente", None, "manner", "O Pedro resolveu o problema de modo blogueiro."),
    ],
)  # fmt: skip
def test_sentences(shipped, word, sentence, test, expected):
    assert {row["test"]: row["sentence"] for row in shipped.tests(word, sentence)}[test] == expected


def test_judgments_say_where_they_come_from_and_what_they_point_to(shipped):
    rows = {row["test"]: row for row in shipped.tests("provavelmente")}
    assert (rows["cleft"]["judgment"], rows["cleft"]["basis"]) == ("no", "class")
    assert (rows["sentential"]["judgment"], rows["sentential"]["basis"]) == ("yes", "word")
    assert rows["viewpoint"]["if_yes"] == ["MP"] and "MP" not in rows["viewpoint"]["if_no"]


def test_a_sentence_without_the_word_is_tested_in_every_sense(shipped):
    assert {row["label"] for row in shipped.tests("felizmente", "Ela chegou.")} == {"PAa", "MS"}


def test_bad_requests(shipped):
    with pytest.raises(NotFoundError, match="try cuidadosamente"):
        shipped.tests("cuidadozamente")
    with pytest.raises(InputError, match="no finite verb"):
        shipped.tests("somente", "Somente flores.")


def test_a_misspelt_verb_is_named_and_spoils_no_entry(lexicon, write):
    with pytest.raises(InputError, match=r"'fes'.*check its spelling"):
        lexicon.tests("cautamente", "Ela fes o bolo.")
    edit = "lemma,label,example\ncautamente,MS,Ela fes o bolo cautamente.\n"
    lexicon.import_entries(write("edit.csv", edit))
    assert "o Pedro" in lexicon.tests("cautamente")[0]["sentence"]
