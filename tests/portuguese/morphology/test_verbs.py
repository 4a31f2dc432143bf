import random
import unicodedata

import pytest

from lexmente.domain.errors import InputError
from lexmente.portuguese.morphology import NotALemmaError, analyse_verb, conjugate
from lexmente.portuguese.morphology.paradigms import model_name, models, tenses
from lexmente.portuguese.morphology.rules import ending_table, word_table
from lexmente.portuguese.morphology.verb_analyser import analyse_listed_verb


def tense(verb, name, **options):
    return ", ".join(row.form for row in conjugate(verb, **options) if row.tense == name)


@pytest.mark.parametrize(
    ("verb", "name", "forms"),
    [
        ("falar", "preterite", "falei, falaste, falou, falamos, falastes, falaram"),
        ("ser", "imperfect", "era, eras, era, éramos, éreis, eram"),
        ("ir", "present subjunctive", "vá, vás, vá, vamos, vades, vão"),
        ("pôr", "future", "porei, porás, porá, poremos, poreis, porão"),
        (
            "repor",
            "future subjunctive",
            "repuser, repuseres, repuser, repusermos, repuserdes, repuserem",
        ),
        ("deter", "present", "detenho, deténs, detém, detemos, detendes, detêm"),
        (
            "intervir",
            "preterite",
            "intervim, intervieste, interveio, interviemos, interviestes, intervieram",
        ),
        (
            "prever",
            "future subjunctive",
            "previr, previres, previr, previrmos, previrdes, previrem",
        ),
        ("prover", "preterite", "provi, proveste, proveu, provemos, provestes, proveram"),
        (
            "requerer",
            "preterite",
            "requeri, requereste, requereu, requeremos, requerestes, requereram",
        ),
        ("sair", "personal infinitive", "sair, saíres, sair, sairmos, sairdes, saírem"),
        ("passear", "present", "passeio, passeias, passeia, passeamos, passeais, passeiam"),
        ("reunir", "present subjunctive", "reúna, reúnas, reúna, reunamos, reunais, reúnam"),
        ("agredir", "present", "agrido, agrides, agride, agredimos, agredis, agridem"),
        (
            "esmiuçar",
            "present subjunctive",
            "esmiúce, esmiúces, esmiúce, esmiucemos, esmiuceis, esmiúcem",
        ),
        ("dizer", "imperative", "diz, dize, diga, digamos, dizei, digam"),
        ("falar", "negative imperative", "não fales, não fale, não falemos, não faleis, não falem"),
        ("abrir", "compound gerund", "tendo aberto"),
        ("pagar", "compound infinitive", "ter pago"),
        (
            "prender",
            "participle",
            "prendido, prendida, prendidos, prendidas, preso, presa, presos, presas",
        ),
        # Defective verbs.
        ("abolir", "present", "aboles, abole, abolimos, abolis, abolem"),
        ("falir", "present", "falimos, falis"),
        ("reaver", "present subjunctive", ""),
        ("doer", "present", "dói, doem"),
        ("acontecer", "compound preterite", "tem acontecido, têm acontecido"),
        # Verbs outside the lists.
        ("blogar", "present subjunctive", "blogue, blogues, blogue, bloguemos, blogueis, bloguem"),
        ("codar", "preterite", "codei, codaste, codou, codamos, codastes, codaram"),
        (
            "coconstruir",
            "imperative",
            "coconstrói, coconstrui, coconstrua, coconstruamos, coconstruí, coconstruam",
        ),
    ],
)
def test_tenses(verb, name, forms):
    assert tense(verb, name, variety="BR") == forms


@pytest.mark.parametrize(
    ("verb", "name", "forms"),
    [
        ("lavar-se", "present", "lavo-me, lavas-te, lava-se, lavamo-nos, lavais-vos, lavam-se"),
        ("fazê-lo", "present", "faço-o, faze-lo, fá-lo, fazemo-lo, fazei-lo, fazem-no"),
        ("fazê-lo", "future", "fá-lo-ei, fá-lo-ás, fá-lo-á, fá-lo-emos, fá-lo-eis, fá-lo-ão"),
        ("tê-la", "present", "tenho-a, tem-la, tem-na, temo-la, tende-la, têm-na"),
        ("pô-los", "infinitive", "pô-los"),
        ("atraí-lo", "infinitive", "atraí-lo"),
        ("segui-lo", "infinitive", "segui-lo"),
        (
            "ir-se",
            "negative imperative",
            "não te vás, não se vá, não nos vamos, não vos vades, não se vão",
        ),
        ("dar-lhe", "compound gerund", "tendo-lhe dado"),
    ],
)
def test_pronominal_forms(verb, name, forms):
    assert tense(verb, name, variety="PT") == forms


def test_varieties():
    usage = {row.form: row.usage for verb in ("falar", "ver", "aceitar") for row in conjugate(verb)}
    assert [usage[form] for form in ("falámos", "vêem", "aceite", "veem")] == [
        "PT",
        "old",
        "PT",
        "",
    ]
    assert "me lavo" in tense("lavar-se", "present", variety="BR")


def test_courtesy_replaces_the_second_person():
    rows = [
        row
        for row in conjugate("sentar-se", courtesy=True, variety="PT")
        if "Person=2" in row.feats
    ]
    assert all("Polite=Form" in row.feats for row in rows)
    assert [(row.subject, row.form) for row in rows[:2]] == [
        ("você", "senta-se"),
        ("vocês", "sentam-se"),
    ]


@pytest.mark.parametrize(
    "word",
    ["", "casa", "ar", "flor", "falar bem", "fal4r", "falar-mo", "fá-lo-ei", "a" * 200 + "r"],
)
def test_what_is_no_infinitive_is_refused(word):
    with pytest.raises(InputError):
        conjugate(word)


@pytest.mark.parametrize(
    ("form", "lemma", "feats"),
    [
        ("Respondeu", "responder", "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin"),
        ("fá-lo-ei", "fazer", "Mood=Ind|Number=Sing|Person=1|Tense=Fut|VerbForm=Fin"),
        ("dar-se-lhe-ia", "dar", "Mood=Cnd|Number=Sing|Person=3|VerbForm=Fin"),
        ("fazê", "fazer", "VerbForm=Inf"),
        ("pô-lo", "pôr", "VerbForm=Inf"),
        ("vamo-nos", "ir", "Mood=Ind|Number=Plur|Person=1|Tense=Pres|VerbForm=Fin"),
        ("agüentando", "aguentar", "VerbForm=Ger"),
        (unicodedata.normalize("NFD", "saídas"), "sair", "Gender=Fem|Number=Plur|VerbForm=Part"),
        ("printando", "printar", "VerbForm=Ger"),
    ],
)
def test_first_reading(form, lemma, feats):
    assert analyse_verb(form)[0][:3] == (lemma, "VERB", feats)


def test_every_reading_is_given_and_guesses_come_last():
    readings = analyse_verb("diria")
    assert [one.lemma for one in readings if one.known] == ["dizer", "dizer"]
    assert readings[2].lemma == "diriar"
    assert [one.lemma for one in analyse_verb("foi") if one.known] == ["ser", "ir"]
    assert not any(one.lemma == "fazer" for one in analyse_verb("fazi"))


def test_each_generated_form_is_analysed_back():
    sample = random.Random(0).sample(sorted(word_table("verbs")), 60)
    for verb in [*models(), *word_table("participles"), *sample]:
        for row in conjugate(verb, compound=False):
            assert (verb, "VERB", row.feats, True) in analyse_verb(row.form), row


@pytest.mark.parametrize("verb", ["fazê-lo", "pô-la", "tê-los", "ir-se", "concluí-lo", "dar-lhe"])
def test_pronominal_forms_are_analysed_back(verb):
    for row in conjugate(verb, compound=False):
        if " " not in row.form:
            assert (row.lemma, "VERB", row.feats, True) in analyse_verb(row.form), row


def test_tables_agree():
    for key, name in ending_table("verb_models").values.items():
        assert key.endswith(models()[name].ending), key
    for name, model in models().items():
        assert model_name(name) == name
        for row, forms in model.tenses.items():
            assert len(forms.split()) == len(tenses()[row]["rarity"].split()), (name, row)


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("mulher", ("mulher", "NOUN")),
        ("lugar", ("lugar", "NOUN")),
        ("quiser", ("querer", "VERB")),
        ("falamos", ("falar", "VERB")),
        ("por", ("pôr", "VERB")),
    ],
)
def test_a_listed_word_that_is_no_infinitive_is_refused_with_its_lemma(word, meant):
    with pytest.raises(NotALemmaError) as refusal:
        conjugate(word)
    assert refusal.value.lemmas[0] == meant


@pytest.mark.parametrize(
    ("verb", "known", "defective"),
    [
        ("ser", True, False),
        ("lavar-se", True, False),
        ("reaver", True, True),
        ("abolir", True, True),
        ("doer", True, True),
        ("zebrinar", False, False),
        ("solar", False, False),
    ],
)
def test_forms_say_whether_the_verb_is_guessed_or_defective(verb, known, defective):
    assert {(row.known, row.defective) for row in conjugate(verb)} == {(known, defective)}


@pytest.mark.parametrize("form", ["foram", "fazê", "fá-lo-ei", "pago", "vimo", "blorfaram", ""])
def test_the_listed_readings_are_those_that_are_no_guess(form):
    assert analyse_listed_verb(form) == [one for one in analyse_verb(form) if one.known]
