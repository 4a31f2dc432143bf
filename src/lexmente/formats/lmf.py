"""WN-LMF, the Global WordNet Association's XML: write our entries, read anyone's headwords."""

import re
from collections.abc import Iterable, Mapping, Sequence
from xml.etree import ElementTree as ET
from xml.parsers import expat

from lexmente.domain.errors import InputError
from lexmente.domain.lexicon import Entry, Sense
from lexmente.formats.cells import NOT_XML
from lexmente.formats.files import StrPath, open_output, read_text

_HEADER = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n'
)


def write_lmf(entries: Iterable[Entry], about: Mapping[str, str], path: StrPath) -> None:
    """Senses with the same gloss share a synset. A sense has its class in `dc:subject`, and its
    English translations in `note`. Judgments are left out."""
    root = ET.Element(
        "LexicalResource", {"xmlns:dc": "https://globalwordnet.github.io/schemas/dc/"}
    )
    attributes = {"id": "lexmente", "language": "pt", "email": "", "label": about["title"]}
    attributes |= {key: about[key] for key in ("license", "version", "citation")}
    lexicon = ET.SubElement(root, "Lexicon", attributes)
    synsets: dict[str, list[Sense]] = {}  # by definition
    for entry in entries:
        element = ET.SubElement(lexicon, "LexicalEntry", id=_xml_id("e", entry.id))
        ET.SubElement(element, "Lemma", writtenForm=entry.lemma, partOfSpeech="r")
        for form in entry.other_spellings:
            ET.SubElement(element, "Form", writtenForm=form)
        for definition, sense in _by_definition(entry.senses).items():
            members = synsets.setdefault(definition, [])
            members.append(sense)
            ids = {"id": _xml_id("s", sense.id), "synset": _xml_id("c", members[0].id)}
            note = {"note": f"English: {sense.english}"} if sense.english else {}
            ET.SubElement(element, "Sense", ids | _described(sense) | note)
    lexicon.extend(_synset(definition, members) for definition, members in synsets.items())
    ET.indent(root)
    with open_output(path) as stream:
        stream.write(_HEADER + NOT_XML.sub(" ", ET.tostring(root, encoding="unicode")) + "\n")


def _by_definition(senses: Iterable[Sense]) -> dict[str, Sense]:
    """One entry's senses. They may not share a synset, so an id sets apart a repeated gloss."""
    found: dict[str, Sense] = {}
    for sense in senses:
        gloss = _plain(sense.gloss)
        found[gloss if gloss and gloss not in found else f"{gloss} ({sense.id})"] = sense
    return found


def _synset(definition: str, members: Sequence[Sense]) -> ET.Element:
    shared = {
        name: value
        for name, value in _described(members[0]).items()
        if all(_described(sense)[name] == value for sense in members)
    }
    synset = ET.Element("Synset", shared, id=_xml_id("c", members[0].id), ili="", partOfSpeech="r")
    if _plain(members[0].gloss):
        ET.SubElement(synset, "Definition", language="pt").text = definition
    for sense in members:
        if example := _plain(sense.example):
            ET.SubElement(synset, "Example").text = example
    return synset


def _described(sense: Sense) -> dict[str, str]:
    return {"dc:subject": sense.label, "dc:source": sense.source or sense.provenance}


def _plain(text: str | None) -> str:
    """The text with single spaces and only characters that XML allows."""
    return " ".join(NOT_XML.sub(" ", text or "").split())


def _xml_id(kind: str, name: str) -> str:
    escaped = re.sub(r"[^0-9A-Za-zà-öø-ÿ._]", lambda found: f"-{ord(found[0]):x}-", name)
    return f"lexmente-{kind}-{escaped}"


def read_lmf(path: StrPath, encoding: str = "utf-8") -> tuple[list[str], str | None]:
    """The lemmas, and the version of the file's first lexicon."""
    lemmas: list[str] = []
    versions: list[str | None] = []

    def on_element(name: str, attributes: dict[str, str]) -> None:
        if name == "Lemma" and "writtenForm" in attributes:
            lemmas.append(attributes["writtenForm"])
        elif name == "Lexicon":
            versions.append(attributes.get("version"))

    def on_entity(*declaration: object) -> None:
        raise InputError(f"{path}: declares XML entities, which WN-LMF never needs; expand them")

    parser = expat.ParserCreate()
    parser.StartElementHandler = on_element
    parser.EntityDeclHandler = on_entity
    try:
        parser.Parse(read_text(path, encoding, limit=500_000_000).lstrip(), True)
    except expat.ExpatError as error:
        raise InputError(f"{path}: not well-formed XML ({error}); mend that place") from None
    if not versions:
        raise InputError(f"{path}: has no Lexicon element; give a WN-LMF file")
    return lemmas, versions[0]
