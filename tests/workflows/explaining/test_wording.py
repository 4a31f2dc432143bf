"""Every cue of every task has a wording in both of the site's languages."""

import re

import pytest

from lexmente.domain.instances import NONE
from lexmente.formats.shipped import data_path, read_toml, read_tsv
from lexmente.tasks.chinese.templates import DESCRIPTIONS
from lexmente.tasks.modality.words import TABLES
from lexmente.workflows.explaining.wording import wording
from lexmente.workflows.models.weights import shipped_model

LANGUAGES = pytest.mark.parametrize("language", ["en", "pt"])
TEXTS = {
    "adverbs": "Ela falou clara e sinceramente, de repente, mas não zorbaticamente.",
    "modality": "O ministro, que não pode sair, disse que a obra deve ser concluída em maio.",
    "chinese": "如果他来，我们就走。两人分别去了北京和上海。已有三人特别高兴。",
    "se": "Aqui se vendem casas, e se ele se lembrar de nós, não se sabe.",
}


def unworded(language, cues):
    return sorted(cue for cue in set(cues) if wording(language).cue(cue).text == cue)


@LANGUAGES
@pytest.mark.parametrize("name", ["adverbs", "modality", "chinese"])
def test_each_kind_of_cue_in_a_shipped_model_is_worded(shipped, name, language):
    model = shipped_model(shipped.task(name))
    features = [*model.features, *(model.senses.features if model.senses else ())]
    cues = [re.sub(r"^[^=:]*: ", "", feature) for feature in features]
    kinds = {re.sub(r"(?<==)[^,]+|(?<=,)[^,]+$", "", cue): cue for cue in cues}
    assert len(kinds) > 40
    assert unworded(language, [*kinds.values(), *cues[::25]]) == []


@LANGUAGES
@pytest.mark.parametrize("name", TEXTS)
def test_each_cue_that_a_task_gives_is_worded(own_task, name, language):
    task = own_task.task(name)
    candidates = [(TEXTS[name], found) for found in task.find(TEXTS[name])]
    cues = [trait for _, found in candidates for trait in task.traits(found)]
    for recipe in ("default", *DESCRIPTIONS):
        for features in task.describe_for(recipe, candidates):
            cues += [cue for scope in features.values() for cue in scope]
    assert len(cues) > 100
    assert unworded(language, cues) == []


@pytest.mark.parametrize("folder", ["", "adverbs", "modality", "chinese"])
def test_each_template_has_a_row(folder):
    def shape(template):
        return re.sub(r"\{.*?\}", "{}", template).partition("=")[0]

    rows = {shape(row["cue"]) for row in read_tsv(data_path("lexicon", "explanations", "cues.tsv"))}
    groups = read_toml(data_path("lexicon", folder, "cues.toml")).values()
    assert {shape(template) for group in groups for template in group} - rows <= {"{}"}


def test_each_class_of_words_and_each_construction_has_a_term():
    terms = {
        (r["kind"], r["term"]) for r in read_tsv(data_path("lexicon", "explanations", "terms.tsv"))
    }
    roles = read_toml(data_path("lexicon", "portuguese", "roles.toml"))
    names = [name for table in TABLES["roles"] for name in TABLES[table]]
    names += [role for table in ("verb_forms", "words", "tags") for role in roles[table].values()]
    for row in read_tsv(data_path("lexicon", "adverbs", "word-classes.tsv")):
        names += row["classes"].split()
    names += [
        "@" + row["class"] for row in read_tsv(data_path("lexicon", "chinese", "word-classes.tsv"))
    ]
    wanted = {("term", name) for name in names if name != NONE}
    for group in read_toml(data_path("lexicon", "chinese", "constructions.toml")).values():
        sides = (group.get(side, ()) for side in ("before", "after"))
        wanted |= {("construction", name) for side in sides for name in side}
    assert wanted - terms == set()


def test_both_languages_show_the_same_values():
    for row in read_tsv(data_path("lexicon", "explanations", "cues.tsv")):
        english, portuguese = (set(re.findall(r"\{(\d)", row[code])) for code in ("en", "pt"))
        assert english == portuguese, row["cue"]
        assert all(int(number) < row["cue"].count("{") for number in english), row["cue"]


@pytest.mark.parametrize(
    ("cue", "english"),
    [
        ("second previous word=|", "it stands at or near the start of the sentence"),
        ("previous=comma", "a comma just before it"),
        ("next word=noun", "“noun” just after it"),
        ("next word={0}", "“{0}” just after it"),
        ("hidden modified=VERB,aumentou", "the verb it modifies, “aumentou”"),
        ("hidden next=PUNCT,,", "a comma just after it"),
        ("takes=de infinitive", "it takes “de” + an infinitive"),
        ("question=False", "the sentence is not a question"),
        ("next is /nrt", "a noun just after it"),
        ("subject=", "the subject is a quotation mark or sign"),
    ],
)
def test_wordings(cue, english):
    assert wording().cue(cue).text == english
