"""Work out which entries a dictionary has, from its headwords."""

from collections.abc import Collection

from lexmente.lookup.index import Index
from lexmente.lookup.unlisted import SUFFIX
from lexmente.store import dictionaries as stored
from lexmente.store.database import Transaction, driver_of
from lexmente.store.entries import read_entries


def possible_adverbs(forms: Collection[str]) -> set[str]:
    return {form for form in forms if " " in form or form.endswith(SUFFIX)}


def statuses(index: Index, forms: Collection[str]) -> dict[str, str]:
    """Present or absent, by entry id. A list with no multiword adverb leaves those unchecked."""
    matches = (index.match(form) for form in possible_adverbs(forms))
    present = {match.entry.id for match in matches if match and match.via != "superlative"}
    lists_phrases = any(e.kind == "multiword" and e.id in present for e in index.entries)
    return {
        entry.id: "present" if entry.id in present else "absent"
        for entry in index.entries
        if entry.kind == "word" or lists_phrases
    }


def refresh_coverage(transaction: Transaction) -> None:
    """Check today's entries against the stored headwords of the user's dictionaries."""
    if own := stored.users_headwords(transaction):
        index = Index(read_entries(driver_of(transaction)))
        for name, forms in own.items():
            stored.put_coverage(transaction, name, statuses(index, forms))
