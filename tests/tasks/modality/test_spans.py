"""Targets and sources of parsed sentences, given the value, so that no model has a part in them."""

import pytest


@pytest.fixture
def words_of(shipped):
    """The words of a component of the trigger that is written after a star."""
    task = shipped.task("modality")

    def words(role, marked, label):
        text = marked.replace("*", "")
        (found,) = (one for one in task.find(text) if one.start == marked.index("*"))
        (components,) = task.components([(text, found)], [label])
        return components.words(role, text) or None

    return words


@pytest.mark.parametrize(
    ("text", "label", "source"),
    [
        ("Este é o caso que o povo quer *saber.", "epistemic_knowledge", "o povo"),
        ("O guia afirmou à polícia *saber o caminho.", "epistemic_knowledge", "O guia"),
        ("A lei permite *tentar outra vez.", "effort", None),
        ("A festa começa hoje, *prometendo animar a vila.", "deontic_obligation", "A festa"),
        ("A régua é útil porque *permite medir a chuva.", "epistemic_possibility", "A régua"),
        ("Ajudamos os que *tentam fugir.", "effort", "os"),
        ("Choveu muito na serra, o que *impede a viagem.", "epistemic_possibility", "o que"),
        ("Vi os alunos que moram longe e que *querem sair.", "volition", "os alunos"),
        ("É fonte de alegria para todos que *querem paz.", "volition", "todos"),
        (
            "A fuga foi *impedida pela altura do muro.",
            "epistemic_possibility",
            "pela altura do muro",
        ),
    ],
)
def test_a_source_outside_the_triggers_clause(words_of, text, label, source):
    assert words_of("source", text, label) == source


@pytest.mark.parametrize(
    ("text", "label", "source"),
    [
        ("Vou tentar *saber a verdade.", "epistemic_knowledge", "Vou"),
        ("Disse *acreditar que a chuva volta.", "epistemic_belief", "Disse"),
        ("Estou *certa de que vai chover.", "epistemic_belief", "Estou"),
        ("Foi um prêmio maior do que aquele que podíamos *esperar.", "volition", "podíamos"),
        ("Resta *saber se chove.", "epistemic_knowledge", None),
        ("O plano é *tentar outra vez.", "effort", None),
    ],
)
def test_the_finite_verb_stands_for_an_unspoken_subject(words_of, text, label, source):
    assert words_of("source", text, label) == source


@pytest.mark.parametrize(
    ("text", "label", "source", "target"),
    [
        ("Falhou a *tentativa do réu de fugir.", "effort", "do réu", "fugir"),
        ("Ninguém duvida da sua *capacidade de aprender.", "internal_capacity", "sua", "aprender"),
        ("A escola fez um *esforço para abrir a sala.", "effort", "A escola", "abrir a sala"),
    ],
)
def test_a_nouns_source_and_target(words_of, text, label, source, target):
    assert (words_of("source", text, label), words_of("target", text, label)) == (source, target)


@pytest.mark.parametrize(
    ("text", "label", "target"),
    [
        ("*Quero o que o pai comprou.", "volition", "o que o pai comprou"),
        ("Não *sei se fico, se parto amanhã.", "epistemic_knowledge", "se fico, se parto amanhã"),
        (
            "Disse que a ponte *pode cair e que o rio subiu.",
            "epistemic_possibility",
            "a ponte … cair",
        ),
        ("O juiz *autorizou a venda do sítio (lote 4).", "deontic_permission", "a venda do sítio"),
        ("*Quero a obra desde que termine cedo.", "volition", "a obra"),
        ("Foi acusado de, *supostamente, ter fugido.", "epistemic_belief", "ter fugido"),
    ],
)
def test_where_a_target_ends(words_of, text, label, target):
    assert words_of("target", text, label) == target
