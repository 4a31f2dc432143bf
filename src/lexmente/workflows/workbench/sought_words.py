"""Decide whether a word that is sought is a target, and catch slips that would pass for a zero."""

import re

from lexmente.domain.errors import InputError
from lexmente.domain.instances import NONE
from lexmente.portuguese.spelling import fold
from lexmente.store.corpora import occurring
from lexmente.store.subcorpora import Subcorpus, is_stored_target
from lexmente.tasks.base import Task
from lexmente.workflows.workbench.written_words import WrittenWords
from lexmente.workflows.workspace import Workspace

_LIKE_A_PATTERN = re.compile(r"^[-–—^]\w|\w[?+$]$|[^\W\d][,;+][^\W\d]")
_ACCENTED = {"a": "áàâã", "c": "ç", "e": "éê", "i": "í", "o": "óôõ", "u": "úü"}
_LONGEST_RESPELT = 25  # letters


def target_lemma(
    workspace: Workspace, task: Task, word: str, anywhere: Subcorpus, *, rejected: bool
) -> str | None:
    """The target that the word is a form of, whether or not any text has a use of it.

    A word that the task does not list is one if some use was accepted or, if asked, `rejected`.
    """
    whole = [found for found in task.find(word) if found.end - found.start == len(word)]
    listed = [found.lemma for found in whole if found.listed and found.labels != (NONE,)]
    if word in task.definition.targets:
        listed.append(word)
    lemmas = [word, *(found.lemma for found in whole)]
    if task.definition.shipped and (match := workspace.match(word)):
        lemmas.append(match.entry.lemma)
        listed += [match.entry.lemma] * (match.entry.task == task.name)
    for lemma in lemmas:
        if lemma in listed or is_stored_target(anywhere, lemma, rejected=rejected):
            return lemma
    return None


def refuse_slip(workspace: Workspace, word: str, written: WrittenWords, text: Subcorpus) -> None:
    """Refuse a word that is nowhere in the text, if it looks like a slip for something else."""
    if _LIKE_A_PATTERN.search(word):
        remedy = "write * for any letters, as in *ção, and | between alternatives."
    elif meant := _meant(workspace, word):
        remedy = f"did you mean {meant}?"
    else:
        return
    if not any(written.occurrences(text)):
        raise InputError(f"no text has {word}; {remedy} To seek it as it is, add --literal")


def _meant(workspace: Workspace, word: str) -> str | None:
    """The stored word with other accents, or a near adverb, unless the word itself is stored."""
    if not word.replace(" ", "").isalpha() or occurring(workspace.database, [word]):
        return None
    spellings = {fold(word)}
    for _ in range(2 if len(word) <= _LONGEST_RESPELT else 0):  # two accents, as in nação
        spellings |= {
            f"{spelling[:at]}{accented}{spelling[at + 1 :]}"
            for spelling in spellings
            for at, letter in enumerate(spelling)
            for accented in _ACCENTED.get(letter, "")
        }
    if stored := occurring(workspace.database, sorted(spellings)):
        return stored[0]
    near = next((lemma for lemma in workspace.suggest(word) if len(lemma) <= len(word) + 2), "")
    return near if near.endswith("mente") or (" " in near and " " in word) else None
