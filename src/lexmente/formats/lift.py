"""Read the headwords of LIFT, the XML that FieldWorks and WeSay exchange dictionaries in."""

import re
import xml.etree.ElementTree as ET

from lexmente.domain.errors import InputError
from lexmente.formats.file_kinds import Input

_PORTUGUESE = re.compile(r"(?!.*fonipa)(?:pt|por)(?:-.*)?")  # a language tag, but not of phonetics


def read_lift(source: Input) -> list[str]:
    """The lexical units, citation forms and variants of the entries that were not deleted.

    Where some are marked as Portuguese, those in other writing systems are left out.
    """
    forms: list[tuple[str, str]] = []
    try:
        for _, entry in ET.iterparse(source.stream):
            if entry.tag != "entry":
                continue
            for part in () if entry.get("dateDeleted") else ("lexical-unit", "citation", "variant"):
                for form in entry.iterfind(f"{part}/form"):
                    text = "".join(piece for t in form.iterfind("text") for piece in t.itertext())
                    forms.append((form.get("lang", "").lower(), text))
            entry.clear()
    except ET.ParseError as error:
        raise InputError(f"{source.name}: not well-formed XML ({error}); mend that place") from None
    portuguese = [text for language, text in forms if _PORTUGUESE.fullmatch(language)]
    return portuguese or [text for _, text in forms]
