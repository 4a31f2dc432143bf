"""What is shown beside an entry or a class. Look-up reads some of it, so it is plain SQL."""

from lexmente.store.database import Database, Rows


def similar_lemmas(database: Database, entry_id: str) -> list[str]:
    sql = """SELECT lemma FROM similar_entries JOIN entries ON id = similar_id
        WHERE entry_id = ? ORDER BY similarity DESC"""
    return database.column(sql, entry_id)


def map_points(database: Database) -> Rows:
    return database.query("SELECT * FROM entry_vectors ORDER BY tokens DESC")


def frequencies(database: Database, entry_id: str) -> Rows:
    return database.query(
        """SELECT f.corpus, f.tokens, 1e6 * f.tokens / nullif(c.words, 0) AS per_million,
            f.dispersion, f.provenance, c.description
        FROM frequencies f JOIN frequency_corpora c ON c.name = f.corpus
        WHERE f.entry_id = ? ORDER BY per_million DESC""",
        entry_id,
    )


def dictionary_titles(database: Database) -> Rows:
    return database.query("SELECT name, title, provenance FROM dictionaries")


def paraphrase_tests(database: Database) -> Rows:
    """The tests in order. `by_class` is a JSON object of each class's judgment."""
    return database.query(
        """SELECT *, (SELECT json_group_object(label, judgment) FROM class_judgments
            WHERE test_id = tests.id) AS by_class
        FROM tests ORDER BY position"""
    )


def sense_judgments(database: Database, entry_id: str | None) -> Rows:
    return database.query("SELECT * FROM sense_judgments WHERE entry_id = ?", entry_id)


def all_judgments(database: Database) -> Rows:
    return database.query("SELECT * FROM sense_judgments ORDER BY sense_id, test_id")


def class_judgments(database: Database, scheme: str, label: str) -> Rows:
    sql = """SELECT t.id AS test, t.description, j.judgment FROM class_judgments j
        JOIN tests t ON t.id = j.test_id WHERE j.scheme = ? AND j.label = ? ORDER BY t.position"""
    return database.query(sql, scheme, label)


def class_examples(database: Database, scheme: str, label: str, most: int) -> Rows:
    """Sentences that we gave the label, one for each of its commonest words."""
    sql = """SELECT s.text, i.start, i."end" FROM annotations a
        JOIN instances i ON i.id = a.instance_id JOIN sentences s ON s.id = i.sentence_id
        WHERE a.scheme = ? AND a.label = ? AND a.provenance != 'user'
        GROUP BY i.lemma ORDER BY count(*) DESC LIMIT ?"""
    return database.query(sql, scheme, label, most)


def senses_by_class(database: Database, scheme: str) -> dict[str, int]:
    sql = "SELECT label, count(*) FROM senses WHERE scheme = ? AND NOT withdrawn GROUP BY 1"
    return dict(database.stream(sql, scheme))
