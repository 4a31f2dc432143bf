import pytest

from lexmente.domain.errors import InputError
from lexmente.workflows.schemes.conversion import Converter

OWN = """id = "coarse"
task = "modality"
name = "Two kinds"
labels = [{ code = "knowing" }, { code = "acting" }]
mappings = [
    { scheme = "ep", label = "epistemic_belief", to = "knowing" },
    { scheme = "ep", label = "volition", to = "acting" },
    { scheme = "ep", label = "effort", to = "acting" },
]
"""


def converted(lexicon, source, target, **row):
    return Converter(lexicon.database, lexicon.task("modality"), source, target).row(row)


def test_the_published_frequencies_add_up_to_the_papers_totals(command):
    for scheme, values, total in (("ep", 13, 3352), ("bp", 12, 671), ("unified", 11, 0)):
        rows = command("schemes", "show", scheme, "--format", "json").rows
        leaves = {row["code"] for row in rows} - {row["parent"] for row in rows} - {"none"}
        assert (len(leaves), sum(row["frequency"] or 0 for row in rows)) == (values, total)


@pytest.mark.parametrize(
    ("source", "target", "given", "expected", "note"),
    [
        ("ep", "bp", "deontic_permission neg poder", "deontic_prohibition pos", None),
        ("ep", "bp", "deontic_permission pos poder", "deontic_permission pos", None),
        ("bp", "ep", "deontic_prohibition pos proibir", "deontic_permission neg", None),
        ("ep", "unified", "epistemic_possibility pos dever", "epistemic_probability pos", None),
        ("ep", "unified", "epistemic_doubt pos duvidar", "epistemic_possibility neg", "lost"),
        ("ep", "bp", "effort pos tentar", "dynamic_ability pos", "lost"),
        ("ep", "bp", "evaluation pos achar", "None pos", "lost"),
        (
            "bp",
            "unified",
            "deontic_necessity pos precisar",
            "deontic_necessity|dynamic_necessity pos",
            "undecided",
        ),
    ],
)
def test_conversion_and_the_way_back(shipped, source, target, given, expected, note):
    label, polarity, lemma = given.split()
    row = converted(shipped, source, target, label=label, polarity=polarity, lemma=lemma)
    assert f"{row['label']} {row['polarity']}" == expected
    assert (row["conversion"] and row["conversion"].split(":")[0]) == note
    back = converted(shipped, target, source, **row)
    assert (back["label"], back["polarity"], back["conversion"]) == (label, polarity, None)


def test_without_a_polarity_permission_is_undecided(shipped):
    row = converted(shipped, "ep", "bp", label="deontic_permission", lemma="poder")
    assert row["label"] == "deontic_permission|deontic_prohibition"


def test_an_edited_label_overrules_its_original(shipped):
    row = converted(shipped, "ep", "bp", label="effort", polarity="pos", lemma="tentar")
    assert (
        converted(shipped, "bp", "ep", **row | {"label": "dynamic_volition"})["label"] == "volition"
    )


def test_every_output_takes_a_scheme(command, write):
    text = write("a.txt", "É proibido pescar. O guarda tentou explicar.")
    options = ("--task", "modality", "--scheme", "bp")
    expected = ["deontic_prohibition", "dynamic_ability"]
    command("corpus", "add", "mine", text, "--task", "modality")
    command("annotate", text, "--task", "modality", "-o", text.with_suffix(".tsv"))
    for arguments in (
        ("annotate", text, *options),
        ("concordance", *options),
        ("stats", *options),
        ("schemes", "convert", text.with_suffix(".tsv"), "--scheme", "bp"),
    ):
        assert [row["label"] for row in command(*arguments, "--format", "json").rows] == expected
    tagged = command("annotate", text, *options, "--format", "conllu").stdout
    assert "Class=dynamic_ability" in tagged and "Conversion=lost" in tagged
    assert "Target=4|Source=1-2" in tagged


def test_adverbs_convert_too(shipped):
    (hit,) = shipped.annotate("Chove diariamente.", scheme="school-grammar")
    assert hit.label == "tempo"


def test_a_users_scheme_is_added_used_and_removed(command, lexicon, write):
    for _ in range(2):
        command("schemes", "add", write("own.toml", OWN))
    assert converted(lexicon, "bp", "coarse", label="dynamic_volition")["label"] == "acting"
    rows = write("rows.tsv", "text\tlemma\tlabel\nQuero sair.\tquerer\tacting\n")
    refused = command(
        "instances", "import", rows, "--task", "modality", "--scheme", "coarse", code=2
    )
    assert "line 2: undecided: volition; or effort" in refused.stderr
    command("schemes", "remove", "coarse")
    command("schemes", "show", "coarse", code=1)
    command("schemes", "remove", "bp", code=2)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"coarse"', '"BP"', "is taken"),
        ('"modality"', '"mood"', "unknown task"),
        ('"effort"', '"efort"', "unknown ep label"),
        ('"effort"', '"volition"', "given twice"),
        ('code = "acting"', 'code = "knowing"', "two labels"),
        ('code = "acting"', 'code = "acting", parent = "x"', "list a parent first"),
        ('code = "acting"', "code = 3", "code is 3"),
        ("name =", "nome =", "unknown key"),
        ("]\nmappings", "\nmappings", "not TOML"),
    ],
)
def test_a_bad_scheme_is_refused_whole(command, write, old, new, cause):
    refused = command("schemes", "add", write("own.toml", OWN.replace(old, new)), code=2)
    assert cause in refused.stderr
    assert "coarse" not in command("schemes", "list").stdout


def test_a_users_trigger_works_at_once_and_can_replace_a_shipped_one(command, lexicon, write):
    rows = (
        "lemma,upos,labels,takes\nsonhar,verb,volition,em infinitive\ntalvez,ADV,epistemic_doubt,\n"
    )
    assert [lexicon.add_triggers(write("own.csv", rows)) for _ in range(2)] == [2, 0]
    hits = lexicon.annotate("A avó sonhava em voar. Sonhei com ela. Talvez voe.", task="modality")
    assert [(hit.label, hit.target) for hit in hits] == [
        ("volition", "voar"),
        ("epistemic_doubt", "voe"),
    ]
    command("triggers", "remove", "talvez")
    listed = command(
        "triggers", "list", "--label", "epistemic_possibility", "--format", "json"
    ).rows
    assert "talvez" in [row["lemma"] for row in listed]
    command("triggers", "remove", "talvez", code=1)


def test_bad_triggers_are_listed_by_line(command, write):
    rows = "lemma\tupos\tlabels\nsonha\tVERB\tvolition\napto\tADJ\tskill\nquase\tADV\tnone\n"
    lines = command("triggers", "add", write("own.tsv", rows), code=2).stderr.splitlines()
    assert [
        "infinitive" in lines[0],
        "unknown label" in lines[1],
        "no modal value" in lines[2],
    ] == [True] * 3


def test_the_list_of_triggers_reads_back_unchanged(command, lexicon, tmp_path):
    command("triggers", "list", "-o", tmp_path / "all.csv")
    assert lexicon.add_triggers(tmp_path / "all.csv") == 0


def test_adverbs_in_mente_are_linked_to_their_entries(command):
    rows = command("triggers", "list", "--format", "json").rows
    linked = [row["entry"] for row in rows if row["lemma"].endswith("mente")]
    assert len(linked) > 15 and all(linked)


def test_replacing_a_scheme_keeps_the_mappings_that_another_file_gave(lexicon, write):
    other = """id = "one"
    task = "modality"
    name = "One kind"
    labels = [{ code = "any" }]
    mappings = [{ scheme = "coarse", label = "acting", to = "any" }]"""
    for text in (OWN, other, OWN):
        lexicon.add_scheme(write("scheme.toml", text))
    assert converted(lexicon, "coarse", "one", label="acting")["label"] == "any"
    with pytest.raises(InputError, match="one is mapped to acting"):
        lexicon.add_scheme(write("scheme.toml", OWN.replace("acting", "doing")))
