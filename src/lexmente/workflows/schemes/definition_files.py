"""What the files of a scheme and of a task share: their labels, checked and turned into rows."""

import re
from collections.abc import Mapping
from typing import Any
from unicodedata import normalize

from lexmente.domain.errors import InputError
from lexmente.domain.instances import NONE, UNLABELLED
from lexmente.formats.toml_files import Keys, Table
from lexmente.portuguese.spelling import normalise

Rows = list[dict[str, Any]]
LABEL_KEYS: Keys = {"code!": str, "group": bool, "frequency": int} | dict.fromkeys(
    ("name", "definition", "parent", "example"), str
)
_CODE = re.compile(r"\w[\w.:+-]{0,63}")
_RESERVED_CODES = (UNLABELLED, "hidden")  # these are shown where a word's label is not


def checked_code(code: str, reserved: tuple[str, ...] = _RESERVED_CODES) -> str:
    """The name of a label, scheme or task, with its accents composed."""
    code = normalize("NFC", code)
    if not _CODE.fullmatch(code):
        raise InputError(f"{code[:70]!r} is not one short word; use letters, digits and _ - : . +")
    if code.casefold() in reserved:
        raise InputError(f"{code} is reserved for lexmente's own use; choose another")
    return NONE if code.casefold() == NONE else code


def check_labels(file: Table) -> None:
    codes: dict[str, str] = {}
    for label in file.get("labels", ()):
        if (parent := label.get("parent")) and parent not in codes.values():
            label.fault("parent", f"no earlier label is {parent}; list a parent first")
        if label.get("code"):
            with label.checking("code"):
                code = label["code"] = checked_code(label["code"])
                if code.casefold() in codes:
                    raise InputError(f"two labels have the code {code}; rename one")
                codes[code.casefold()] = code
                if code == NONE and label.get("group"):
                    raise InputError(f"{NONE} is the label of what is no target, not a group")


def scheme_rows(scheme: Mapping[str, Any], provenance: str) -> dict[str, Rows]:
    """Rows by table name. Either end of a mapping is this scheme unless it names another."""
    own, origin = scheme["id"], {"provenance": provenance}
    return {
        "schemes": [{key: scheme.get(key) for key in ("id", "task", "name", "source")} | origin],
        "labels": [
            {key: label.get(key) for key in ("code", "example", "frequency")}
            | {"name": label.get("name", label["code"]), "definition": label.get("definition", "")}
            | {"scheme": own, "parent": label.get("parent") or None, "position": position}
            | {"is_group": label.get("group", False)}
            | origin
            for position, label in enumerate(scheme["labels"])
        ],
        "label_mappings": [
            {"from_scheme": mapping.get("scheme", own), "from_label": mapping["label"]}
            | {"to_scheme": mapping.get("to_scheme", own), "to_label": mapping["to"]}
            | {key: mapping.get(key) for key in ("condition", "if_polarity")}
            | {"if_lemmas": ", ".join(map(normalise, mapping.get("if_lemmas", ()))) or None}
            | {"flips_polarity": mapping.get("flips_polarity", False)}
            | origin
            for mapping in scheme.get("mappings", ())
        ],
    }
