"""The open lexicon: Python's front door to everything else.

Look-up needs none of the heavy libraries, so each other method imports its own workflow.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexmente.domain.adverb_kinds import Kinds, chosen_kinds, kind_of_entry
from lexmente.domain.errors import InputError, spelt_as_known
from lexmente.domain.instances import Hit
from lexmente.domain.lexicon import Entry
from lexmente.domain.models import ModelRecord
from lexmente.domain.progress import Progress, quietly
from lexmente.domain.selections import Selection, Where
from lexmente.domain.trees import ParsedSentence
from lexmente.formats.files import StrPath
from lexmente.store import entry_facts, registry
from lexmente.store.database import BACKUP
from lexmente.store.vectors import copy_database, delete_unregistered
from lexmente.workflows.entries.compare import Comparison
from lexmente.workflows.outputs import guarding
from lexmente.workflows.workspace import Workspace

if TYPE_CHECKING:
    import pandas as pd

    from lexmente.store.batches import Batch
    from lexmente.workflows.embeddings.vectors import Vectors
    from lexmente.workflows.entries.deciding import Answer, Decision
    from lexmente.workflows.entries.editing import Change
    from lexmente.workflows.labelling.importing import Imported
    from lexmente.workflows.workbench.concordance import Line


class Lexicon(Workspace):
    """A lexmente database, safe to share between threads.

    Entries and models are read once. Its own changes show at once; another program's, after
    `refresh()`. With `published`, entries are only the thesis's, with its errata applied.
    """

    def similar(self, word: str) -> list[str]:
        """The adverbs whose shipped word vectors are nearest to an entry's; none for a rare one."""
        entry = self.lookup(word)
        lemmas = entry_facts.similar_lemmas(self.database, entry.id) if entry else []
        return [lemma for lemma in lemmas if lemma in self.index.by_lemma]

    def search(
        self,
        text: str = "",
        *,
        label: str | None = None,
        present_in: Sequence[str] = (),
        missing_from: Sequence[str] = (),
        kind: Kinds | None = None,
        near: bool = False,
    ) -> list[Entry]:
        """Entries that pass every filter, best first. `label` may be a group, such as PA.

        With `near`, those that a misspelt text may have meant.
        """
        from lexmente.lookup.search import near_entries, search_text
        from lexmente.store.labels import labels_under

        own = self.index.match_usage(text)
        found = [own.entry] if own else (near_entries if near else search_text)(self.index, text)
        if kind:
            kinds = chosen_kinds(kind)
            found = [e for e in found if e.task == "adverbs" and kind_of_entry(e.kind) in kinds]
        if label is not None:
            labels = labels_under(self.database, "adverbs", label)
            found = [entry for entry in found if labels.intersection(entry.labels)]
        for names, status in ((present_in, "present"), (missing_from, "absent")):
            for name in spelt_as_known("dictionary", names, self.index.entries[0].dictionaries):
                found = [entry for entry in found if entry.dictionaries.get(name) == status]
        return found

    def tests(self, word: str, sentence: str | None = None) -> list[dict[str, Any]]:
        """The paraphrase tests of a word, written out on `sentence` or on each sense's example."""
        from lexmente.workflows.entries.contrasting import Contrast

        return Contrast(self, word, sentence).records()

    def decide(
        self,
        word: str,
        sentence: str,
        *,
        answers: "Mapping[str, Answer] | None" = None,
        all_classes: bool = False,
    ) -> "Decision":
        """The class that your answers to the tests give a use, or else the questions to ask next.

        The classes at stake are the word's own, or with `all_classes` all twelve.
        """
        from lexmente.workflows.entries.deciding import Inquiry

        return Inquiry(self, word, sentence, all_classes=all_classes).decision(answers)

    def compare(
        self,
        *dictionaries: str,
        by: str = "entry",
        corpora: Sequence[str] = (),
        gaps: bool = False,
        kind: str | Iterable[str] | None = None,
    ) -> "pd.DataFrame":
        """Coverage of the dictionaries, by entry, label, frequency, dictionary or overlap."""
        import pandas as pd

        compared = Comparison(self, dictionaries, corpora=corpora, kind=kind)
        return pd.DataFrame(compared.rows(by, gaps=gaps))

    def add_dictionary(
        self,
        name: str,
        path: StrPath,
        *,
        edition: str | None = None,
        reader: str | None = None,
        encoding: str = "utf-8",
        column: str | None = None,
        replace: bool = False,
    ) -> dict[str, Any]:
        """Record which entries a dictionary has. Returns its counts and `unmatched` headwords."""
        from lexmente.workflows.entries.dictionaries import add_dictionary

        added = add_dictionary(
            self.database,
            name,
            path,
            edition=edition,
            reader=reader,
            encoding=encoding,
            column=column,
            replace=replace,
        )
        self.refresh()
        return added

    def import_entries(
        self, path: StrPath, *, encoding: str = "utf-8", dry_run: bool = False
    ) -> "list[Change]":
        """Apply an edited sheet of entries, and return what changed."""
        from lexmente.workflows.entries.editing import import_entries

        changes = import_entries(self.database, path, encoding, dry_run=dry_run)
        self.refresh()
        return changes

    def annotate(
        self,
        text: str,
        *,
        task: str = "adverbs",
        model: str | None = None,
        scheme: str | None = None,
        kind: Kinds | None = None,
        rejected: bool = False,
        explain: bool = False,
    ) -> list[Hit]:
        """The targets in a text. `rejected` adds the candidates labelled `none`."""
        hits = self.annotate_many(
            [text],
            task=task,
            model=model,
            scheme=scheme,
            kind=kind,
            rejected=rejected,
            explain=explain,
        )
        return next(hits)

    def annotate_many(
        self,
        texts: Iterable[str],
        *,
        task: str = "adverbs",
        model: str | None = None,
        scheme: str | None = None,
        kind: Kinds | None = None,
        rejected: bool = False,
        explain: bool = False,
    ) -> Iterator[list[Hit]]:
        """One list of hits a text, worked in batches."""
        annotator = self.annotator(task, model, scheme).of_kind(kind)
        if explain:
            from lexmente.workflows.explaining.explainer import explaining

            annotator = explaining(annotator, self.database)
        return annotator.annotate_texts(texts, rejected=rejected)

    def parse(self, text: str, *, lines: bool = False) -> list[ParsedSentence]:
        """A text's sentences, whose words have their heads. With `lines`, each line ends one."""
        return next(self.parse_many([text], lines=lines))

    def parse_many(
        self, texts: Iterable[str], *, lines: bool = False
    ) -> Iterator[list[ParsedSentence]]:
        """One list of sentences a text, worked in batches."""
        from lexmente.workflows.parsing import parse_texts

        return parse_texts(texts, lines=lines)

    def add_task(self, path: StrPath, *, encoding: str = "utf-8") -> str:
        """Store or update the task in a TOML file, or merge an export, and return its name."""
        from lexmente.workflows.own_tasks.storing import add_task

        name = add_task(self.database, path, encoding)
        self.refresh()
        return name

    def tasks(self) -> list[dict[str, Any]]:
        """The shipped tasks and the user's, each with its targets, labels and active model."""
        from lexmente.workflows.own_tasks.storing import list_tasks

        return list_tasks(self.database)

    def show_task(self, name: str) -> dict[str, Any]:
        """A task's whole definition, with the number of users' annotations of each label."""
        from lexmente.workflows.own_tasks.storing import show_task

        return show_task(self.database, name)

    def rename_label(self, task: str, old: str, new: str) -> None:
        """Rename a label of a user's task wherever it is stored, or merge it into `new`."""
        from lexmente.workflows.own_tasks.storing import rename_label

        rename_label(self.database, task, old, new)
        self.refresh()

    def export_task(self, name: str, path: StrPath) -> None:
        """Write a user's task, its annotations and its active model, for `add_task` to read."""
        from lexmente.workflows.own_tasks.storing import export_task

        with guarding(self):
            export_task(self.database, name, path)

    def remove_task(self, name: str, *, with_labels: bool = False) -> None:
        """Remove a user's task. One that holds users' labels needs `with_labels`."""
        from lexmente.workflows.own_tasks.storing import remove_task

        remove_task(self.database, name, with_labels=with_labels)
        self.refresh()

    def add_scheme(self, path: StrPath, *, encoding: str = "utf-8") -> str:
        """Store the scheme in a TOML file, and return its id."""
        from lexmente.workflows.schemes.storing import add_scheme

        return add_scheme(self.database, path, encoding)

    def add_triggers(self, path: StrPath, *, encoding: str = "utf-8") -> int:
        """Store the modal triggers in a table, and return how many are new or changed."""
        from lexmente.workflows.schemes.triggers import add_triggers

        changed = add_triggers(self.database, path, encoding)
        self.refresh()
        return changed

    def export_instances(
        self,
        path: StrPath | None,
        format_name: str | None = None,
        *,
        task: str | None = None,
        corpus: str | None = None,
        batch: str | None = None,
        scheme: str | None = None,
        annotator: str | Iterable[str] | None = None,
    ) -> None:
        """Write the labelled sentences: the settled labels, or with `annotator` that person's."""
        from lexmente.workflows.labelling.instance_exports import export_instances

        with guarding(self):
            export_instances(
                self,
                path,
                format_name,
                task=task,
                corpus=corpus,
                batch=batch,
                scheme=scheme,
                annotator=annotator,
            )

    def import_instances(
        self,
        path: StrPath,
        *,
        task: str | None = None,
        annotator: str | None = None,
        scheme: str | None = None,
        encoding: str = "utf-8",
        force: bool = False,
    ) -> "Imported":
        """Store labelled sentences. With `force`, a sheet imported again overrules corrections."""
        from lexmente.workflows.labelling.importing import import_instances

        return import_instances(
            self,
            path,
            task=task,
            annotator=annotator,
            scheme=scheme,
            encoding=encoding,
            force=force,
        )

    def add_corpus(
        self,
        name: str,
        paths: StrPath | Iterable[StrPath],
        *,
        task: str | None = None,
        model: str | None = None,
        metadata: StrPath | None = None,
        fields: Mapping[str, Any] | None = None,
        kind: str | None = None,
        encoding: str = "utf-8",
        metadata_encoding: str | None = None,
        text_column: str = "text",
        replace: bool = False,
        jobs: int = 1,
        progress: Progress = quietly,
    ) -> dict[str, Any]:
        """Store and annotate text. `metadata` is a table; `fields` hold for every document."""
        from lexmente.workflows.workbench.corpora import add_corpus

        return add_corpus(
            self,
            name,
            paths,
            task=task,
            model=model,
            metadata=metadata,
            fields=fields,
            kind=kind,
            encoding=encoding,
            metadata_encoding=metadata_encoding,
            text_column=text_column,
            replace=replace,
            jobs=jobs,
            progress=progress,
        )

    def relabel_corpus(
        self,
        name: str,
        *,
        task: str | None = None,
        model: str | None = None,
        jobs: int = 1,
        progress: Progress = quietly,
    ) -> dict[str, Any]:
        """Label a stored corpus afresh, or for a further `task`. People's labels stay."""
        from lexmente.workflows.workbench.corpora import relabel_corpus

        return relabel_corpus(self, name, task=task, model=model, jobs=jobs, progress=progress)

    def corpora(self) -> list[dict[str, Any]]:
        from lexmente.store.corpora import list_corpora

        return list_corpora(self.database)

    def documents(self, corpus: str) -> list[dict[str, Any]]:
        from lexmente.workflows.workbench.corpora import list_documents

        return list_documents(self.database, corpus)

    def remove_corpus(
        self, name: str, *, document: str | None = None, with_labels: bool = False
    ) -> list[str]:
        """Remove text, and return the ids of the models that may have trained on it."""
        from lexmente.workflows.workbench.corpora import remove_corpus

        return remove_corpus(self.database, name, document=document, with_labels=with_labels)

    def concordance(
        self,
        word: str = "",
        *,
        label: str | Sequence[str] | None = None,
        sense: str | Sequence[str] | None = None,
        corpora: Sequence[str] = (),
        where: Where | None = None,
        task: str = "adverbs",
        distinct: bool = False,
        literal: bool = False,
        scheme: str | None = None,
        kind: Kinds = (),
        labelled_by: str | None = None,
    ) -> "Iterator[Line]":
        """Every line that passes the filters, streamed. `Selection` describes each filter."""
        from lexmente.workflows.workbench.concordance import all_lines
        from lexmente.workflows.workbench.selections import Scope

        filters = corpora, where or {}, task, distinct, literal, scheme, kind, labelled_by
        chosen = Selection(word, label, *filters, sense)
        return all_lines(Scope(self, chosen))

    def collocates(
        self,
        word: str = "",
        *,
        left: int = 3,
        right: int = 3,
        at_least: int = 3,
        sort: str = "log_dice",
        top: int | None = 50,
        label: str | Sequence[str] | None = None,
        sense: str | Sequence[str] | None = None,
        corpora: Sequence[str] = (),
        where: Where | None = None,
        task: str = "adverbs",
        distinct: bool = False,
        literal: bool = False,
        scheme: str | None = None,
        kind: Kinds = (),
        labelled_by: str | None = None,
    ) -> "pd.DataFrame":
        """The words near those that `concordance` finds with the same filters."""
        from lexmente.workflows.workbench.collocates import collocates

        filters = corpora, where or {}, task, distinct, literal, scheme, kind, labelled_by
        chosen = Selection(word, label, *filters, sense)
        return collocates(
            self, chosen, left=left, right=right, at_least=at_least, sort=sort, top=top
        )

    def stats(
        self,
        word: str = "",
        *,
        by: str | Sequence[str] = "corpus",
        per: str | None = None,
        sort: str = "tokens",
        top: int | None = None,
        label: str | Sequence[str] | None = None,
        sense: str | Sequence[str] | None = None,
        corpora: Sequence[str] = (),
        where: Where | None = None,
        task: str = "adverbs",
        distinct: bool = False,
        literal: bool = False,
        scheme: str | None = None,
        kind: Kinds = (),
        labelled_by: str | None = None,
    ) -> "pd.DataFrame":
        """Counts, `per` label, sense or lemma and `by` fields, with `concordance`'s filters."""
        from lexmente.workflows.workbench.frequencies import frequency_table

        filters = corpora, where or {}, task, distinct, literal, scheme, kind, labelled_by
        chosen = Selection(word, label, *filters, sense)
        return frequency_table(self, chosen, by=by, per=per, top=top, sort=sort)

    def candidates(
        self,
        missing_from: Sequence[str] = (),
        *,
        unchecked: bool = False,
        top: int | None = 50,
        examples: int = 2,
        word: str = "",
        label: str | Sequence[str] | None = None,
        sense: str | Sequence[str] | None = None,
        corpora: Sequence[str] = (),
        where: Where | None = None,
        task: str = "adverbs",
        distinct: bool = False,
        literal: bool = False,
        scheme: str | None = None,
        kind: Kinds = (),
        labelled_by: str | None = None,
    ) -> "pd.DataFrame":
        """Words ranked by how much they deserve an entry, with `concordance`'s filters."""
        from lexmente.workflows.workbench.candidates import candidates

        filters = corpora, where or {}, task, distinct, literal, scheme, kind, labelled_by
        chosen = Selection(word, label, *filters, sense)
        return candidates(
            self, chosen, missing_from, unchecked=unchecked, top=top, examples=examples
        )

    def sample(
        self,
        word: str = "",
        *,
        size: int = 100,
        name: str | None = None,
        strategy: str = "random",
        by: str | None = None,
        seed: int = 0,
        label: str | Sequence[str] | None = None,
        sense: str | Sequence[str] | None = None,
        corpora: Sequence[str] = (),
        where: Where | None = None,
        task: str = "adverbs",
        distinct: bool = False,
        literal: bool = False,
        scheme: str | None = None,
        kind: Kinds = (),
        labelled_by: str | None = None,
    ) -> "Batch":
        """Draw instances to label, with `concordance`'s filters, and keep them as a batch."""
        from lexmente.workflows.labelling.teamwork import draw_sample

        filters = corpora, where or {}, task, distinct, literal, scheme, kind, labelled_by
        chosen = Selection(word, label, *filters, sense)
        return draw_sample(self, name, size, chosen, strategy=strategy, by=by, seed=seed)

    def batches(self) -> "list[Batch]":
        from lexmente.store.batches import list_batches

        return list_batches(self.database)

    def sheet(self, batch: str, annotator: str | None = None) -> list[dict[str, Any]]:
        """A batch's instances, without labels or predictions."""
        from lexmente.workflows.labelling.team_sheets import blind_sheet

        return blind_sheet(self, batch, annotator)

    def label(
        self,
        instance: int,
        label: str,
        annotator: str,
        *,
        adjudicate: bool = False,
        accept: str | None = None,
        **components: str,
    ) -> None:
        """Add a label, or settle the instance with it. No earlier label is overwritten.

        An adverb's `label` may be the id of a sense. `components` and `sense` are named and written
        as in a sheet. An adjudicator may `accept` those of an annotator.
        """
        from lexmente.workflows.labelling import answers

        if adjudicate:
            answers.adjudicate(self, int(instance), annotator, label, components, accept=accept)
        elif accept:
            raise InputError("only an adjudication accepts an answer; add --adjudicate")
        else:
            answers.give_label(self, int(instance), annotator, label, components)

    def undo_label(
        self,
        annotator: str,
        *,
        batch: str | None = None,
        task: str | None = None,
        adjudication: bool = False,
    ) -> int | None:
        """Withdraw the annotator's last label, and return its instance's id."""
        from lexmente.workflows.labelling.answers import undo_label

        undone = undo_label(self.database, annotator, batch, task, adjudication=adjudication)
        return undone.item.id if undone else None

    def agreement(self, batch: str | None = None, task: str | None = None) -> dict[str, Any]:
        """Kappa, alpha and confusions, in a batch or else in the whole task."""
        from lexmente.workflows.labelling.disputes import agreement

        return agreement(self.database, batch, task)

    def disagreements(
        self, batch: str | None = None, task: str | None = None
    ) -> list[dict[str, Any]]:
        """The instances that await adjudication, with everyone's `labels`."""
        from lexmente.workflows.labelling.team_sheets import disagreement_sheet

        return disagreement_sheet(self, batch, task)

    def adjudicate(
        self,
        file: StrPath,
        annotator: str,
        *,
        task: str | None = None,
        encoding: str = "utf-8",
        force: bool = False,
    ) -> int:
        """Settle the rows of a filled sheet of disagreements, and return how many were new."""
        from lexmente.workflows.labelling.team_sheets import adjudicate_sheet

        return adjudicate_sheet(self, file, annotator, task, encoding, force=force)

    def train(
        self,
        task: str = "adverbs",
        *,
        recipe: str = "default",
        encoder: str | None = None,
        seed: int = 0,
        activate: bool = False,
        progress: Progress = quietly,
    ) -> ModelRecord:
        """Train on the stored instances, into the registry. A task's first model is active."""
        from lexmente.workflows.models.training import train

        record = train(
            self.database,
            self.annotator(task),
            recipe=recipe,
            encoder=encoder,
            seed=seed,
            activate=activate,
            progress=progress,
        )
        self._annotators = {}
        return record

    def evaluate(
        self,
        path: StrPath | None = None,
        *,
        task: str = "adverbs",
        model: str | None = None,
        held_out: bool = False,
        recipe: str | None = None,
        seed: int = 0,
        encoding: str = "utf-8",
        progress: Progress = quietly,
    ) -> dict[str, Any]:
        """Score a model on a file or on the `held_out` split, or else cross-validate."""
        from lexmente.workflows.evaluating import evaluate

        return evaluate(
            self,
            path,
            task=task,
            model=model,
            held_out=held_out,
            recipe=recipe,
            seed=seed,
            encoding=encoding,
            progress=progress,
        )

    def backup(self, path: StrPath) -> None:
        """Copy the whole database to a new file, with any word vectors in a folder beside it."""
        if Path(path).exists():
            raise InputError(f"{path}: exists, and may be an earlier backup; name a new file")
        with guarding(self):
            copy_database(self.database, path, BACKUP)

    @property
    def vectors(self) -> "Vectors":
        """Train, import, export, score and query word vectors."""
        from lexmente.workflows.embeddings.vectors import Vectors

        return Vectors(self.database)

    def models(self, task: str | None = None) -> list[ModelRecord]:
        return registry.list_models(self.database, task)

    def remove_model(self, model: str) -> None:
        """Remove one of the user's models that is not active, or word vectors and their files."""
        registry.remove_model(self.database, model)
        delete_unregistered(self.database)
        self._annotators = {}
