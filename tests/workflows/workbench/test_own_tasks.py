"""The workbench on a user's task, before and after it has a model."""

import pytest

from lexmente.domain.errors import InputError, NotFoundError
from lexmente.tasks.cues import GENERAL_VERSIONS

TEXT = " ".join(
    f"Aqui se vende {thing}. Irei se chover {thing}."
    for thing in ("pão", "sal", "mel", "chá", "café", "leite")
)


@pytest.fixture
def unlabelled(own_task, write):
    own_task.add_corpus("mine", write("a.txt", f"{TEXT} Saiu lentamente."), task="se")
    return own_task


def counts(lexicon, **options):
    table = lexicon.stats(task="se", **options)
    return dict(zip(table[table.attrs["per"]], table.tokens, strict=True))


def train(lexicon):
    for line in list(lexicon.concordance(task="se"))[:10]:
        lexicon.label(line.id, "passive" if "vende" in line.text else "conditional", "ana")
    return lexicon.train("se", activate=True)


def set_targets(lexicon, *targets):
    with lexicon.database.writing() as connection:
        connection.exec_driver_sql("DELETE FROM task_targets WHERE task = 'se'")
        for target in targets:
            connection.exec_driver_sql("INSERT INTO task_targets VALUES ('se', ?)", (target,))
    lexicon.refresh()


def test_targets_count_before_a_model_and_labels_at_once(unlabelled, command, tmp_path):
    assert counts(unlabelled) == {"unlabelled": 12}
    assert unlabelled.corpora()[0]["models"] == {"se": None}
    first = next(unlabelled.concordance("se", task="se"))
    assert (first.label, first.method, first.kind) == (None, "unlabelled", "se")
    unlabelled.label(first.id, "passive", "ana")
    assert counts(unlabelled) == counts(unlabelled, scheme="se") == {"unlabelled": 11, "passive": 1}
    assert len(list(unlabelled.concordance(task="se", label="unlabelled"))) == 11
    near = unlabelled.collocates("se", task="se", left=0, right=1)
    assert set(near.collocate) == {"vende", "chover"}
    assert set(near.labelled_by) == {"no model + users"}
    command("stats", "--task", "se", "--output", tmp_path / "a.svg")
    assert ">unlabelled<" in (tmp_path / "a.svg").read_text()


def test_a_target_of_a_task_that_labelled_nothing_has_lines_and_no_count(unlabelled):
    assert [line.kind for line in unlabelled.concordance("lentamente")] == ["as written"]
    with pytest.raises(NotFoundError, match="no corpus is labelled for adverbs"):
        unlabelled.stats("lentamente")


def test_samples_before_a_model(unlabelled):
    assert unlabelled.sample(task="se", size=3).size == 3
    for by in ("label", "lemma", "document"):
        assert unlabelled.sample(task="se", size=2, strategy="stratified", by=by).size == 2
    with pytest.raises(InputError, match=r"needs a model.*train --task se.*relabel mine"):
        unlabelled.sample(task="se", strategy="least-confident")


@pytest.mark.parametrize("by_adding_text", [False, True])
def test_a_model_comes_in_and_instances_keep_their_ids(unlabelled, write, by_adding_text):
    ids, model = [line.id for line in unlabelled.concordance(task="se")], train(unlabelled)
    if by_adding_text:
        unlabelled.add_corpus("mine", write("b.txt", "Nada mais."))
    else:
        unlabelled.relabel_corpus("mine")
    assert [line.id for line in unlabelled.concordance(task="se")] == ids
    assert counts(unlabelled) == {"passive": 6, "conditional": 6}
    assert set(unlabelled.stats(task="se").labelled_by) == {f"{model.id} + users"}
    assert unlabelled.sample(task="se", strategy="least-confident").size == 2


def test_removing_text_names_the_models_that_trained_on_it(unlabelled, command, write):
    model = train(unlabelled)
    unlabelled.add_corpus("other", write("b.txt", "Irei se puder."), task="se")
    assert unlabelled.remove_corpus("other") == []
    assert model.id in command("corpus", "remove", "mine", "--with-labels").stderr


def test_a_corpus_that_was_searched_for_other_targets_is_refused(unlabelled):
    line = next(unlabelled.concordance(task="se"))
    unlabelled.label(line.id, "passive", "ana")
    set_targets(unlabelled, "aqui")
    for ask in (unlabelled.stats, unlabelled.concordance, unlabelled.sample):
        for word in ("", "aqui"):
            with pytest.raises(InputError, match=r"other targets.*corpus relabel mine --task se"):
                ask(word, task="se")
    unlabelled.relabel_corpus("mine")
    assert counts(unlabelled, per="lemma") == {"aqui": 6}
    set_targets(unlabelled, "se")
    unlabelled.relabel_corpus("mine")
    assert counts(unlabelled) == {"unlabelled": 11, "passive": 1}


def test_corpora_of_two_versions_of_the_features_are_not_compared(unlabelled, write, monkeypatch):
    monkeypatch.setitem(GENERAL_VERSIONS, "pt", GENERAL_VERSIONS["pt"] + 1)
    unlabelled.refresh()
    unlabelled.add_corpus("later", write("b.txt", "Irei se puder."), task="se")
    with pytest.raises(InputError, match="corpus relabel"):
        counts(unlabelled)


def test_a_target_that_is_an_entry_is_not_treated_as_an_adverb(unlabelled):
    set_targets(unlabelled, "lentamente", "rapidamente")
    unlabelled.relabel_corpus("mine")
    (row,) = unlabelled.candidates(task="se").to_dict("records")
    assert (row["kind"], row["labels"], len(row["examples"])) == ("se", {"unlabelled": 1}, 1)
    assert {row[name] for name in ("in_lexicon", "polysemy", "distance", "drift")} == {None}
    assert set(unlabelled.stats("rapidamente", task="se").kind) == {"se"}
