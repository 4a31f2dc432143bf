"""Choose a part of the stored corpora. Lines, counts and samples all start from here."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from lexmente.domain.adverb_kinds import KINDS, MENTE, MULTIWORD, Kinds, chosen_kinds
from lexmente.domain.errors import InputError, NotFoundError, spelt_as_known
from lexmente.domain.instances import NONE
from lexmente.lookup.search import full_text_query
from lexmente.portuguese.cleaning import clean
from lexmente.portuguese.spelling import normalise
from lexmente.store.database import Database
from lexmente.store.labels import labels_under
from lexmente.workflows.workbench.where import OWN_FIELDS, Values, documents_with, field_name
from lexmente.workflows.workbench.written_words import WrittenWords
from lexmente.workflows.workspace import Workspace

LONGEST_QUERY = 200  # characters
LONGEST_NAME = 100
# Whose labels count: the table or view that has them, and the annotations that outrank predictions.
LABELLERS: dict[str, tuple[str, tuple[str, ...]]] = {
    "users": ("current_labels", ("user",)),
    "model": ("predictions", ()),
    "standoff": ("labels_with_standoff", ("user", "model-labelled")),
}
AS_WRITTEN = "as written"  # the kind of a word that is no target

_MANY_DOCUMENTS = 20_000
_LITTLE_TEXT = 500_000  # words
_MULTIWORD = f"i.lemma IN (SELECT lemma FROM entries WHERE kind = '{MULTIWORD}')"


@dataclass(frozen=True, slots=True)
class Selection:
    """Every filter must pass; one left empty passes everything.

    `word` is a target of the task in any of its forms, or else any word or phrase as it is
    written, with `*` and `|` as wildcards; `literal` asks for exactly these characters.
    `label` is one or several labels or groups, and `kind`
    one or several kinds of adverb. `where` gives the allowed values of metadata fields, where
    `1880..1899` is a range. `distinct` keeps only the first copy of a repeated sentence. `scheme`
    is the one that lines and counts show their labels in. `labelled_by` is one of `LABELLERS`.
    """

    word: str = ""
    label: str | Sequence[str] | None = None
    corpora: Sequence[str] = ()
    where: Mapping[str, Values] = field(default_factory=dict)
    task: str = "adverbs"
    distinct: bool = False
    literal: bool = False
    scheme: str | None = None
    kind: Kinds = ()
    labelled_by: str | None = None

    def __post_init__(self) -> None:
        """One label is the same selection in a list as alone, and a batch's design says so."""
        if self.label and not isinstance(self.label, str) and len(self.label) == 1:
            object.__setattr__(self, "label", self.label[0])

    @classmethod
    def take(cls, options: dict[str, Any], word: str = "") -> "Selection":
        """Take the filters out of some keyword arguments, and leave the rest."""
        names = [each.name for each in fields(cls) if each.name in options]
        filters = {name: options.pop(name) for name in names}
        return cls(filters.pop("word", word), **filters)


class Scope:
    """A selection checked against the database, as SQL conditions that share `parameters`.

    They name documents `d`, sentences `s`, instances `i` and current labels `p`.
    """

    def __init__(
        self,
        lexicon: Workspace,
        selection: Selection,
        *,
        counting: bool = False,
        by: Sequence[str] = (),
    ) -> None:
        """Text that is in several corpora passes once for each value of the fields `by`."""
        if len(selection.word) > LONGEST_QUERY:
            raise InputError(f"the word is longer than {LONGEST_QUERY} characters; shorten it")
        self.database, self.selection = lexicon.database, selection
        self.task = lexicon.task(selection.task)
        self.parameters: dict[str, Any] = {"task": self.task.name}
        self.kinds = chosen_kinds(selection.kind, self.task.name)
        (labeller,) = spelt_as_known("labeller", [selection.labelled_by or "users"], LABELLERS)
        self.labels_table, self.provenances = LABELLERS[labeller]
        self.word = normalise(clean(selection.word).text)
        self.lemma = None if selection.literal else self._lemma(lexicon)
        self.literal = bool(self.word) and self.lemma is None
        self._entries = lexicon.index.by_lemma if self.kinds else {}
        self.written = WrittenWords.of(self.word, literal=selection.literal)
        self._check_word(lexicon)
        self.corpora = self._corpora(counting)
        labels = [selection.label] if isinstance(selection.label, str) else selection.label or ()
        self._labels = {label for given in labels if given for label in self._labels_under(given)}
        self._filters = [
            documents_with(field_name(self.database, name), values, self.bind, self.rows)
            for name, values in selection.where.items()
        ]
        self._copies = ""
        self._copies = self._later_copies(by)

    @property
    def instances(self) -> str:
        """The tables that `targets` speaks of, for a FROM clause."""
        return f"""instances i CROSS JOIN {self.labels_table} p ON p.instance_id = i.id
            CROSS JOIN sentences s ON s.id = i.sentence_id"""

    def kind_of(self, lemma: str | None) -> str:
        """The kind of an adverb, or else the task's name. None stands for all that is chosen."""
        if self.literal or not self.kinds:
            return AS_WRITTEN if self.literal else self.task.name
        if (lemma := lemma or self.lemma) is None:
            return "+".join(self.kinds)
        entry = self._entries.get(lemma)
        return MULTIWORD if entry and entry.kind == MULTIWORD else MENTE

    def labelled_by(self) -> str | None:
        """The model behind a count, and whoever else has a label in the chosen text."""
        if self.literal:
            return None
        names = [model for model, _ in self._labellings()][:1]
        for provenance in self.provenances:
            if list(
                self.rows(
                    f"""SELECT 1 FROM annotations a CROSS JOIN instances i ON i.id = a.instance_id
                    CROSS JOIN sentences s ON s.id = i.sentence_id
                    WHERE a.provenance = '{provenance}' AND NOT a.withdrawn AND {self._words()}
                    AND {self.sentences(distinct=False)} LIMIT 1"""
                )
            ):
                names.append("users" if provenance == "user" else "stand-off labels")
        return " + ".join(names)

    def rows(self, sql: str) -> Iterator[Any]:
        with self.database.reading() as connection:
            yield from connection.execute(sql, self.parameters)

    def bind(self, value: Any) -> str:
        """The placeholder for one more parameter."""
        name = f"p{len(self.parameters)}"
        self.parameters[name] = value
        return f":{name}"

    def field(self, name: str) -> str:
        """A document's value of a field, as text; empty where it has none."""
        name = field_name(self.database, name)
        if name in OWN_FIELDS:
            return OWN_FIELDS[name]
        path = f'$."{name}"'
        return f"coalesce(json_extract(d.metadata, {self.bind(path)}), '')"

    def documents(self) -> str:
        return self._chosen("d.id")

    def require_countable(self) -> None:
        """Counts need some text, all of it labelled, and all in the same way."""
        if not self.corpora:
            raise NotFoundError(
                f"no corpus is labelled for {self.task.name}; run `lexmente corpus add` or "
                f"`corpus relabel`, with --task {self.task.name}"
            )
        self.require_whole()
        labellings = {} if self.literal else self._labellings()
        models = {model for model, _ in labellings}
        # Earlier releases did not record the state of the lexicon, so theirs may be any.
        if len(models) > 1 or len({lexicon for _, lexicon in labellings if lexicon}) > 1:
            causes = "models" if len(models) > 1 else "states of the lexicon"
            listed = "; ".join(f"{names}: {model}" for (model, _), names in labellings.items())
            raise InputError(
                f"the corpora were labelled with different {causes} ({listed}), so their counts "
                "cannot be compared; run `lexmente corpus relabel` on each, or choose with --corpus"
            )

    def require_whole(self) -> None:
        """Part of a corpus must not pass for all of it, nor no text at all for a true zero."""
        chosen = f"SELECT 1 FROM documents d WHERE {self.documents()} LIMIT 1"
        if self._filters and self.corpora and not list(self.rows(chosen)):
            raise NotFoundError("no document passes all of these filters; drop one of them")
        waiting = f"{self.documents()} AND {unfinished(':task')}"
        for (name,) in self.rows(f"SELECT {self.field('corpus')} FROM documents d WHERE {waiting}"):
            raise InputError(
                f"{name} is unfinished; wait for its `corpus add` or `corpus relabel`, "
                "run that again, or choose others with --corpus"
            )

    def sentences(self, *, distinct: bool = True) -> str:
        """Without `distinct`, repeats pass whatever the selection says."""
        chosen = self._chosen("+s.document_id")
        if not (distinct and self.selection.distinct):
            return chosen
        return f"""{chosen} AND (SELECT 1 FROM sentences e
            WHERE e.copy_key = s.copy_key AND e.id < s.id AND {self._chosen("+e.document_id")}
            ORDER BY e.id DESC LIMIT 1) IS NULL"""

    def within(self, sentence: str, *, may_list: bool = True) -> str:
        """A condition on a sentence's id that `sentences` implies, and that an index can use.

        It is the stretch of ids that the chosen documents lie in or, for little text, their list.
        """
        if not (self._filters or self.selection.corpora):
            return "true"
        chosen = f"FROM documents d WHERE {self.documents()}"
        ((documents, words, first, last),) = self.rows(
            f"""SELECT count(*), total(words),
                min((SELECT min(id) FROM sentences WHERE document_id = d.id)),
                max((SELECT max(id) FROM sentences WHERE document_id = d.id))
            FROM (SELECT id, words {chosen} LIMIT {_MANY_DOCUMENTS}) d"""
        )
        if documents == _MANY_DOCUMENTS:
            return "true"
        if may_list and words < _LITTLE_TEXT:
            listed = f"SELECT id FROM sentences WHERE document_id IN (SELECT id {chosen})"
            return f"{sentence} IN ({listed})"
        return f"{sentence} BETWEEN {first or 0} AND {last or 0}"

    def targets(self, *, rejected: bool = False) -> str:
        """Without a label, the candidates labelled `none` pass only with `rejected`."""
        conditions = [self._words()]
        if self._labels:
            labelled = f"label IN ({', '.join(map(self.bind, sorted(self._labels)))})"
            if not self.word:  # a quick sieve, before each instance's label is worked out
                conditions.append(
                    f"""+i.id IN (SELECT instance_id FROM predictions WHERE {labelled}
                    UNION ALL SELECT instance_id FROM annotations WHERE {labelled})"""
                )
            conditions.append(f"p.{labelled}")
        elif not rejected:
            conditions.append(f"p.label IS NOT '{NONE}'")
        return " AND ".join(conditions)

    def _words(self) -> str:
        """The condition on an instance's task, word and kind."""
        if self.word:
            return f"i.task = :task AND i.lemma = {self.bind(self.lemma or self.word)}"
        if self.kinds in ((), KINDS):
            return "i.task = :task"
        return f"i.task = :task AND {'NOT ' * (self.kinds == (MENTE,))}(+{_MULTIWORD})"

    def _check_word(self, lexicon: Workspace) -> None:
        """Refuse what would find nothing, or something else, and pass for a true count."""
        selection, word = self.selection, self.word
        if selection.literal and (selection.label or not word):
            raise InputError("a literal search needs a word and has no label; drop one of them")
        if selection.label and self.written.alternatives != ((word,),):
            raise InputError(f"{word} is a pattern, which has no labels; give one word or no label")
        if self.literal and (selection.labelled_by or selection.scheme):
            raise InputError(f"{word} is found as it is written, with no labels to choose among")
        if word and self.kinds not in ((), KINDS) and self.kind_of(None) not in self.kinds:
            raise InputError(f"{word} is no stored {self.kinds[0]} adverb; drop the word or kind")
        if selection.literal or not self.literal or not word.isalpha():
            return
        near = [lemma for lemma in lexicon.suggest(word) if len(lemma) <= len(word) + 2]
        if near and near[0].endswith("mente") and not occurs(self.database, word):
            raise InputError(
                f"{word} is in no entry and no text; did you mean {near[0]}? If not, add --literal"
            )

    def _labellings(self) -> dict[tuple[str, str | None], str]:
        """The chosen corpora's names, by the model and the lexicon that labelled them."""
        rows = self.rows(
            f"""SELECT t.model, t.lexicon, group_concat(c.name, ', ') FROM corpus_tasks t
            JOIN corpora c ON c.id = t.corpus_id WHERE t.task = :task AND EXISTS (
                SELECT 1 FROM documents d WHERE d.corpus_id = c.id AND {self.documents()})
            GROUP BY 1, 2"""
        )
        return {(model, lexicon): names for model, lexicon, names in rows}

    def _later_copies(self, by: Sequence[str]) -> str:
        """The ids of the chosen documents whose text is already chosen in another corpus."""
        if len(self.corpora) < 2:
            return ""
        group = ", ".join(f"lower({self.field(name)})" for name in by) or "0"
        of = f"(SELECT {group} FROM documents d WHERE d.id = c.{{}})"
        rows = self.rows(
            f"""SELECT DISTINCT c.document_id FROM document_copies c
            WHERE {self._chosen("c.document_id")} AND {self._chosen("c.original_id")}
            AND {of.format("document_id")} = {of.format("original_id")}"""
        )
        return ", ".join(str(key) for (key,) in rows)

    def _labels_under(self, label: str) -> set[str]:
        if label.strip().lower() == NONE:
            return {NONE}
        return labels_under(self.database, self.task.scheme, label)

    def _lemma(self, lexicon: Workspace) -> str | None:
        """The lemma of the stored targets that the word is a form of."""
        if not self.word:
            return None
        match = lexicon.match(self.word)
        whole = (c for c in self.task.find(self.word) if c.end - c.start == len(self.word))
        lemmas = [self.word, *(c.lemma for c in whole), *([match.entry.lemma] if match else [])]
        for lemma in lemmas:
            if self.database.query(
                f"""SELECT 1 FROM instances i CROSS JOIN {self.labels_table} p
                ON p.instance_id = i.id WHERE i.lemma = ? AND i.task = ? AND p.label IS NOT ?
                LIMIT 1""",
                lemma,
                self.task.name,
                NONE,
            ):
                return lemma
        return self.word if self.selection.label else None

    def _corpora(self, counting: bool) -> list[int]:
        """Text that is not labelled for the task must not swell the totals of its counts.

        A literal search shows lines of any text, but counts such text only if it is named, or if
        there is no other.
        """
        stored = stored_corpora(self.database)
        named = self.selection.corpora
        if named and not stored:
            raise NotFoundError("no corpus is stored; add one with `lexmente corpus add`")
        names = spelt_as_known("corpus", [named] if isinstance(named, str) else named, stored)
        usable = {name: key for name, (key, tasks) in stored.items() if self.task.name in tasks}
        if self.literal and (names or not usable or not counting):
            usable = {name: key for name, (key, _) in stored.items()}
        for name in names:
            if name not in usable:
                raise InputError(
                    f"{name} is not labelled for {self.task.name}; run "
                    f"`lexmente corpus relabel {name} --task {self.task.name}`"
                )
        return [usable[name] for name in names or usable]

    def _chosen(self, document: str) -> str:
        """The condition on a document's id. It reads no list of them all, which may be long."""
        keys = ", ".join(map(str, self.corpora))
        owner = f"(SELECT corpus_id FROM documents WHERE id = {document}) IN ({keys})"
        copies = [f"{document} NOT IN ({self._copies})"] if self._copies else []
        return " AND ".join([*(f"{document} IN ({ids})" for ids in self._filters), owner, *copies])


def occurs(database: Database, word: str) -> bool:
    """Whether any stored sentence has the word."""
    sql = "SELECT 1 FROM sentences_fts WHERE sentences_fts MATCH ? LIMIT 1"
    return bool(database.query(sql, full_text_query(word)))


def unfinished(task: str = "task") -> str:
    """SQL for a document `d` that is not wholly stored, or not labelled for `task` (any one)."""
    return f"""(d.resume_at IS NOT NULL OR (SELECT max(id) FROM sentences WHERE document_id = d.id)
        > (SELECT min(last_sentence) FROM corpus_tasks
            WHERE corpus_id = d.corpus_id AND task = {task}))"""


def stored_corpora(database: Database) -> dict[str, tuple[int, dict[str, str]]]:
    """Each corpus that `corpus add` made, by name: its id, and its model for each task."""
    rows = database.query(
        """SELECT c.id, c.name, json_group_object(t.task, t.model) AS tasks
        FROM corpora c JOIN corpus_tasks t ON t.corpus_id = c.id GROUP BY c.id ORDER BY c.name"""
    )
    return {row["name"]: (row["id"], json.loads(row["tasks"])) for row in rows}


def checked_name(kind: str, name: str) -> str:
    name = name.strip()
    if not name or len(name) > LONGEST_NAME or not name.isprintable():
        raise InputError(
            f"{name[:LONGEST_NAME]!r} cannot name {kind}; give 1 to {LONGEST_NAME} characters"
        )
    return name
