"""Read and check a task's file: a definition alone, or an export with sentences and a model."""

import re
from datetime import datetime
from typing import Any

from lexmente.domain.components import ORIGINAL
from lexmente.domain.errors import InputError, spelt_as_known
from lexmente.domain.instances import NONE
from lexmente.domain.models import VECTORS
from lexmente.domain.tasks import LANGUAGES
from lexmente.formats.files import StrPath
from lexmente.formats.toml_files import Keys, Table, TomlFile
from lexmente.portuguese.counted_words import HAN
from lexmente.portuguese.spelling import normalise
from lexmente.store.exchange import FLAGS
from lexmente.workflows.schemes.definition_files import LABEL_KEYS, check_labels, checked_code

EXPORT_FORMAT = 1
_ANNOTATION_KEYS: Keys = dict.fromkeys(FLAGS, bool) | dict.fromkeys(
    ("annotator!", "created_at!", "label!", "also", ORIGINAL), str
)
_INSTANCE_KEYS: Keys = {"start!": int, "end!": int, "annotations!": [_ANNOTATION_KEYS]} | (
    dict.fromkeys(("text!", "lemma!", "split!", "corpus!"), str)
)
_KEYS: Keys = {
    "name!": str,
    "language!": str,
    "targets!": [str],
    "labels!": [{**LABEL_KEYS, "was": [str]}],
    "export": int,
    "instances": [_INSTANCE_KEYS],
    "model": str,
}
_LETTERS = "[a-zªºà-öø-ÿ]+"
_TARGETS = {
    "pt": (re.compile(f"{_LETTERS}(?:[ '’-]{_LETTERS})*"), "Portuguese"),
    "zh": (re.compile(f"[a-z]*[{HAN}][a-z{HAN}]*"), "Chinese"),
}


def read_task(path: StrPath, encoding: str) -> TomlFile:
    """The file's faults are noted and not raised, so that the caller can add more."""
    file = TomlFile(path, _KEYS, encoding)
    if file.get("export", 0) > EXPORT_FORMAT:
        raise InputError(f"{path}: was exported by a newer release; upgrade lexmente")
    for number, (place, _) in enumerate(file.faults):
        if place == ("query",):
            file.faults[number] = place, "a query cannot define a task yet; list words in targets"
    if file.get("name"):
        with file.checking("name"):
            checked_code(file["name"], (VECTORS, NONE))
    if file.get("language"):
        with file.checking("language"):  # a variety, as in pt-BR, changes nothing
            language = re.split("[-_]", file.pop("language"))[0]
            (file["language"],) = spelt_as_known("language", [language], LANGUAGES)
    if file.get("language"):
        targets = (_target(file, target) for target in file.get("targets", ()))
        file["targets"] = list(dict.fromkeys(targets))
    check_labels(file)
    _check_renaming(file)
    return file


def _target(file: Table, written: str) -> str:
    pattern, language = _TARGETS[file["language"]]
    target = normalise(written).replace(" ", "" if language == "Chinese" else " ")
    if len(target) > 100 or not pattern.fullmatch(target):
        remedy = "give each lemma or phrase its own quotes, with no pattern or punctuation"
        file.fault("targets", f"{written!r:.60} is no {language} word or phrase; {remedy}", written)
    return target


def _check_renaming(file: Table) -> None:
    """Each code under `was` must lead to one label. At least one label must be left to give."""
    labels = file.get("labels", ())
    named = {NONE, *(label.get("code", "").casefold() for label in labels)}
    for label in labels:
        former = []
        for old in label.get("was", ()):
            with label.checking("was", old):
                former.append(checked_code(old))
                key = former[-1].casefold()
                if key in named and key != label.get("code", "").casefold():
                    raise InputError(f"{old} is still a label, or under another was; keep one")
                named.add(key)
        label["was"] = former
    if labels and all(label.get("group") or label.get("code") == NONE for label in labels):
        file.fault("labels", f"labels has only groups and {NONE}; add one that a word can take")


def check_instances(file: Table, codes: dict[str, Any]) -> None:
    """Check the instances, and update their labels by `codes`, whose keys are in lower case."""
    for instance in file.get("instances", ()):
        with instance.checking("text"):
            if not instance["start"] < instance["end"] <= len(instance["text"]):
                raise InputError("start and end mark no part of the text; export the task again")
            (instance["split"],) = spelt_as_known("split", [instance["split"]], ("train", "test"))
            for said in instance["annotations"]:
                try:
                    said["created_at"] = f"{datetime.fromisoformat(said['created_at']):%F %T}"
                except ValueError:
                    raise InputError("created_at is no date; export the task again") from None
                for key in said.keys() & {"label", "also"}:
                    said[key] = codes[spelt_as_known("label", [said[key]], codes)[0]]
                if said.get("also") == said["label"]:
                    del said["also"]
