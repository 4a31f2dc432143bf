# ruff: noqa: E501
import pytest

from lexmente.domain.errors import InputError, NotFoundError
from lexmente.workflows.entries.paraphrase.reasons import Reason


def outcomes(lexicon, word, sentence):
    return {
        row["test"]: row["sentence"] or row["declined"] for row in lexicon.tests(word, sentence)
    }


@pytest.mark.parametrize(
    ("word", "sentence", "statement"),
    [
        # A subordinate or coordinated clause stands alone, in the indicative.
        ("lentamente", "O Rui disse que a Ana fechou lentamente a porta.", "A Ana fechou lentamente a porta."),
        ("rapidamente", "Espero que os alunos leiam rapidamente o livro.", "Os alunos leem rapidamente o livro."),
        ("rapidamente", "Duvido que o Rui tenha lido rapidamente o livro.", "O Rui leu rapidamente o livro."),
        ("atentamente", "Quando chegou, a juíza ouviu atentamente as partes.", "A juíza ouviu atentamente as partes."),
        ("calmamente", "A Ana abriu a porta e saiu calmamente.", "A Ana saiu calmamente."),
        ("rapidamente", "O ferido foi assistido e rapidamente levado ao hospital.", "O ferido foi rapidamente levado ao hospital."),
        # An antecedent or a controlling subject is put back.
        ("claramente", "Conheci uma aluna que fala claramente.", "A aluna fala claramente."),
        ("atentamente", "Perdi o livro que o Rui leu atentamente.", "O Rui leu atentamente o livro."),
        ("atualmente", "Visitei a casa em que o Rui vive atualmente.", "O Rui vive atualmente na casa."),
        ("rapidamente", "O governo decidiu vender rapidamente a empresa.", "O governo vendeu rapidamente a empresa."),
        ("rapidamente", "O governo deve vender rapidamente a empresa.", "O governo deve vender rapidamente a empresa."),
        ("lentamente", "A Ana saiu, fechando lentamente a porta.", "A Ana fechou lentamente a porta."),
        ("rapidamente", "É preciso reduzir rapidamente a dívida.", "Alguém reduz rapidamente a dívida."),
        ("regularmente", "Quem caminha regularmente tem menos problemas.", "Alguém caminha regularmente."),
        ("rapidamente", "O clube não quer vender rapidamente o estádio.", "O clube não quer vender rapidamente o estádio."),
        ("atentamente", "Perdi o livro que o Rui tentou ler atentamente.", "O Rui tentou ler atentamente o livro."),
        ("cuidadosamente", "Achei a chave que a Ana guardou cuidadosamente na gaveta.", "A Ana guardou cuidadosamente a chave na gaveta."),
        # An infinitive keeps the word that gives it its sense.
        ("rapidamente", "O governo prometeu vender rapidamente a empresa.", "O governo prometeu vender rapidamente a empresa."),
        ("por isso", "Há, por isso, que vender a casa.", "Há, por isso, que vender a casa."),
        ("rapidamente", "O texto é difícil de ler rapidamente.", "O texto é difícil de ler rapidamente."),
        ("calmamente", "Tente ler calmamente a carta!", "Você tenta ler calmamente a carta."),
        # An adverb of time sets the tense of a clause that has none.
        ("antigamente", "A vila, antigamente chamada Aldeia Nova, tem um castelo.", "A vila era antigamente chamada Aldeia Nova."),
        ("atualmente", "Visitei o palácio, atualmente ocupado pelo governo.", "O palácio é atualmente ocupado pelo governo."),
        # No stump is left of a phrase.
        ("mais tarde", "O Rui vendeu a casa dois anos mais tarde.", "O Rui vendeu a casa dois anos mais tarde."),
        ("por exemplo", "O Rui vende fruta, como por exemplo maçãs.", "O Rui vende por exemplo maçãs."),
        ("gratuitamente", "O Rui trabalha por pouco dinheiro, ou até gratuitamente, para ajudar a família.", "O Rui trabalha gratuitamente."),
        ("antigamente", "Antigamente se tinha pouco dinheiro.", "Antigamente se tinha pouco dinheiro."),
        ("recentemente", "Comprei o disco de Pedro Lima, editado recentemente pela rádio.", "O disco de Pedro Lima foi editado recentemente pela rádio."),
        ("calmamente", "O Rui estudou calmamente os métodos hoje disponíveis.", "O Rui estudou calmamente os métodos hoje disponíveis."),
        # An adjective or a participle becomes a predicate.
        ("economicamente", "O plano é bonito, mas economicamente muito frágil.", "O plano é economicamente muito frágil."),
        ("culturalmente", "O Peru é um país culturalmente rico.", "O Peru é um país culturalmente rico."),
        ("extremamente", "Ela lê um livro extremamente difícil.", "O livro é extremamente difícil."),
        ("recentemente", "Li a lei recentemente aprovada pelo governo.", "A lei foi recentemente aprovada pelo governo."),
        # What is not of the clause is dropped.
        ("calmamente", "Mas o Rui saiu calmamente.", "O Rui saiu calmamente."),
        ("calmamente", "Senhor Presidente, o ministro respondeu calmamente.", "O ministro respondeu calmamente."),
        ("calmamente", "«O Rui saiu calmamente», disse a Ana.", "O Rui saiu calmamente."),
        ("friamente", "— Não vou — disse ela friamente.", "Ela disse isso friamente."),
        ("calmamente", "— Calmamente, ela saiu.", "Calmamente, ela saiu."),
        ("calmamente", "Ela leu calmamente «Iracema».", "Ela leu calmamente «Iracema»."),
        ("calmamente", "O Rui (que é médico) saiu calmamente.", "O Rui saiu calmamente."),
        ("consequentemente", "Choveu muito; consequentemente, o jogo parou.", "Consequentemente, o jogo parou."),
        ("calmamente", "Choveu muito. O Rui saiu calmamente. A Ana ficou.", "O Rui saiu calmamente."),
        ("por exemplo", "Por exemplo: o Rui vendeu a casa.", "Por exemplo, o Rui vendeu a casa."),
        # What is of it is kept.
        ("diariamente", "Milhões de pessoas viajam diariamente.", "Milhões de pessoas viajam diariamente."),
        ("calmamente", "O Rui pôs calmamente na mesa, com as duas mãos, a travessa.", "O Rui pôs calmamente na mesa a travessa."),
        ("rapidamente", "Esta é uma lei a aprovar rapidamente.", "Alguém aprova rapidamente a lei."),
        ("relativamente", "Há um tema relativamente ao qual o Rui tem dúvidas.", "Relativamente ao tema o Rui tem dúvidas."),
        ("calmamente", "A Ana levantou \N{SOFT HYPHEN} se calmamente.", "A Ana levantou-se calmamente."),
        ("diariamente", "O Rui compra diariamente pão, leite e fruta.", "O Rui compra diariamente pão, leite e fruta."),
        ("eficazmente", "A empresa gere eficazmente os recursos.", "A empresa gere eficazmente os recursos."),
        ("francamente", "O Rui disse francamente ao chefe que discordava.", "O Rui disse francamente ao chefe que discordava."),
        ("sinceramente", "O Rui acredita sinceramente que os novos donos da fábrica vão pagar todos os salários atrasados dos operários.", "O Rui acredita nisso sinceramente."),
        # Questions, orders and clefts become statements.
        ("calmamente", "O Rui saiu calmamente?", "O Rui saiu calmamente."),
        ("lentamente", "Feche lentamente a porta!", "Você fecha lentamente a porta."),
        ("infelizmente", "Infelizmente, é aqui que o Rui mora.", "Infelizmente, o Rui mora aqui."),
        ("realmente", "Por que o Rui vendeu realmente a casa?", "O Rui vendeu realmente a casa."),
        ("exatamente", "Foi exatamente isso que eu disse.", "Eu disse exatamente isso."),
        ("principalmente", "A seca atingiu o país, principalmente o sul.", "A seca atingiu principalmente o sul."),
    ],
)  # fmt: skip
def test_the_adverbs_own_clause_is_made_a_statement(shipped, word, sentence, statement):
    assert outcomes(shipped, word, sentence)["declarative"] == statement


@pytest.mark.parametrize(
    ("word", "sentence", "test", "expected"),
    [
        ("provavelmente", "Provavelmente, a Maria vendeu a casa.", "sentential", "É provável que a Maria tenha vendido a casa."),
        ("provavelmente", "Os preços provavelmente sobem.", "sentential", "É provável que os preços subam."),
        ("evidentemente", "Os preços, evidentemente, sobem.", "sentential", "É evidente que os preços sobem."),
        ("politicamente", "A lei é politicamente inviável.", "viewpoint", "Do ponto de vista político, a lei é inviável."),
        ("consequentemente", "Choveu muito; consequentemente, o jogo parou.", "opening", "(Primeira frase de um texto) Consequentemente, o jogo parou."),
        ("felizmente", "Infelizmente, ela saiu.", "declarative", "Ela saiu felizmente."),
        ("blogueiramente", None, "manner", "O Pedro resolveu o problema de modo blogueiro."),
        # What goes with the adverb stays with it.
        ("claramente", "O Rui falou muito claramente.", "fronting", "Muito claramente, o Rui não falou."),
        ("claramente", "O Rui falou muito claramente.", "manner", "O Rui falou de modo muito claro."),
        ("cuidadosamente", "O Rui falou muito cuidadosamente.", "noun", "O Rui falou com muito cuidado."),
        ("claramente", "O Rui não falou claramente.", "cleft", "Não foi claramente que o Rui falou."),
        ("claramente", "O Rui não falou claramente.", "how", "Como é que o Rui falou? — Não claramente."),
        ("claramente", "Ela falou clara e sinceramente.", "cleft", "Foi clara e sinceramente que ela falou."),
        ("sinceramente", "Ela falou clara e sinceramente.", "subject", "Ela foi clara e sincera ao falar."),
        ("relativamente", "Relativamente aos salários, o ministro mentiu.", "final", "O ministro mentiu, relativamente aos salários."),
        ("relativamente", "Relativamente aos salários, o ministro mentiu.", "cleft-with-phrase", "Foi relativamente aos salários que o ministro mentiu."),
        ("raramente", "O Rui só raramente come peixe.", "cleft", "É só raramente que o Rui come peixe."),
        # The adjective agrees with the one who acts.
        ("atentamente", "As alunas leram atentamente o texto.", "subject", "As alunas foram atentas ao lerem o texto."),
        ("cuidadosamente", "Eu abri a porta cuidadosamente.", "subject", "Eu fui cuidadoso ao abrir a porta."),
        ("atentamente", "O livro foi lido atentamente pela aluna.", "subject", "A aluna foi atenta ao ler o livro."),
        ("rapidamente", "O governo deve agir rapidamente.", "subject", "O governo deve ser rápido ao agir."),
        ("sabiamente", "Sabiamente, o capitão não saiu do porto.", "subject-attitude", "O capitão foi sábio em não sair do porto."),
        ("atentamente", "D. Teresa leu atentamente a carta.", "subject", "D. Teresa foi atenta ao ler a carta."),
        # What a question leaves out.
        ("calmamente", "O Rui também saiu calmamente.", "how", "Como é que o Rui saiu? — Calmamente."),
        ("no entanto", "O Rui, no entanto, não vendeu a casa.", "how", "Como é que o Rui vendeu a casa? — No entanto."),
        # Clitics.
        ("sabiamente", "Sabiamente, o ministro demitiu-se.", "cleft-with-phrase", "Foi sabiamente o ministro que se demitiu."),
        ("sabiamente", "Sabiamente, o ministro demitiu-se.", "subject-attitude", "O ministro foi sábio em se demitir."),
        ("calmamente", "Ela levantou-se.", "fronting", "Calmamente, ela não se levantou."),
        ("calmamente", "Ela fê-lo calmamente.", "cleft", "Foi calmamente que ela o fez."),
        ("calmamente", "Ela fá-lo-á calmamente.", "exclamative", "Como ela o fará calmamente!"),
        ("calmamente", "Sei que o Rui o fará calmamente.", "initial", "Calmamente, o Rui fá-lo-á."),
        ("cuidadosamente", "Elas abriram-no cuidadosamente.", "imperative", "Abram-no cuidadosamente!"),
        ("humildemente", "Eu me desculpei humildemente.", "imperative", "Desculpe-se humildemente!"),
        ("subitamente", "A cara iluminou-se-lhe subitamente.", "cleft", "Foi subitamente que a cara se lhe iluminou."),
        ("lentamente", "A engenheira abriu lentamente a porta.", "imperative", "Abra lentamente a porta!"),
        # A focus, and the places of a phrase.
        ("principalmente", "Eu leio principalmente poesia.", "cleft-with-phrase", "É principalmente poesia que eu leio."),
        ("somente", "Somente os alunos saíram.", "cleft-with-phrase", "Foram somente os alunos que saíram."),
        ("principalmente", "A ilha vive principalmente do turismo.", "cleft-with-phrase", "É principalmente do turismo que a ilha vive."),
        ("somente", "A Ana deu somente um livro ao irmão.", "cleft-with-phrase", "Foi somente um livro que a Ana deu ao irmão."),
        ("somente", "A lei garante somente o acesso à escola.", "cleft-with-phrase", "É somente o acesso à escola que a lei garante."),
        ("diariamente", "A Ana vende diariamente dezenas de bolos.", "cleft-with-phrase", "São diariamente dezenas de bolos que a Ana vende."),
        ("extremamente", "O exame é extremamente difícil.", "manner", "O exame é difícil de modo extremo."),
        ("calmamente", "Saímos calmamente.", "before-verb", "Nós, calmamente, saímos."),
        ("mais tarde", "O Rui vendeu a casa dois anos mais tarde.", "cleft", "Foi dois anos mais tarde que o Rui vendeu a casa."),
        ("publicamente", "O Rui mentiu publicamente.", "sentential", "É público que o Rui mentiu."),
        # Each reason for declining.
        ("simplesmente", "O Clube Naval do Sul, ou simplesmente Naval, tem cem sócios.", "cleft", Reason.NO_CLAUSE),
        ("principalmente", "Escrevo para quem lê e, principalmente, para quem está cansado.", "cleft", Reason.UNSURE),
        ("em silêncio", "O Rui manteve-se em silêncio.", "cleft", Reason.PREDICATE),
        ("mais uma vez", "O Rui saiu mais uma vez.", "noun", Reason.NO_NOUN),
        ("de repente", "O Rui saiu de repente.", "manner", Reason.NO_ADJECTIVE),
        ("provavelmente", "O Rui provavelmente saiu.", "noun", Reason.NO_NOUN),
        ("somente", "Somente flores.", "cleft", Reason.NO_CLAUSE),
        ("cautamente", "Ela fes o bolo cautamente.", "cleft", Reason.UNKNOWN_VERB),
        ("diariamente", "Há diariamente acidentes na estrada.", "before-verb", Reason.NO_SUBJECT),
        ("rapidamente", "A lei foi votada rapidamente.", "subject", Reason.NO_AGENT),
        ("justamente", "O réu foi condenado justamente por um roubo.", "subject", Reason.NO_AGENT),
        ("gravemente", "O Rui ficou gravemente doente.", "imperative", Reason.NO_ORDER),
        ("francamente", "Francamente, não vejo nenhuma vantagem nesse acordo.", "imperative", Reason.NO_ORDER),
        ("rapidamente", "Os preços subiram rapidamente.", "imperative", Reason.NO_ORDER),
        ("calmamente", "O Rui saiu calmamente.", "cleft-with-phrase", Reason.NO_PHRASE),
        ("infelizmente", "Infelizmente, ninguém veio.", "exclamative", Reason.NEGATIVE),
        ("cuidadosamente", "Ela falou lenta e cuidadosamente.", "noun", Reason.MODIFIED),
    ],
)  # fmt: skip
def test_sentences(shipped, word, sentence, test, expected):
    assert outcomes(shipped, word, sentence)[test] == expected


@pytest.mark.parametrize("sentence", ["", "?!", "Somente flores.", "{0} {x} \ue000 (((", "1 2; 3"])
def test_a_sentence_with_no_clause_gives_declined_rows(shipped, sentence):
    rows = [row for row in shipped.tests("somente", sentence) if row["test"] != "adjective"]
    assert rows and all(row["sentence"] is None and row["declined"] in list(Reason) for row in rows)


def test_judgments_say_where_they_come_from_and_what_they_point_to(shipped):
    rows = {row["test"]: row for row in shipped.tests("provavelmente")}
    assert (rows["cleft"]["judgment"], rows["cleft"]["basis"]) == ("no", "class")
    assert (rows["sentential"]["judgment"], rows["sentential"]["basis"]) == ("yes", "word")
    assert rows["viewpoint"]["if_yes"] == ["MP"] and "MP" not in rows["viewpoint"]["if_no"]
    assert rows["cleft"]["declined"] is None


def test_a_sentence_without_the_word_is_tested_in_every_sense(shipped):
    assert {row["label"] for row in shipped.tests("felizmente", "Ela chegou.")} == {"PAa", "MS"}


def test_bad_requests(shipped):
    with pytest.raises(NotFoundError, match="try cuidadosamente"):
        shipped.tests("cuidadozamente")
    with pytest.raises(InputError, match="shorten it"):
        shipped.tests("somente", "palavra " * 300)


def test_a_users_example_that_lacks_its_word_gives_way_to_a_plain_one(lexicon, write):
    lexicon.import_entries(
        write("edit.csv", "lemma,label,example\ncautamente,MS,Ela fez o bolo.\n")
    )
    assert "o Pedro" in lexicon.tests("cautamente")[0]["sentence"]
