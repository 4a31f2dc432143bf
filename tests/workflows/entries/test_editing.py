import unicodedata

import pytest

import lexmente
from lexmente.domain.errors import BadRowsError, InputError
from lexmente.formats.rows import write_rows
from lexmente.workflows.entries.editing import export_entries, has_unstored_edits


@pytest.fixture
def sheet(lexicon, tmp_path):
    """Export a word's rows, change the first, and give the saved file."""

    def edited(lemma, name="sheet.csv", **changes):
        rows = [row for row in export_entries(lexicon.database) if row["lemma"] == lemma]
        write_rows([rows[0] | changes, *rows[1:]], output=tmp_path / name)
        return tmp_path / name

    return edited


def test_an_untouched_export_changes_nothing(lexicon, tmp_path):
    rows = export_entries(lexicon.database)[::25]
    write_rows([row | {"stamp": ""} for row in rows], output=tmp_path / "all.xlsx")
    assert lexicon.import_entries(tmp_path / "all.xlsx") == []


def test_decomposed_accents_are_no_change(lexicon, sheet):
    path = sheet("francamente")
    path.write_text(unicodedata.normalize("NFD", path.read_text("utf-8")), "utf-8")
    assert lexicon.import_entries(path) == []


def test_a_dry_run_shows_what_the_real_one_does(lexicon, sheet):
    path = sheet("realmente", english="=indeed", variety="PT-br", test_opening="Doubtful")
    before = lexicon.lookup("realmente")
    preview = lexicon.import_entries(path, dry_run=True)
    assert {(change.field, change.new) for change in preview} == {
        ("english", "=indeed"),
        ("variety", "pt-BR"),
        ("test_opening", "doubtful"),
    }
    assert lexicon.lookup("realmente") == before
    assert lexicon.import_entries(path) == preview
    sense = lexicon.lookup("realmente").senses[0]
    assert (sense.english, sense.edited) == ("=indeed", ("english", "variety"))
    assert lexicon.import_entries(path) == []


def test_a_stale_sheet_does_not_undo_later_edits(lexicon, sheet):
    stale = sheet("lentamente", "stale.csv")
    lexicon.import_entries(sheet("lentamente", gloss="devagarinho"))
    assert lexicon.import_entries(stale) == []


def test_reclassing_a_published_sense_keeps_the_thesis_on_record(lexicon, sheet, db):
    path = sheet("lentamente", label="MS")
    lexicon.import_entries(path)
    assert [(s.label, s.english) for s in lexicon.lookup("lentamente").senses] == [("MS", "slowly")]
    assert lexmente.open(db, published=True).lookup("lentamente").labels == ("MV",)
    assert lexicon.import_entries(path) == []


def test_a_new_entry_is_found_and_annotated(lexicon, write):
    lexicon.import_entries(write("new.csv", "Lemma;Label;English\nÀ brava;mq;a lot\n"))
    (hit,) = lexicon.annotate("Rimos à brava.")
    assert (hit.label, hit.english, hit.sense) == ("MQ", "a lot", "à_brava.u1")


def test_bad_rows_are_all_listed_and_nothing_is_applied(lexicon, write):
    rows = "sense,lemma,label\n,zapeadamente,MV\n,lentamente,XX\n,casa,MV\nx.9,somente,MF\n"
    with pytest.raises(BadRowsError) as error:
        lexicon.import_entries(write("bad.csv", rows))
    assert [line for line, _ in error.value.problems] == [3, 4, 5]
    lexicon.refresh()
    assert lexicon.lookup("zapeadamente") is None


def test_a_misspelt_column_is_refused(lexicon, write):
    with pytest.raises(InputError, match="unknown column 'englsh'"):
        lexicon.import_entries(write("bad.csv", "lemma,label,englsh\nsomente,MF,just\n"))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("exactamente,MF", "a spelling of exatamente"),
        ("forcosamente,PAm", "a spelling of forçosamente"),
        ("semente,MV", "neither a -mente adverb"),
        ("abruptamente,MV", "could be abruptamente.1 or abruptamente.2"),
    ],
)
def test_a_row_adds_no_double_of_an_entry_or_sense(lexicon, write, row, message):
    with pytest.raises(BadRowsError, match=message):
        lexicon.import_entries(write("new.csv", f"lemma,label\n{row}\n"))


def test_editing_one_sense_keeps_what_another_row_gave_the_entry(lexicon, tmp_path):
    first, second, *_ = (r for r in export_entries(lexicon.database) if r["lemma"] == "realmente")
    path = tmp_path / "sheet.csv"
    write_rows([first | {"variety": "pt-BR"}, second | {"english": "truly so"}], output=path)
    assert len(lexicon.import_entries(path)) == 2
    assert lexicon.import_entries(path) == []


@pytest.mark.parametrize("name", ["sheet.json", "sheet.jsonl"])
def test_exported_json_is_imported(lexicon, sheet, name):
    path = sheet("realmente", name, english="truly", paraphrase=None, withdrawn=True)
    changes = {change.field: change.new for change in lexicon.import_entries(path)}
    assert changes == {"english": "truly", "paraphrase": "", "withdrawn": "yes"}


@pytest.mark.parametrize("record", ['{"lemma": "somente"}', '{"label": "MV"}'])
def test_a_record_needs_a_lemma_and_a_label(lexicon, write, record):
    with pytest.raises(BadRowsError, match="line 1"):
        lexicon.import_entries(write("rows.jsonl", record))


@pytest.mark.parametrize("name", ["sheet.ods", "sheet.xls", "sheet.parquet"])
def test_another_kind_of_workbook_is_not_blamed_on_its_encoding(lexicon, tmp_path, name):
    (tmp_path / name).write_bytes(b"PK\x03\x04\xe2\x00")
    with pytest.raises(InputError, match="save it as XLSX"):
        lexicon.import_entries(tmp_path / name)


@pytest.mark.parametrize("lemma", ["*tristemente", "tristemente (adv.)", "tristemente 2"])
def test_a_marked_lemma_makes_no_second_entry(lexicon, write, lemma):
    with pytest.raises(BadRowsError, match="the lemma alone"):
        lexicon.import_entries(write("rows.csv", f"lemma,label\n{lemma},MS\n"))


def rows_of(lexicon, lemma):
    return [row for row in export_entries(lexicon.database) if row["lemma"] == lemma]


@pytest.mark.parametrize(
    ("lemma", "credit"), [("lentamente", "published"), ("de repente", "model-labelled")]
)
def test_editing_a_gloss_leaves_the_credit_for_the_class(lexicon, sheet, lemma, credit):
    before = lexicon.lookup(lemma).senses[0]
    lexicon.import_entries(sheet(lemma, gloss="minha", paraphrase="", adjective="outro"))
    entry = lexicon.lookup(lemma)
    sense = entry.senses[0]
    assert (entry.provenance, sense.provenance) == (credit, credit)
    assert (sense.source, sense.share) == (before.source, before.share)
    assert sense.edited == ("gloss", "paraphrase")
    assert rows_of(lexicon, lemma)[0]["provenance"] == credit


@pytest.mark.parametrize("lemma", ["realmente", "rapidamente"])  # the thesis's, and ours
def test_a_reclassed_sense_is_the_users_and_keeps_its_place(lexicon, sheet, lemma):
    first, *others = lexicon.lookup(lemma).senses
    path = sheet(lemma, label="PAh")
    lexicon.import_entries(path)
    changed, *rest = lexicon.lookup(lemma).senses
    assert (changed.label, changed.provenance, changed.edited) == ("PAh", "user", ("label",))
    assert (changed.gloss, changed.source, changed.share, rest) == (first.gloss, None, None, others)
    assert all(row["provenance"] != "user" for row in lexicon.tests(lemma))
    assert lexicon.import_entries(path) == []


def test_a_judgment_is_the_users_and_follows_a_new_class(lexicon, sheet):
    lexicon.import_entries(sheet("lentamente", test_opening="doubtful"))
    lexicon.import_entries(sheet("lentamente", label="MS"))
    own = [row for row in lexicon.tests("lentamente") if row["provenance"] == "user"]
    assert [(row["label"], row["test"], row["judgment"]) for row in own] == [
        ("MS", "opening", "doubtful")
    ]


def test_a_word_has_a_variety_only_if_all_its_senses_do(lexicon, sheet, tmp_path, write):
    lexicon.import_entries(sheet("realmente", variety="pt-BR"))
    entry = lexicon.lookup("realmente")
    assert (entry.variety, [s.variety for s in entry.senses[:2]]) == (None, ["pt-BR", None])
    rows = [row | {"variety": "pt-BR"} for row in rows_of(lexicon, "realmente")]
    write_rows(rows, output=tmp_path / "all.csv")
    lexicon.import_entries(tmp_path / "all.csv")
    lexicon.import_entries(write("new.csv", "lemma,label,variety\nrealmente,PAh,\n"))
    assert lexicon.lookup("realmente").variety == "pt-BR"
    lexicon.import_entries(sheet("desportivamente", variety=""))
    entry = lexicon.lookup("desportivamente")
    assert (entry.variety, [sense.variety for sense in entry.senses]) == (None, [None, "pt-PT"])


def test_only_the_cells_that_were_edited_are_applied(lexicon, sheet):
    stale = sheet("lentamente", "stale.csv", gloss="minha", test_opening="doubtful")
    free = next(
        column
        for column, cell in rows_of(lexicon, "lentamente")[0].items()
        if column.startswith("test_") and column != "test_opening" and not cell
    )
    lexicon.import_entries(sheet("lentamente", english="later", **{free: "doubtful"}))
    assert {c.field for c in lexicon.import_entries(stale)} == {"gloss", "test_opening"}
    assert lexicon.import_entries(sheet("lentamente", test_opening=""))[0].old == "doubtful"


def test_a_copied_row_makes_a_whole_new_sense(lexicon, sheet):
    lexicon.import_entries(sheet("lentamente", sense="", gloss="outra"))
    old, new = lexicon.lookup("lentamente").senses
    assert (new.label, new.english, new.provenance) == (old.label, old.english, "user")


def test_which_sheets_hold_unstored_edits(lexicon, sheet, tmp_path):
    database, (row,) = lexicon.database, rows_of(lexicon, "lentamente")
    edited = [row | {"gloss": "minha", "label": "MS"}]
    for change in ({"gloss": "minha"}, {"label": "XX"}, {"notes": "ver"}, {"lemma": "casa"}):
        assert has_unstored_edits(database, [row | change])
    assert has_unstored_edits(database, edited) and rows_of(lexicon, "lentamente") == [row]
    write_rows(edited, output=tmp_path / "edited.csv")
    lexicon.import_entries(tmp_path / "edited.csv")
    later = [r | {"english": "later"} for r in rows_of(lexicon, "lentamente")]
    write_rows(later, output=tmp_path / "later.csv")
    lexicon.import_entries(tmp_path / "later.csv")
    assert not has_unstored_edits(database, edited)
    assert not has_unstored_edits(database, [row])
    assert not has_unstored_edits(database, [])
