"""Explanations tell what decided a label, and change nothing."""

import csv
import pickle
from dataclasses import replace
from math import log

import numpy as np
import pytest

from lexmente.learning import encoder
from lexmente.learning.model import Basis, Model
from lexmente.workflows.annotating import Annotator
from lexmente.workflows.asking import Asker
from lexmente.workflows.explaining.evidence import Contest, weigh
from lexmente.workflows.explaining.explainer import explaining
from lexmente.workflows.reading import Passage

FRANKLY = "Francamente, não sei."
TEXTS = {
    "adverbs": f"{FRANKLY} Falou clara e sinceramente da semente. Pagou pontualmente. Realmente",
    "modality": "O preço pode subir. Ninguém deve fumar aqui, e espera-se que saibam disso.",
    "chinese": "如果明天下雨，我们就不去了。我们就这个问题交换了意见。",
}
SE = [(f"Aqui se vendem {thing}.", "passive") for thing in ("casas", "livros", "flores", "mesas")]
SE += [(f"Vou, mas se houver {thing}.", "conditional") for thing in ("sol", "paz", "luz", "pão")]


def explained(annotator, lexicon, text):
    return next(explaining(annotator, lexicon.database).annotate_texts([text]))


@pytest.mark.parametrize("task", TEXTS)
@pytest.mark.parametrize("rejected", [False, True])
def test_explaining_changes_no_hit(shipped, task, rejected):
    plain = shipped.annotate(TEXTS[task], task=task, rejected=rejected)
    hits = shipped.annotate(TEXTS[task], task=task, rejected=rejected, explain=True)
    assert plain and [replace(hit, explanation=None) for hit in hits] == plain
    for hit in hits:
        why = hit.explanation
        assert (why.chosen.label, why.chosen.probability) == (hit.label, hit.confidence)
        if hit.method == "model":
            assert why.runner_up.label != hit.label
            assert why.runner_up.probability <= min(hit.confidence, 1.002 - hit.confidence)
            assert hit.cues and all(cue.weight > 0 and "=" not in cue.text for cue in hit.cues)


def test_the_runner_up_is_a_named_class_with_its_sense(shipped):
    (hit,) = shipped.annotate(FRANKLY, explain=True)
    rival, senses = hit.explanation.runner_up, shipped.lookup("francamente").senses
    assert (rival.label, rival.sense, rival.english) in {(s.label, s.id, s.english) for s in senses}
    assert rival.name in ("degree", "verbal manner", "subject-oriented manner")
    assert "a comma just after it" in [cue.text for cue in hit.cues]


def test_the_word_modified_is_named_as_it_is_written(shipped):
    (hit,) = shipped.annotate("O caso é particularmente grave.", explain=True)
    assert "the adjective it modifies, “grave”" in [cue.text for cue in hit.cues]


def test_a_twin_sense_is_the_rival_within_its_class(shipped):
    (hit,) = shipped.annotate("O banco só intervém pontualmente.", explain=True)
    twin = hit.explanation.rival_sense
    assert {twin.sense, hit.sense} == {"pontualmente.1", "pontualmente.2"}
    assert twin.label == hit.label and twin.probability <= 0.5 and hit.explanation.sense_cues


def test_the_lexicon_or_a_rule_needs_no_more_said(shipped):
    hits = shipped.annotate("Saiu lentamente. #francamente", rejected=True, explain=True)
    assert [hit.explanation.decided_by for hit in hits] == [("lexicon",), ("rule",)]
    assert not any(h.cues or h.explanation.runner_up or h.explanation.nearest for h in hits)


@pytest.mark.parametrize(("sure", "sources"), [(0, ("network",)), (2, ("network", "cues"))])
def test_linear_cues_are_shown_only_where_they_were_read(shipped, sure, sources):
    annotator = shipped.annotator()
    model = replace(annotator.model, basis=Basis("network", 0.01, sure))
    (hit,) = explained(replace(annotator, model=model), shipped, FRANKLY)
    assert hit.explanation.decided_by == sources
    linear = [cue for cue in hit.cues if not cue.feature.startswith(("hidden", "usual", "always"))]
    assert bool(linear) == ("cues" in sources)


def test_the_shares_of_a_model_and_its_linear_basis_add_up_to_the_log_odds(shipped):
    task, under = shipped.task("chinese"), shipped.annotator("chinese").model
    model = replace(under, temperature=2.0, basis=Basis("shipped", 0.5, 2))
    text = "他五岁就会游泳了。"
    candidate, allowed = (text, task.find(text)[0]), ("jiu_early", "jiu_soon")
    contest = Contest(candidate, allowed, "jiu_early", None)
    weigh(Asker(task, model), [contest])
    odds = log((1 - contest.probability) / contest.probability)
    assert sum(contest.shares.values()) == pytest.approx(odds, abs=0.01)


def test_an_encoder_is_asked_about_a_few_words_and_the_one_it_heeds_is_found(shipped, monkeypatch):
    read = []

    class HeedsTomorrow:
        def vectors(self, words, _progress):
            read.extend(words)
            return np.array([["amanhã" in text] for text, _, _ in words], np.float32)

    monkeypatch.setattr(encoder, "load_encoder", lambda *_: HeedsTomorrow())
    task = shipped.task("modality")
    model = Model.blank(task.labels, encoder="mock", about={"id": "m", "recipe": "encoder"})
    weights = np.array([[3.0 * (label == "deontic_permission") for label in model.labels]])
    model = replace(model, vector_weights=weights, predicts_none=False)
    text = "Ele pode sair amanhã, disse o médico do hospital ao fim da longa tarde de ontem."
    (hit,) = explained(Annotator(task, model), shipped, text)
    assert hit.explanation.decided_by == ("encoder",) and len(read) <= 10
    assert [(cue.text, cue.weight) for cue in hit.cues] == [
        ("the adverb “amanhã” in its complement", 3.0)
    ]


def test_neighbours_are_other_sentences_of_the_word_and_say_who_wrote_them(shipped):
    (hit,) = shipped.annotate(FRANKLY, explain=True)
    nearest = hit.explanation.nearest
    assert [use.provenance for use in nearest] == ["model-written"] * 3
    assert {use.text[use.start : use.end].lower() for use in nearest} == {"francamente"}
    assert nearest[0].similarity >= nearest[2].similarity
    (again,) = shipped.annotate(nearest[0].text.upper(), explain=True)
    assert nearest[0].text not in [use.text for use in again.explanation.nearest]


def test_a_users_task_shows_their_sentences_but_no_test_ones(own_task, write):
    assert own_task.annotate("Aqui se vendem ovos.", task="se", explain=True)[0].explanation is None
    rows = [f"{text}\tse\t{label}\ttrain" for text, label in SE]
    rows.append("Aqui se vendem ovos frescos.\tse\tpassive\ttest")
    sheet = write("se.tsv", "\n".join(["text\tlemma\tlabel\tsplit", *rows]))
    own_task.import_instances(sheet, task="se")
    own_task.train(task="se", activate=True)
    own_task.refresh()
    (hit,) = own_task.annotate("Aqui se vendem ovos.", task="se", explain=True)
    why = hit.explanation
    assert (hit.label, why.runner_up.label) == ("passive", "conditional")
    assert hit.cues and not any("=" in cue.text for cue in hit.cues)
    assert [(use.label, use.provenance) for use in why.nearest] == [("passive", "user")] * 3
    assert not any("frescos" in use.text for use in why.nearest)


def test_a_pickled_annotator_explains_alike_without_its_database(lexicon, db):
    annotator = explaining(lexicon.annotator(), lexicon.database)
    packed, hits = pickle.dumps(annotator), annotator.annotate([Passage(FRANKLY)])
    db.unlink()
    assert pickle.loads(packed).annotate([Passage(FRANKLY)]) == hits


def test_each_format_of_the_command_has_the_explanation(command, write):
    path = write("text.txt", FRANKLY)
    screen = command("annotate", path, "--explain").stdout
    assert "Runner-up: " in screen and "Modifies: saber" in screen
    assert max(map(len, screen.splitlines())) <= 120
    (row,) = command("annotate", path, "--explain", "--format", "json").rows
    why = row["explanation"]
    assert row["cues"] == [f"{cue['text']} ({cue['weight']:+})" for cue in why["cues"]]
    tsv = command("annotate", path, "--explain", "--format", "tsv").stdout
    (flat,) = csv.DictReader(tsv.splitlines(), delimiter="\t")
    assert why["runner_up"]["name"] in flat["runner_up"] and "model-written" in flat["nearest"]
    assert float(flat["runner_up_probability"]) == why["runner_up"]["probability"]


def test_conllu_has_it_in_misc_and_a_second_run_replaces_it(command, write):
    first = command("annotate", write("a.txt", FRANKLY), "--explain", "--format", "conllu").stdout
    assert "|RunnerUp=" in first and "|Cues=" in first
    path = write("a.conllu", first)
    again = command("annotate", path, "--explain", "--format", "conllu").stdout
    assert again.count("RunnerUp=") == 1
    plain = command("annotate", path, "--format", "conllu").stdout
    assert "Class=" in plain and "RunnerUp" not in plain and "Nearest" not in plain
