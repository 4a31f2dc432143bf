"""What a view is given, and what it gives back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

from lexmente.api import Lexicon
from lexmente.domain.errors import InputError, unknown_name
from lexmente.store.blind_database import BlindDatabase
from lexmente.store.browsing import labels_by_scheme
from lexmente.store.corpora import metadata_fields, stored_corpora
from lexmente.store.tasks import task_names
from lexmente.tasks.base import Task
from lexmente.web.signing_in import SignInError
from lexmente.workflows.labelling.blinding import BlindWorkspace, HiddenError

Item = TypeVar("Item")
PAGE_SIZE = 50
_LARGEST_NUMBER = 2**32 - 1
_FLAGS = dict.fromkeys(("on", "1", "true", "yes"), True)
_FLAGS |= dict.fromkeys(("off", "0", "false", "no"), False)


class BlindLexicon(BlindWorkspace, Lexicon):
    """The whole `Lexicon` that pages call, over a workspace that hides some labels."""


class BlindError(HiddenError):
    def __init__(self, batches: Sequence[str], why: str = "this would show hidden labels") -> None:
        which = f"the batch {batches[0]}" if batches else "the unfinished batches"
        super().__init__(
            f"{why}; first label all of {which}, "
            "or sign in with a link from `lexmente serve --adjudicator NAME`"
        )


@dataclass
class Page:
    """`context` fills the template, and `rows` are the whole of what a download holds.

    JSON is `data` if there is any, else the rows. `chart` draws into a file.
    """

    context: Mapping[str, Any] = field(default_factory=dict)
    rows: Iterable[Mapping[str, Any]] | None = None
    data: Any = None
    chart: Callable[[Path], None] | None = None
    redirect: str | None = None
    status: int = 200
    columns: Sequence[str] = ()  # the header of a download that may have no rows


@dataclass
class Visit:
    """One request. `fields` are those of its path, query string and body together.

    `blind` is set for a visitor who must not see some labels; a page that only reads then has
    a `BlindLexicon`. While a form is `echoing` the fields, bad ones raise no error.
    """

    lexicon: Lexicon
    path: str
    fields: Mapping[str, list[str]]
    format: str
    annotator: str | None
    blind: BlindDatabase | None = None
    echoing: bool = False
    _read: set[str] = field(default_factory=set)

    @property
    def blind_batches(self) -> Sequence[str]:
        return self.blind.unfinished if self.blind else ()

    def text(self, name: str, default: str = "") -> str:
        """The value of a field that takes one."""
        values = list(dict.fromkeys(self.several(name)))
        if values[1:] and not self.echoing:
            raise InputError(f"{name} is both {values[0][:50]!r} and {values[1][:50]!r}; give one")
        return values[0] if values else default

    def several(self, name: str) -> list[str]:
        self._read.add(name)
        return [value for value in self.fields.get(name, ()) if value]

    @property
    def ignored(self) -> list[str]:
        """The fields that were given a value, and that nothing has read so far."""
        known = {*self._read, "lang", "page", "after", "csrftoken", "_format"}
        return [name for name, values in self.fields.items() if any(values) and name not in known]

    def refuse_ignored(self) -> None:
        if self.ignored:
            raise unknown_name("field", self.ignored[0][:50], sorted(self._read) or ["lang"])

    def flag(self, name: str) -> bool:
        text = self.text(name, "off")
        if text.lower() not in _FLAGS and not self.echoing:
            raise InputError(f"{name} is {text[:50]!r}; give on or off")
        return _FLAGS.get(text.lower(), False)

    def number(self, name: str, default: int | None = None, least: int = 0) -> int:
        text = self.text(name, "" if default is None else str(default))
        if not (text.isdecimal() and len(text) < 11 and least <= int(text) <= _LARGEST_NUMBER):
            raise InputError(f"{name} is {text!r}; give a whole number from {least}")
        return int(text)

    @property
    def signed_in(self) -> str:
        """The annotator's name, for a page that needs one."""
        if self.annotator is None:
            raise SignInError
        return self.annotator

    @property
    def offset(self) -> int:
        """How many rows come before this page."""
        return (self.number("page", 1, least=1) - 1) * PAGE_SIZE

    def paged(self, items: Sequence[Item]) -> Sequence[Item]:
        return items[self.offset : self.offset + PAGE_SIZE]

    @property
    def task(self) -> Task:
        return self.lexicon.task(self.text("task", self.tasks[0]))

    @cached_property
    def tasks(self) -> list[str]:
        return task_names(self.lexicon.database)

    @property
    def dictionaries(self) -> list[str]:
        return list(self.lexicon.index.entries[0].dictionaries)

    @cached_property
    def corpora(self) -> dict[str, list[str]]:
        """Each stored corpus, with the tasks that it is labelled for."""
        stored = stored_corpora(self.lexicon.database)
        return {name: list(tasks) for name, (_, tasks) in stored.items()}

    @cached_property
    def metadata(self) -> dict[str, list[str]]:
        """The fields of the stored documents, with their values."""
        return metadata_fields(self.lexicon.database)

    @cached_property
    def labels(self) -> dict[str, dict[str, dict[str, Any]]]:
        """Each scheme's labels by code, in order."""
        return labels_by_scheme(self.lexicon.database)


def link(*parts: object, **query: object) -> str:
    """A path of this site, with the fields that have a value."""
    path = "/" + "/".join(quote(str(part), safe="") for part in parts)
    fields = {name: value for name, value in query.items() if value not in (None, "", [])}
    return f"{path}?{urlencode(fields, doseq=True)}" if fields else path
