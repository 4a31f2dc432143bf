"""Choose a part of the stored corpora. Lines, counts and samples all start from here."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from lexmente.domain.adverb_kinds import MENTE, chosen_kinds, kind_of_entry
from lexmente.domain.components import SENSE
from lexmente.domain.errors import InputError, NotFoundError, spelt_as_known
from lexmente.domain.instances import NONE, UNLABELLED
from lexmente.domain.lexicon import Sense
from lexmente.domain.selections import Selection
from lexmente.portuguese.cleaning import clean
from lexmente.portuguese.spelling import normalise
from lexmente.store import subcorpora
from lexmente.store.corpora import StoredCorpus, metadata_fields, stored_corpora
from lexmente.store.labels import labels_under
from lexmente.store.subcorpora import LABELLERS, Labelling, Subcorpus
from lexmente.workflows.workbench.labellings import (
    NO_MODEL,
    require_comparable,
    require_same_targets,
)
from lexmente.workflows.workbench.sought_words import refuse_slip, target_lemma
from lexmente.workflows.workbench.where import as_values, field_filter, field_name
from lexmente.workflows.workbench.written_words import WrittenWords
from lexmente.workflows.workspace import Workspace

BETWEEN_VALUES = "\t"  # in the name of a group; no stored value holds one
_LONGEST_WORD = 200  # characters


def check_top(top: int | None) -> None:
    if top is not None and top < 0:
        raise InputError(f"top is {top}; give a number of rows, or 0 for all")


def sense_name(sense: str | None, lemma: str, label: str | None) -> str:
    """What a use is counted under by sense. Where none is known, it is its word and its class."""
    return sense or f"{lemma} ({label})"


class Scope:
    """A selection checked against the database. `part` is the same as a query for the store.

    The word is a target with that `lemma`, or else is `literal` and is sought as `written`.
    `kinds` are empty for every task but the adverbs.
    """

    def __init__(
        self,
        workspace: Workspace,
        selection: Selection,
        *,
        counting: bool = False,
        by: Sequence[str] = (),
    ) -> None:
        """Text that is in several corpora passes once for each value of the fields `by`."""
        if len(selection.word) > _LONGEST_WORD:
            raise InputError(f"the word is longer than {_LONGEST_WORD} characters; shorten it")
        self.workspace, self.database, self.selection = workspace, workspace.database, selection
        self.task = workspace.task(selection.task)
        self.kinds = chosen_kinds(selection.kind, self.task.name)
        (labeller,) = spelt_as_known("labeller", selection.labelled_by or "users", LABELLERS)
        _, self.provenances = LABELLERS[labeller]
        anywhere = Subcorpus(self.database, self.task.name, labeller=labeller)
        self.word = normalise(clean(selection.word).text)
        self.lemma, stored = None, stored_corpora(self.database)
        # Where no corpus is labelled for the task, plain lines can still show its words as written.
        labelled = any(self.task.name in corpus.models for corpus in stored.values())
        as_target = labelled or counting or selection.label or selection.labelled_by
        if (
            self.word
            and (as_target or selection.scheme or selection.sense)
            and not selection.literal
        ):
            rejected = bool(selection.label)
            self.lemma = target_lemma(workspace, self.task, self.word, anywhere, rejected=rejected)
        self.literal = bool(self.word) and self.lemma is None
        self.written = WrittenWords.of(self.word, literal=selection.literal)
        if self.literal and not selection.literal:
            all_text = replace(anywhere, corpora=[corpus.id for corpus in stored.values()])
            refuse_slip(workspace, self.word, self.written, all_text)
        self._check_word()
        self.part = replace(
            anywhere,
            corpora=self._corpora(stored, counting),
            labels=self._labels(),
            filters=[field_filter(self.database, *each) for each in selection.where.items()],
            narrowed=bool(selection.corpora or selection.where),
            distinct=selection.distinct,
            lemma=self.lemma,
            kind=self.kinds[0] if len(self.kinds) == 1 else None,
        )
        if selection.sense:
            self.part = replace(self.part, senses=self._senses())
        if len(self.part.corpora) > 1 and (copies := subcorpora.copied_documents(self.part)):
            group = self.groups(by) if by else {}
            later = {copy for copy, original in copies if group.get(copy) == group.get(original)}
            self.part = replace(self.part, skipped=sorted(later))

    def groups(self, fields: Sequence[str]) -> dict[int, str]:
        """Each chosen document's values of the fields, joined. Letter case makes no other group."""
        rows = subcorpora.document_values(self.part, [field_name(self.database, f) for f in fields])
        groups = ((key, BETWEEN_VALUES.join(values)) for key, *values in rows)
        spellings: dict[str, str] = {}
        return {key: spellings.setdefault(group.lower(), group) for key, group in groups}

    def means_senses(self, by: str) -> bool:
        """Whether grouping `by` this name asks for senses, and not for a field of the documents."""
        if by != SENSE or SENSE in metadata_fields(self.database, most=0):
            return False
        self.require_senses()
        return True

    def require_senses(self) -> None:
        if self.literal:
            raise InputError(
                f"{self.word} is sought as written, so it has no senses; give a target"
            )
        if not self.task.has_senses:
            raise InputError(f"{self.task.name} has labels and no senses; use its labels")

    @cached_property
    def known_senses(self) -> dict[str, tuple[str, Sense]]:
        """By id, each sense of the lexicon with the lemma of its word."""
        entries = self.workspace.index.entries
        return {sense.id: (entry.lemma, sense) for entry in entries for sense in entry.senses}

    def kind_of(self, lemma: str | None = None) -> str:
        """The kind of an adverb, or else the task's name. None stands for all that is chosen."""
        if self.literal or not self.kinds:
            return "as written" if self.literal else self.task.name
        if (lemma := lemma or self.lemma) is None:
            return "+".join(self.kinds)
        entry = self.workspace.index.by_lemma.get(lemma)
        return kind_of_entry(entry.kind) if entry else MENTE

    @cached_property
    def labellings(self) -> list[Labelling]:
        """How each chosen corpus was labelled, unless the word is found without labels."""
        return [] if self.literal else subcorpora.labellings(self.part)

    def credits(self) -> dict[str, str | None]:
        """The columns that say whose labels a count rests on, and which filters it passed."""
        selection = self.selection
        model = [each.model or NO_MODEL for each in self.labellings[:1]]
        others = [
            "users" if provenance == "user" else "stand-off labels"
            for provenance in self.provenances
            if not self.literal and subcorpora.has_annotations(self.part, provenance)
        ]
        options = [("label", selection.label), (SENSE, self.part.senses)]
        options += [("scheme", selection.scheme), ("corpus", selection.corpora)]
        pairs = [*((name, given) for name, given in options if given), *selection.where.items()]
        named = [f"{name}={'|'.join(as_values(values))}" for name, values in pairs]
        described = filter(None, [self.lemma or self.word, *named, "distinct" * selection.distinct])
        return {
            "labelled_by": " + ".join(model + others) or None,
            "selection": "; ".join(described) or None,
        }

    def require_countable(self) -> None:
        """Counts need some text, all of it labelled, and all in the same way."""
        if not self.part.corpora:
            raise NotFoundError(
                f"no corpus is labelled for {self.task.name}; run `lexmente corpus add` or "
                f"`corpus relabel`, with --task {self.task.name}"
            )
        self.require_whole()
        require_comparable(self.database, self.task, self.labellings)

    def require_whole(self) -> None:
        """Refuse an empty selection, an unfinished corpus, or one searched for other targets."""
        if self.part.filters and self.part.corpora and subcorpora.is_empty(self.part):
            raise NotFoundError("no document passes all of these filters; drop one of them")
        if name := subcorpora.unfinished_corpus(self.part):
            raise InputError(
                f"{name} is unfinished; wait for its `corpus add` or `corpus relabel`, "
                "run that again, or choose others with --corpus"
            )
        if self.task.definition.targets:
            require_same_targets(self.task, self.labellings)
        if self.part.senses and (name := subcorpora.corpus_without_senses(self.part)):
            raise InputError(
                f"{name} was labelled without telling these senses from the others of their class; "
                f"run `lexmente corpus relabel {shlex.quote(name)}`, which keeps people's labels"
            )

    def _check_word(self) -> None:
        """Refuse what would find nothing, or something else, and pass for a true count."""
        selection, word = self.selection, self.word
        if selection.literal and (selection.label or not word):
            raise InputError("a literal search needs a word and has no label; drop one of them")
        if selection.label and self.written.alternatives != ((word,),):
            raise InputError(f"{word} is a pattern, which has no labels; give one word or no label")
        if self.literal and (selection.label or selection.labelled_by or selection.scheme):
            raise InputError(
                f"{word} is no target of {self.task.name}, so it has no labels to choose among; "
                "check its spelling and the task, or seek it without them"
            )
        if word and len(self.kinds) == 1 and self.kind_of() not in self.kinds:
            raise InputError(f"{word} is no stored {self.kinds[0]} adverb; drop the word or kind")

    def _labels(self) -> list[str]:
        """The labels that were asked for, with all those in their groups."""
        labels = set()
        for given in filter(None, as_values(self.selection.label or ())):
            if (label := given.lower()) in (NONE, UNLABELLED):
                labels.add(label)
            else:
                labels |= labels_under(self.database, self.task.scheme, given)
        return sorted(labels)

    def _senses(self) -> list[str]:
        """The senses that were asked for. One that the other filters rule out is refused."""
        self.require_senses()
        chosen = set()
        for given in filter(None, as_values(self.selection.sense or ())):
            key = normalise(given).replace(" ", "_")
            if key not in self.known_senses:
                entry = self.workspace.lookup(self.lemma or key.rsplit(".")[0].replace("_", " "))
                ids = [one.id for one in entry.senses] if entry else []
                remedy = f"choose from {', '.join(ids)}" if ids else "see `lexmente lookup WORD`"
                raise InputError(f"no sense {given[:60]!r}; {remedy}")
            lemma, sense = self.known_senses[key]
            if self.lemma not in (None, lemma):
                raise InputError(f"{key} is no sense of {self.lemma}; drop the word or the sense")
            if self.part.labels and sense.label not in self.part.labels:
                raise InputError(
                    f"{key} is of the class {sense.label}; drop the label or the sense"
                )
            if self.kind_of(lemma) not in self.kinds:
                raise InputError(f"{lemma} is no {self.kinds[0]} adverb; drop the sense or kind")
            chosen.add(key)
        return sorted(chosen)

    def _corpora(self, stored: Mapping[str, StoredCorpus], counting: bool) -> list[int]:
        """Text that is not labelled for the task must not swell the totals of its counts.

        A literal search shows lines of any text, but counts such text only if it is named, or if
        there is no other.
        """
        if self.selection.corpora and not stored:
            raise NotFoundError("no corpus is stored; add one with `lexmente corpus add`")
        names = spelt_as_known("corpus", self.selection.corpora, stored)
        usable = [name for name, corpus in stored.items() if self.task.name in corpus.models]
        if self.literal and (names or not usable or not counting):
            usable = list(stored)
        for name in names:
            if name not in usable:
                raise InputError(
                    f"{name} is not labelled for {self.task.name}; run "
                    f"`lexmente corpus relabel {name} --task {self.task.name}`"
                )
        return [stored[name].id for name in names or usable]
