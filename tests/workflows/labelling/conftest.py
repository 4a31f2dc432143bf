import shutil

import pytest

import lexmente

SENTENCES = "Ela não quer sair cedo.\n\nO rio pode subir amanhã.\n\nRui tenta dormir."


@pytest.fixture(scope="session")
def modal_database(shipped, tmp_path_factory):
    """A corpus of three modal verbs, all in the batch `b`. Shared, so copy it to write."""
    folder = tmp_path_factory.mktemp("modal")
    (folder / "a.txt").write_text(SENTENCES, "utf-8")
    lexicon = lexmente.open(shutil.copy(shipped.database.path, folder / "modal.db"))
    lexicon.add_corpus("modal", folder / "a.txt", task="modality")
    assert lexicon.sample(name="b", task="modality").size == 3
    return lexicon.database.path


@pytest.fixture
def ids(lexicon):
    """The id of each instance of the batch `b`, by lemma."""
    return {row["lemma"]: row["id"] for row in lexicon.sheet("b")}
