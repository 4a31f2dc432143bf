import gzip
import json

import pytest

from lexmente.domain.errors import InputError, NotFoundError
from lexmente.domain.instances import text_hash
from lexmente.store.corpora import metadata_fields
from lexmente.workflows import reading
from lexmente.workflows.workbench import corpus_labels, corpus_text

NEWS = "Infelizmente, o barco saiu. O mar estava totalmente calmo."
BLOG = "Ela pode cantar lindamente."
CONLLU = """# newdoc id = first
# meta::genre = letters
1\tSaiu\t_\t_\t_\t_\t_\t_\t_\t_
2\tcalmamente\t_\t_\t_\t_\t_\t_\t_\t_

1\tVoltou\t_\t_\t_\t_\t_\t_\t_\t_

# newdoc
1\tFicou\t_\t_\t_\t_\t_\t_\t_\t_
"""


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def stored(lexicon):
    return [(x.document, x.offset, x.text, x.start, x.label) for x in lexicon.concordance()]


def test_a_folder_of_every_kind(command, write, tmp_path):
    (tmp_path / "in/deep").mkdir(parents=True)
    (tmp_path / "in/deep/a.txt.gz").write_bytes(gzip.compress(NEWS.encode()))
    write("in/b.csv", f'Genre;Text;Year\nblog;"{BLOG}\nFim; mesmo.";2020\nblog;;2021\n')
    write("in/c.jsonl", jsonl({"id": "x", "text": "Bom dia.", "metadata": {"Year": 1999.0}}))
    write("in/d.conllu", CONLLU)
    write("in/.hidden.txt", "Nada.")
    write("in/picture.png", "Nada.")
    table = write("in/about.csv", "file,author\ndeep/a,Eça\nx,Rui\n")
    added = command("corpus", "add", "mine", tmp_path / "in", "--metadata", table, "--set", "v=PT")
    assert "picture.png" in added.stderr
    assert "table lacks: 3" in added.stderr
    rows = command("corpus", "documents", "MINE", "--format", "json").rows
    assert [{k: v for k, v in row.items() if v and k != "v"} for row in rows] == [
        {"document": "b.csv#2", "words": 6, "genre": "blog", "year": "2020"},
        {"document": "c.jsonl#x", "words": 2, "author": "Rui", "id": "x", "year": "1999"},
        {"document": "d.conllu#first", "words": 3, "genre": "letters"},
        {"document": "d.conllu#2", "words": 1},
        {"document": "deep/a.txt.gz", "words": 9, "author": "Eça"},
    ]
    assert {row["v"] for row in rows} == {"PT"}
    (row,) = command("corpus", "list", "--format", "json").rows
    assert (row["documents"], row["words"], row["targets"], row["unfinished"]) == (5, 21, 4, 0)


def test_files_of_one_name_are_told_apart(lexicon, write, tmp_path):
    for year, text in (("2019", NEWS), ("2020", BLOG)):
        (tmp_path / year).mkdir()
        write(f"{year}/1.txt", text)
    lexicon.add_corpus("mine", [tmp_path / "2019", tmp_path / "2020/1.txt", tmp_path / "2020"])
    assert [row["document"] for row in lexicon.documents("mine")] == ["2019/1.txt", "2020/1.txt"]


def test_nothing_is_added_twice_and_metadata_can_be_mended(lexicon, write):
    lexicon.add_corpus("mine", [write("a.txt", NEWS), write("copy.txt", NEWS)])
    records = write(
        "b.jsonl", jsonl({"text": BLOG, "genre": "blgo"}, {"text": BLOG, "genre": "ad"})
    )
    lexicon.add_corpus("mine", records)
    write("b.jsonl", jsonl({"text": BLOG, "genre": "blog"}, {"text": BLOG, "genre": "ad"}))
    table = write("t.tsv", "file\tgenre\na.txt\tnews\n")
    again = lexicon.add_corpus("Mine", [write("a.txt", NEWS), records], metadata=table)
    assert (again["added"], again["documents"], again["targets"]) == (0, 3, 4)
    assert [row["genre"] for row in lexicon.documents("mine")] == ["news", "blog", "ad"]
    assert metadata_fields(lexicon.database) == {"genre": ["ad", "blog", "news"]}
    assert metadata_fields(lexicon.database, most=2) == {"genre": []}


@pytest.mark.parametrize("stage", ["Storing", "Labelling adverbs"])
def test_a_stopped_run_resumes(lexicon, write, monkeypatch, stage):
    monkeypatch.setattr(corpus_labels, "_SENTENCES_AT_A_TIME", 2)
    text = "".join(f"Saiu lentamente {n}.{' ' * 1000}\n\n" for n in range(3)) * 2
    path = write("long.txt", text + " " * reading.BLOCK + "\n\n" + text)

    def stop(current, done, total):
        if current == stage:
            raise KeyboardInterrupt

    monkeypatch.setattr(corpus_text, "BLOCK", 1)
    with pytest.raises(KeyboardInterrupt):
        lexicon.add_corpus("mine", path, progress=stop)
    assert lexicon.corpora()[0]["unfinished"] == 1
    assert lexicon.corpora()[0]["targets"] < 12
    with pytest.raises(InputError, match="mine is unfinished"):
        lexicon.stats()
    done = lexicon.add_corpus("mine", path)
    assert (done["unfinished"], done["words"], done["targets"]) == (0, 36, 12)
    whole = path.read_text()
    assert all(whole[at:].startswith(sentence) for _, at, sentence, *_ in stored(lexicon))
    assert len({at for _, at, *_ in stored(lexicon)}) == 12


def test_a_cell_may_hold_a_book(lexicon, write):
    path = write("book.csv", f'text,year\n"Saiu{" " * 150_000}calmamente.",1900\n')
    assert lexicon.add_corpus("mine", path)["words"] == 2


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("b.jsonl", '{"text": "Sim."}\n{"body": "Não."}\n', "b.jsonl, line 2"),
        ("b.csv", "genre,body\nnews,Sim.\n", "column text"),
        ("b.csv", "genre,text\nnews,Sim, claro.\n", "line 2: 3 cells"),
        ("b.csv", 'genre,text\nnews,"Sim.\nblog,Não.\n', "quotation mark open"),
        ("b.pdf", "%PDF", "save it as text"),
    ],
)
def test_a_bad_file_stores_nothing(lexicon, write, name, content, message):
    with pytest.raises(InputError, match=message):
        lexicon.add_corpus("mine", [write("a.txt", NEWS), write(name, content)])
    assert lexicon.corpora() == []


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("file,genre\nother.txt,news\n", "no row names a document, such as a.txt"),
        ("file,genre\na.txt,news\na.txt,blog\n", "line 3: an earlier row"),
        ("title,genre\na.txt,news\n", "file or filename or document or id"),
    ],
)
def test_a_bad_side_table_is_refused(lexicon, write, table, message):
    with pytest.raises(InputError, match=message):
        lexicon.add_corpus("mine", write("a.txt", NEWS), metadata=write("t.csv", table))


def test_relabelling_keeps_ids_and_peoples_labels(lexicon, write):
    lexicon.add_corpus("mine", write("a.txt", NEWS))
    first, second = lexicon.concordance()
    lexicon.label(first.id, "MT", "ana")
    with lexicon.database.writing() as connection:  # as an older model might have left it
        connection.exec_driver_sql("UPDATE predictions SET label = 'PC', model = 'old'")
        connection.exec_driver_sql("UPDATE corpus_tasks SET model = 'old'")
        connection.exec_driver_sql(
            """INSERT INTO instances (sentence_id, task, start, "end", lemma, split)
            SELECT sentence_id, task, 0, 1, 'stale', split FROM instances WHERE id = ?""",
            (second.id,),
        )
    assert lexicon.relabel_corpus("mine")["models"] == {"adverbs": lexicon.models("adverbs")[0].id}
    assert [(x.id, x.label) for x in lexicon.concordance()] == [
        (first.id, "MT"),
        (second.id, second.label),
    ]
    assert not lexicon.database.query("SELECT 1 FROM instances WHERE lemma = 'stale'")


def test_a_further_task_covers_old_and_new_text(command, lexicon, write):
    command("corpus", "add", "mine", write("a.txt", BLOG))
    refused = command("concordance", "--task", "modality", "--corpus", "mine", code=2)
    assert "corpus relabel mine --task modality" in refused.stderr
    command("corpus", "relabel", "mine", "--task", "modality")
    command("corpus", "add", "mine", write("b.txt", "Eles podem sair rapidamente."))
    assert [x.form for x in lexicon.concordance("poder", task="modality")] == ["pode", "podem"]
    assert [x.form for x in lexicon.concordance()] == ["lindamente", "rapidamente"]


def test_shipped_labels_find_their_lines(lexicon, write, monkeypatch):
    row = {"start": "41", "end": "51", "lemma": "totalmente", "label": "MT", "split": "test"}
    monkeypatch.setattr(
        corpus_text, "shipped_standoff", lambda: {text_hash(NEWS): [("adverbs", row)]}
    )
    lexicon.add_corpus("mine", write("a.txt", f"Título\r\n\r\n  {NEWS}\r\n"))
    (line,) = lexicon.concordance("totalmente", labelled_by="standoff")
    assert (line.form, line.label, line.method) == ("totalmente", "MT", "model-labelled")


def test_removing_guards_labels_and_leaves_room_for_new_text(lexicon, write):
    lexicon.add_corpus("mine", [write("a.txt", NEWS), write("b.txt", BLOG)], fields={"a": "b"})
    lexicon.remove_corpus("mine", document="b.txt")
    assert lexicon.add_corpus("mine", write("c.txt", "Saiu calmamente."))["targets"] == 3
    lexicon.label(lexicon.sheet(lexicon.sample().name)[0]["id"], "MV", "ana")
    with pytest.raises(InputError, match="1 users' labels"):
        lexicon.remove_corpus("mine")
    lexicon.remove_corpus("mine", with_labels=True)
    assert (lexicon.corpora(), lexicon.batches(), metadata_fields(lexicon.database)) == ([], [], {})
    with pytest.raises(NotFoundError):
        lexicon.remove_corpus("written")


def test_messages_count_in_the_singular_and_claim_no_removal(command, write):
    added = command("corpus", "add", "one", write("a.txt", "Felizmente."))
    assert "one: 1 document, 1 word, 1 target, 0 labelled instances." in added.stderr
    assert "nothing to remove" in command("corpus", "remove", "imported", code=1).stderr


def test_a_side_table_has_its_own_encoding(command, lexicon, write):
    table = write("table.csv", "file;genre\na;ficção\n", "cp1252")
    add = ("corpus", "add", "c", write("a.txt", "Não saiu rapidamente."), "--metadata", table)
    assert "--metadata-encoding" in command(*add, code=2).stderr
    command(*add, "--metadata-encoding", "cp1252")
    assert [line.left for line in lexicon.concordance(where={"genre": "ficção"})] == ["Não saiu "]
