"""Write entries as OntoLex-Lemon, in Turtle."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import quote

from lexmente.domain.lexicon import Entry, Sense
from lexmente.formats.files import StrPath, open_output
from lexmente.formats.shipped import format_data

_LEXICON = "<urn:lexmente:lexicon>"
_ENGLISH_LEXICON = "<urn:lexmente:lexicon-en>"


def write_ontolex(
    entries: Iterable[Entry],
    labels: Iterable[Mapping[str, Any]],
    about: Mapping[str, str],
    path: StrPath,
) -> None:
    """Classes are SKOS concepts, and translations are senses in an English lexicon.

    Judgments, frequencies and dictionaries are left out.
    """
    translated: dict[str, list[str]] = {}  # the English senses of each English expression
    lexicon = _resource(
        _LEXICON,
        ("a", "lime:Lexicon"),
        ("lime:language", '"pt"'),
        ("dct:title", _text(about["title"], "en")),
        ("dct:license", f"<{about['license']}>"),
        ("dct:bibliographicCitation", _text(about["citation"], "en")),
        ("owl:versionInfo", _text(about["version"])),
    )
    with open_output(path) as stream:
        stream.write(format_data("ontolex-prefixes.ttl").read_text("utf-8") + lexicon)
        stream.writelines(map(_concept, labels))
        for entry in entries:
            stream.writelines(_entry(entry))
            for sense in entry.senses:
                for expression, iri in _translations(sense).items():
                    translated.setdefault(expression, []).append(iri)
        stream.writelines(_english_lexicon(translated))


def _concept(label: Mapping[str, Any]) -> str:
    return _resource(
        _iri("class", label["code"]),
        ("a", "skos:Concept"),
        ("skos:notation", _text(label["code"])),
        ("skos:prefLabel", _text(label["name"], "en")),
        ("skos:definition", _text(label["definition"], "en")),
        ("skos:broader", label["parent"] and _iri("class", label["parent"])),
    )


def _entry(entry: Entry) -> Iterator[str]:
    iri = _iri("entry", entry.id)
    yield _resource(_LEXICON, ("lime:entry", iri))
    yield _resource(
        iri,
        *_headword([entry.lemma, *entry.other_spellings], "pt"),
        ("lexinfo:partOfSpeech", "lexinfo:adverb"),
        *(("ontolex:sense", _iri("sense", sense.id)) for sense in entry.senses),
    )
    for sense in entry.senses:
        yield _resource(
            _iri("sense", sense.id),
            ("a", "ontolex:LexicalSense"),
            ("dct:subject", _iri("class", sense.label)),
            ("skos:definition", _text(sense.gloss, "pt")),
            ("skos:note", _text(sense.paraphrase and f"Paráfrase: {sense.paraphrase}", "pt")),
            ("skos:example", _text(sense.example, "pt")),
            ("vartrans:translation", ", ".join(_translations(sense).values())),
            ("dct:source", _text(sense.source or sense.provenance)),
        )


def _translations(sense: Sense) -> dict[str, str]:
    """Each English expression, with the sense of it that translates ours."""
    expressions = filter(None, map(str.strip, (sense.english or "").split(";")))
    return {each: _iri("sense-en", f"{sense.id}.{each}") for each in expressions}


def _english_lexicon(translated: Mapping[str, Sequence[str]]) -> Iterator[str]:
    yield _resource(
        _ENGLISH_LEXICON,
        ("a", "lime:Lexicon"),
        ("lime:language", '"en"'),
        *(("lime:entry", _iri("entry-en", expression)) for expression in translated),
    )
    for expression, senses in translated.items():
        yield _resource(
            _iri("entry-en", expression),
            *_headword([expression], "en"),
            ("ontolex:sense", ", ".join(senses)),
        )
        yield from (_resource(sense, ("a", "ontolex:LexicalSense")) for sense in senses)


def _headword(spellings: Sequence[str], language: str) -> list[tuple[str, str]]:
    written = ", ".join(filter(None, (_text(spelling, language) for spelling in spellings)))
    kind = "ontolex:MultiWordExpression" if " " in spellings[0] else "ontolex:Word"
    return [
        ("a", f"ontolex:LexicalEntry, {kind}"),
        ("lime:language", f'"{language}"'),
        ("ontolex:canonicalForm", f"[ a ontolex:Form ; ontolex:writtenRep {written} ]"),
    ]


def _resource(subject: str, *statements: tuple[str, str | None]) -> str:
    body = " ;\n    ".join(f"{predicate} {value}" for predicate, value in statements if value)
    return f"\n{subject}\n    {body} .\n"


def _iri(kind: str, name: str) -> str:
    return f"<urn:lexmente:{kind}:{quote(name, safe='')}>"


def _text(text: str | None, language: str = "") -> str | None:
    """JSON's string escapes are a subset of Turtle's."""
    return text and json.dumps(text, ensure_ascii=False) + (language and f"@{language}")
