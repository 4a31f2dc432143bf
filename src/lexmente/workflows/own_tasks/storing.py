"""Add, change, show, export and remove tasks.

A task is handled as the table that its file holds: a `name`, `language`, `targets` and `labels`.
"""

from base64 import b64decode, b64encode
from functools import partial
from pathlib import Path
from typing import Any

from lexmente.domain.errors import InputError, spelt_as_known
from lexmente.domain.instances import NONE
from lexmente.formats.files import StrPath, extension, open_output, open_text
from lexmente.formats.toml_files import LONGEST_FILE, toml_text
from lexmente.learning.model import Model
from lexmente.store import definitions, registry
from lexmente.store.database import Database, Transaction
from lexmente.store.exchange import add_active_model, annotated_instances, merge_instances
from lexmente.store.labels import label_rows, list_schemes
from lexmente.store.tasks import read_definition, task_names
from lexmente.workflows.own_tasks.relabelled_models import relabelled
from lexmente.workflows.own_tasks.task_files import EXPORT_FORMAT, check_instances, read_task
from lexmente.workflows.schemes.definition_files import Rows, checked_code, scheme_rows

TaskTable = dict[str, Any]
_NONE_LABEL = {"code": NONE, "name": "not a target", "definition": "The word is no target here."}
_HEADING = "# A lexmente task with its sentences and model. Read it with: lexmente tasks add FILE\n"


def show_task(database: Database, name: str) -> dict[str, Any]:
    """The definition and the active model's id, with the users' `annotations` of each label."""
    task = read_definition(database, name)
    counts = definitions.annotation_counts(database, task.scheme)
    shown = _table(database, name)
    for label in shown["labels"]:
        label["annotations"] = counts[label["code"]]
    active = next((m.id for m in registry.list_models(database, name) if m.active), None)
    return {
        "name": name,
        "shipped": task.shipped,
        "model": active,
        "annotations": counts.total(),
    } | shown


def list_tasks(database: Database) -> Rows:
    """Each task as in `show_task`, but `labels` has only the codes that a target can take."""
    return [
        show_task(database, name) | {"labels": list(read_definition(database, name).labels)}
        for name in task_names(database)
    ]


def add_task(database: Database, path: StrPath, encoding: str = "utf-8") -> str:
    """Store a definition or an export, all or nothing, and return the task's name."""
    file = read_task(path, encoding)
    name: str = file.get("name", "")
    with database.writing() as transaction:
        names = task_names(database)
        is_stored = name in names and not read_definition(database, name).shipped
        stored = _table(database, name) if is_stored else None
        if stored is None:
            for other in dict.fromkeys([*names, *(row["id"] for row in list_schemes(database))]):
                if other.casefold() == name.casefold():
                    kind = "task" if other in names else "scheme"
                    file.fault("name", f"the name is taken by the {kind} {other}; choose another")
        elif file.get("language", stored["language"]) != stored["language"]:
            file.fault("language", f"{name} is stored for {stored['language']}; remove it first")
        file.require_faultless()
        task = _merged(file, stored) if stored and "export" in file else dict(file)
        with file.checking("labels"):
            codes = _store(database, transaction, task, stored)
            check_instances(file, codes)
            with file.checking("model"):
                if "model" in file:
                    _add_model(transaction, name, file["model"], codes)
        file.require_faultless()
        if "instances" in file:
            merge_instances(transaction, name, file["instances"])
    return name


def rename_label(database: Database, name: str, old: str, new: str) -> None:
    """Give a label another code, or merge it into the label that has that code."""
    with database.writing() as transaction:
        stored = _own_table(database, name)
        codes = [label["code"] for label in stored["labels"]]
        (old,) = spelt_as_known("label", [old], (code for code in codes if code != NONE))
        others = {code.casefold(): code for code in codes if code != old}
        new = checked_code(new)
        labels = _recoded(stored["labels"], {old: others.get(new.casefold(), new)})
        _store(database, transaction, stored | {"labels": labels}, stored)


def export_task(database: Database, name: str, path: StrPath | None) -> None:
    """Write the definition, everyone's annotations and the active model, as one TOML file."""
    task = _own_table(database, name) | {"export": EXPORT_FORMAT}
    if path and extension(path) == "toml" and Path(path).is_file():
        with open_text(path) as file:
            if file.readline().strip() not in ("", _HEADING.strip()):
                raise InputError(f"{path}: is not an export, and would be lost; name another file")
    task["instances"] = annotated_instances(database, name)
    for model in registry.list_models(database, name):
        if model.active and (weights := registry.stored_weights(database, model.id)):
            task["model"] = b64encode(weights).decode()
    text = _HEADING + toml_text(task)
    if len(text) > LONGEST_FILE:
        raise InputError(f"{name} is too large for `tasks add`; share a `lexmente backup` instead")
    with open_output(path) as stream:
        stream.write(text)


def remove_task(database: Database, name: str, *, with_labels: bool = False) -> None:
    """Refuses a task that users have labelled for, unless `with_labels` drops their labels too."""
    with database.writing() as transaction:
        _own_table(database, name)
        if (count := definitions.annotation_counts(database, name).total()) and not with_labels:
            raise InputError(f"{name} holds {count} users' labels; add --with-labels to drop them")
        definitions.delete_task(transaction, name)
    database.erase_deleted()


def _table(database: Database, name: str) -> TaskTable:
    task = read_definition(database, name)
    labels = []
    for row in label_rows(database, task.scheme):
        label = {key: row[key] for key in ("code", "parent", "definition", "example", "frequency")}
        label |= {"name": row["name"] != row["code"] and row["name"], "group": row["is_group"] > 0}
        label["was"] = [old for old, new in task.former_labels if new == row["code"]]
        labels.append({key: value for key, value in label.items() if value})
    return {"name": name, "language": task.language, "targets": [*task.targets], "labels": labels}


def _own_table(database: Database, name: str) -> TaskTable:
    if read_definition(database, name).shipped:
        raise InputError(f"{name} ships with lexmente; this is only for tasks of your own")
    return _table(database, name)


def _present_codes(labels: Rows) -> dict[str, str]:
    """For each code and former code, in lower case, the label that has it now."""
    former = {old.casefold(): label["code"] for label in labels for old in label.get("was", ())}
    return former | {label["code"].casefold(): label["code"] for label in labels}


def _recoded(labels: Rows, new: dict[str, str]) -> Rows:
    """The labels with `new` codes for some. In a merger, the one that had the code is kept."""
    now = {label["code"]: label["code"] for label in labels} | new
    merged: dict[str, dict[str, Any]] = {}
    for label in sorted(labels, key=lambda label: label["code"] in new):
        kept = merged.setdefault(now[label["code"]], {**label, "code": now[label["code"]]})
        kept["was"] = [*kept.get("was", ()), *label.get("was", ()), label["code"]]
    ordered: dict[str, dict[str, Any]] = {}

    def place(code: Any) -> None:
        if label := merged.pop(code, None):
            place(parent := now.get(label.get("parent")))  # a parent must come first
            ordered[code] = label | {"parent": parent if parent in ordered else None}

    for code in now.values():
        place(code)
    return list(ordered.values())


def _merged(given: TaskTable, stored: TaskTable) -> TaskTable:
    """An export's labels and targets with those stored. Renaming on either side is followed."""
    theirs, ours = _present_codes(given["labels"]), _present_codes(stored["labels"])
    labels, new = given["labels"] + stored["labels"], {}
    for code in (label["code"] for label in labels):
        there = theirs.get(code.casefold(), code)
        here = ours.get(there.casefold(), there)
        if (final := theirs.get(here.casefold(), here)) != code:
            new[code] = final
    targets = list(dict.fromkeys(given["targets"] + stored["targets"]))
    return stored | {"targets": targets, "labels": _recoded(labels, new)}


def _store(
    database: Database, transaction: Transaction, task: TaskTable, stored: TaskTable | None
) -> dict[str, str]:
    """Store a task over its `stored` state; return `_present_codes`, without the groups."""
    name, earlier = task["name"], stored["labels"] if stored else []
    labels = [label for label in task["labels"] if label["code"] != NONE]
    labels.append(_NONE_LABEL | next((x for x in task["labels"] if x["code"] == NONE), {}))
    present, former = _present_codes(labels), {}
    for label in (*earlier, *labels):
        for old in (label["code"], *label.get("was", ())):
            new = present.get(old.casefold()) or present.get(label["code"].casefold())
            if new and new != old:
                former[old] = present[old.casefold()] = new
    groups = {label["code"] for label in labels if label.get("group")}
    codes = {old: new for old, new in present.items() if new not in groups}
    if set(codes.values()) == {NONE}:
        raise InputError(f"{name} would have no label but {NONE}; add another first")
    if lost := [x for x in definitions.labels_in_use(database, name) if x.casefold() not in codes]:
        raise InputError(
            f"in use, but left out or made a group: {', '.join(sorted(lost))}; list it again, or "
            f'give was = ["{min(lost)}"] to the label that takes its place'
        )
    scheme = scheme_rows({"id": name, "task": name, "name": name, "labels": labels}, "user")
    definitions.put_task(transaction, task, scheme, former)
    if any(codes.get(x["code"].casefold()) != x["code"] for x in earlier if not x.get("group")):
        definitions.rewrite_models(transaction, name, partial(relabelled, codes=codes))
    return codes


def _add_model(transaction: Transaction, task: str, text: str, codes: dict[str, str]) -> None:
    try:
        about, content = relabelled(b64decode(text, validate=True), codes, is_foreign=True)
        model = Model.from_bytes(content)
        whole = model.weights.shape == (len(model.features), len(model.labels))
        if not whole or about["task"] != task or model.labels[-1] != NONE:
            raise ValueError("it is not of this task")
        add_active_model(transaction, about, content)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError("the model is damaged or is another task's; export it again") from None
