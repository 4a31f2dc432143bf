import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexmente.domain.errors import InputError
from lexmente.portuguese import morphology
from lexmente.portuguese.morphology import agree, analyse_nominal, inflect
from lexmente.portuguese.morphology.nominals import adjectives
from lexmente.portuguese.morphology.rules import word_table


def pairs(text):
    return [tuple(pair.split(":")) for pair in text.split()]


def forms(lemma, feats, upos=None):
    return [row.form for row in inflect(lemma, upos) if row.feats.endswith(feats)]


@pytest.mark.parametrize(
    ("lemma", "plural"),
    pairs("""casa:casas pão:pães mão:mãos leão:leões órgão:órgãos papel:papéis nível:níveis
    funil:funis fóssil:fósseis lençol:lençóis homem:homens lápis:lápis país:países mês:meses
    raiz:raízes cônsul:cônsules guarda-chuva:guarda-chuvas segunda-feira:segundas-feiras
    pé-de-meia:pés-de-meia ex-ministro:ex-ministros palavra-chave:palavras-chaves"""),
)
def test_plural_and_back(lemma, plural):
    assert forms(lemma, "Plur", "NOUN")[0] == plural
    assert next(one.lemma for one in analyse_nominal(plural) if one.upos == "NOUN") == lemma


@pytest.mark.parametrize(
    ("lemma", "feminine"),
    pairs("""alto:alta bom:boa mau:má cristão:cristã chorão:chorona europeu:europeia judeu:judia
    português:portuguesa cortês:cortês superior:superior acolhedor:acolhedora feliz:feliz
    espanhol:espanhola cru:crua luso-brasileiro:luso-brasileira previsto:prevista"""),
)
def test_feminine_and_back(lemma, feminine):
    assert agree(lemma, "Fem", "Sing") == feminine
    assert (lemma, "ADJ", "Gender=Fem|Number=Sing", True) in analyse_nominal(feminine)


@pytest.mark.parametrize(
    ("lemma", "form"),
    pairs("""alto:altinha amigo:amiguinho pão:pãezinhos flor:florzinha café:cafezinho
    papel:papeizinhos rapaz:rapazinho problema:probleminha homem:homenzinho rico:riquíssimas
    fácil:facílimo amável:amabilíssimo feliz:felicíssima pobre:paupérrimo rápido:rapidíssimo"""),
)
def test_degree_and_back(lemma, form):
    assert any(row.form == form and "Degree" in row.feats for row in inflect(lemma))
    assert any(one.lemma == lemma and "Degree" in one.feats for one in analyse_nominal(form))


@pytest.mark.parametrize("word", ["caminho", "linha", "vizinho", "rainha", "carta", "porta"])
def test_words_that_only_look_derived(word):
    first = analyse_nominal(word)[0]
    assert first.lemma == word and "Degree" not in first.feats


@pytest.mark.parametrize(
    ("word", "genders"),
    pairs("ermita:MF artesão:M tensão:F problema:M tribo:F harpista:MF ciclovia:F atriz:FF"),
)
def test_noun_gender(word, genders):
    readings = [one for one in analyse_nominal(word) if one.upos == "NOUN"]
    assert "".join(one.feats.removeprefix("Gender=")[0] for one in readings) == genders


def test_a_thing_has_no_feminine_or_superlative():
    assert [row.form for row in inflect("livro") if "Dim" not in row.feats] == ["livro", "livros"]
    assert [row.form for row in inflect("férias")] == ["férias"]


@pytest.mark.parametrize(
    ("lemma", "plurals"),
    pairs("""segunda-feira:segundas-feiras obra-prima:obras-primas conta-corrente:contas-correntes
    matéria-prima:matérias-primas amor-perfeito:amores-perfeitos má-língua:más-línguas
    alto-forno:altos-fornos cachorro-quente:cachorros-quentes boia-fria:boias-frias
    guarda-municipal:guardas-municipais porta-chave:porta-chaves cata-vento:cata-ventos
    saca-rolhas:saca-rolhas conta-gotas:conta-gotas bota-fora:bota-fora louva-a-deus:louva-a-deus
    grão-de-bico:grãos-de-bico mula-sem-cabeça:mulas-sem-cabeça pé-d'água:pés-d'água
    tenente-coronel:tenentes-coronéis navio-escola:navios-escolas/navios-escola
    corre-corre:corre-corres check-up:check-ups verde-garrafa:verde-garrafa
    verde-claro:verde-claros/verde-claras surdo-mudo:surdos-mudos/surdas-mudas
    norte-americano:norte-americanos/norte-americanas porto-alegrense:porto-alegrenses
    primeiro-ministro:primeiros-ministros/primeiras-ministras"""),
)
def test_a_compound_has_only_its_right_plurals(lemma, plurals):
    assert set(forms(lemma, "Plur")) == set(plurals.split("/"))


@pytest.mark.parametrize(
    "noun",
    [
        "mês",
        "ano",
        "jornal",
        "hospital",
        "estado",
        "mundo",
        "lugar",
        "dente",
        "arquivo",
        "motivo",
        "mercado",
        "edital",
        "pecado",
        "cinzeiro",
        "violino",
        "pintassilgo",
    ],
)
def test_a_noun_is_not_inflected_as_an_adjective(noun):
    rows = inflect(noun)
    assert {row.upos for row in rows} == {"NOUN"}
    assert not any("Fem" in row.feats or "Abs" in row.feats for row in rows)


def test_a_guess_is_marked_and_is_graded_only_if_surely_an_adjective():
    assert all(row.known for row in inflect("professora") + inflect("animal"))
    assert not any(row.known for row in inflect("zebral"))
    assert "zebralíssimo" not in forms("zebral", "Sing")
    assert "zebralíssimo" in forms("zebral", "Sing", "ADJ")
    assert "zebrosíssimo" in forms("zebroso", "Sing")


@pytest.mark.parametrize(
    ("word", "lemma"),
    pairs("""cidadãos:cidadão cidadao:cidadão cidadaos:cidadão leoes:leão amavel:amável
    bonitas:bonito obras-primas:obra-prima guarda-chuvas:guarda-chuva"""),
)
def test_another_form_of_a_listed_word_is_refused_with_its_lemma(word, lemma):
    with pytest.raises(morphology.NotALemmaError, match=lemma) as refusal:
        inflect(word)
    assert refusal.value.lemmas[0].lemma == lemma


def test_each_generated_form_is_analysed_back():
    chooser = random.Random(0)
    for upos, words in (("NOUN", word_table("nouns")), ("ADJ", adjectives())):
        for lemma in chooser.sample(sorted(words), 400):
            for row in inflect(lemma, upos):
                if "Dim" not in row.feats:
                    assert (lemma, upos, row.feats, True) in analyse_nominal(row.form), row


@pytest.mark.parametrize(
    ("adjective", "adverb"),
    pairs("""amável:amavelmente cristão:cristãmente português:portuguesmente rápido:rapidamente
    só:somente mau:mamente comum:comumente simples:simplesmente fundo:fundamente cru:cruamente
    topológico:topologicamente pessimista:pessimistamente inviável:inviavelmente
    hierárquico:hierarquicamente acolhedor:acolhedoramente lentíssimo:lentissimamente"""),
)
def test_adverb_and_back(adjective, adverb):
    assert morphology.adverb_from(adjective) == adverb
    assert morphology.adjectives_from(adverb)[0] == adjective


@pytest.mark.parametrize(
    "word",
    [
        "mente",
        "semente",
        "clemente",
        "dormente",
        "veemente",
        "aumente",
        "desmente",
        "implemente",
        "regulamente",
    ],
)
def test_words_that_are_no_adverbs(word):
    assert morphology.adjectives_from(word) == []


@pytest.mark.parametrize(
    ("superlative", "plain"),
    pairs("""lentissimamente:lentamente facilimamente:facilmente amabilissimamente:amavelmente
    riquissimamente:ricamente fortissimamente:fortemente felicissimamente:felizmente
    lentamente: legitimamente: intimamente:"""),
)
def test_plain_adverb(superlative, plain):
    assert morphology.plain_adverb(superlative) == plain.split()


def test_bad_arguments_are_refused():
    for call in (
        lambda: inflect("a b"),
        lambda: inflect("casa", "VERB"),
        lambda: agree("alto", "f", "Sing"),
    ):
        with pytest.raises(InputError):
            call()


_ENDINGS = ["", "s", "inho", "zinhos", "íssimo", "mente", "issimamente", "-lo", "-se-á", "ar", "ê"]


@settings(max_examples=600, derandomize=True, deadline=None)
@given(st.text("aeiosrzmlçãé-'1İ ", max_size=6), st.sampled_from(_ENDINGS))
def test_any_string_is_analysed_and_any_word_is_inflected(stem, ending):
    word = stem + ending
    assert all(one.lemma for one in analyse_nominal(word) + morphology.analyse_verb(word))
    assert all(morphology.adjectives_from(word) + morphology.plain_adverb(word))
    for generate in (inflect, morphology.conjugate):
        try:
            assert all(row.form for row in generate(word))
        except InputError as error:
            assert "\n" not in str(error)
