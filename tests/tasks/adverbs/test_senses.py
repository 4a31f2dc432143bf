"""The model picks a sense within a class, and a user's labels overrule the networks."""

import pytest

from lexmente.learning.model import Model
from lexmente.store.registry import stored_weights
from lexmente.tasks.adverbs import task as adverb_task

FREE = "O museu abre gratuitamente aos domingos."
UNPROVOKED = "Insultou gratuitamente o colega."
PLAIN = [
    "Infelizmente, o comboio chegou atrasado.",
    "A máquina funciona perfeitamente.",
    "Você pode sair, mas é perfeitamente possível que não volte.",
    FREE,
    UNPROVOKED,
]


def reading(hit):
    return hit.label, hit.sense


def teach(lexicon, write, text, lemma, label, **options):
    lexicon.import_instances(write("mine.tsv", f"text\tlemma\tlabel\n{text}\t{lemma}\t{label}\n"))
    record = lexicon.train(activate=True, **options)
    assert record.metrics["unlearned"] == []
    return Model.from_bytes(stored_weights(lexicon.database, record.id))


def test_senses_of_one_class_are_told_apart(shipped):
    (free,), (unprovoked,) = shipped.annotate_many([FREE, UNPROVOKED])
    assert free.label == unprovoked.label == "MV"
    assert "free" in free.english
    assert "free" not in unprovoked.english
    assert free.sense != unprovoked.sense


def test_a_sentence_is_read_alike_alone_and_among_others(shipped):
    together = [[*map(reading, hits)] for hits in shipped.annotate_many(PLAIN * 60)]
    assert together == [[*map(reading, shipped.annotate(text))] for text in PLAIN] * 60


@pytest.mark.parametrize("retype", [str.lower, str.upper, lambda text: text.replace("í", "i")])
def test_capitals_and_accents_change_no_plain_answer(shipped, retype):
    for text in PLAIN:
        assert [*map(reading, shipped.annotate(retype(text)))] == [
            *map(reading, shipped.annotate(text))
        ]


def test_a_sure_answer_needs_no_parse(shipped, monkeypatch):
    monkeypatch.setattr(adverb_task, "parsed_surroundings", None)
    (hit,) = shipped.annotate("É perfeitamente possível.")
    assert (hit.label, hit.method, hit.head) == ("MQ", "model", "possível")


def test_a_users_sense_binds_and_leaves_other_words_alone(lexicon, write):
    before = [[*map(reading, hits)] for hits in lexicon.annotate_many(PLAIN)]
    other = before[-1][0][1]
    model = teach(lexicon, write, FREE, "gratuitamente", other)
    after = [[*map(reading, hits)] for hits in lexicon.annotate_many(PLAIN)]
    assert after == [*before[:3], before[-1], before[-1]]
    assert model.senses.basis.taught == ["gratuitamente"]


def test_a_users_class_binds_against_a_sure_network(lexicon, write):
    text = "É perfeitamente possível."
    model = teach(lexicon, write, text, "perfeitamente", "MV")
    before = lexicon.annotator(model="default").model
    rows = dict(zip(before.features, before.weights.tolist(), strict=True))
    pairs = zip(model.features, model.weights.tolist(), strict=True)
    changed = {name.partition(": ")[0] for name, row in pairs if row != rows.get(name)}
    assert changed == {"perfeitamente"}
    assert lexicon.annotate(text)[0].label == "MV"
    assert model.basis.taught == ["perfeitamente"]


def test_a_label_that_the_network_already_gives_teaches_nothing(lexicon, write):
    assert (
        teach(lexicon, write, "É perfeitamente possível.", "perfeitamente", "MQ").basis.taught == []
    )
