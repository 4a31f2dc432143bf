"""Read a Hunspell dictionary, expanding the affixes that can make words with a given ending."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lexmente.domain.errors import InputError
from lexmente.formats.files import StrPath, is_gzip, open_text, read_text, uncompressed

_CONDITION = re.compile(r"(?:\[\^?+[^\[\]]++\]|[^\[\]])+")
_LITERAL = re.compile(r"[^\w\[\]^.]|(?<!\[)\^")  # signs that only a regular expression reads


@dataclass(frozen=True, slots=True)
class _Affix:
    strip: str
    add: str
    condition: re.Pattern[str]
    combines: bool
    continues_with: tuple[str, ...]


class _Rules:
    def __init__(self) -> None:
        self.options: dict[str, str] = {}
        self.aliases: list[str] = []
        self.prefixes: dict[str, list[_Affix]] = defaultdict(list)
        self.suffixes: dict[str, list[_Affix]] = defaultdict(list)

    def flags(self, text: str) -> tuple[str, ...]:
        if self.aliases and re.fullmatch(r"\d{1,9}", text) and int(text) < len(self.aliases):
            text = self.aliases[int(text)]
        pattern = {"long": "..", "num": r"\d+"}.get(self.options.get("FLAG", ""), ".")
        return tuple(re.findall(pattern, text))


def read_hunspell(path: StrPath, ending: str) -> tuple[list[str], set[str]]:
    """The dictionary's stems, and every word in `ending` that it accepts (compounds aside)."""
    affix_path = _beside(path, ".aff")
    if not affix_path.is_file():
        raise InputError(f"{path}: its affix file {affix_path.name} is missing; put it beside it")
    with open_text(affix_path) as stream:
        declared = re.search(rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*SET\s+([!-~]+)", stream.buffer.read())
    encoding = declared[1].decode().removeprefix("microsoft-") if declared else "latin-1"
    rules = _read_rules(affix_path, encoding)
    _keep_suffixes_reaching(rules, ending)

    stems, forbidden = [], set()
    words: set[str] = set()
    for line in read_text(_beside(path, ".dic"), encoding).splitlines():
        stem, _, flag_text = re.split(r"\t| \w\w:|(?<=\S)\s+\[", line)[0].strip().partition("/")
        if not stem or stem.isdecimal() or stem.startswith("#"):
            continue
        flags = rules.flags(flag_text.split(" ")[0])
        if rules.options.get("FORBIDDENWORD") in flags:
            forbidden.add(stem)
            continue
        stems.append(stem)
        words.update(_forms(rules, stem, flags, ending))
    return stems, words - forbidden


def _beside(path: StrPath, suffix: str) -> Path:
    plain = uncompressed(path).with_suffix(suffix)
    compressed = Path(f"{plain}.gz")
    return compressed if compressed.exists() and (is_gzip(path) or not plain.exists()) else plain


def _read_rules(path: Path, encoding: str) -> _Rules:
    rules, combines = _Rules(), {}
    for number, line in enumerate(read_text(path, encoding).splitlines(), start=1):
        match line.split():
            case ["AF", flags, *_]:
                rules.aliases.append(flags)  # the first line is the count, so aliases start at 1
            case ["PFX" | "SFX" as kind, flag, cross, *_] if (kind, flag) not in combines:
                combines[kind, flag] = cross == "Y"
            case ["PFX" | "SFX" as kind, flag, strip, affix, *rest]:
                add, _, continuation = affix.partition("/")
                condition = rest[0] if rest else "."
                if not _CONDITION.fullmatch(condition):
                    raise InputError(f"{path}, line {number}: mend this condition's brackets")
                condition = _LITERAL.sub(r"\\\g<0>", condition)
                pattern = re.compile(f"^{condition}" if kind == "PFX" else f"{condition}$")
                strip, add = ("" if part == "0" else part for part in (strip, add))
                rule = _Affix(strip, add, pattern, combines[kind, flag], rules.flags(continuation))
                (rules.prefixes if kind == "PFX" else rules.suffixes)[flag].append(rule)
            case [option, value, *_]:
                rules.options[option] = value
    return rules


def _keep_suffixes_reaching(rules: _Rules, ending: str) -> None:
    """Drop the suffixes that cannot lead to the ending: conjugations alone make millions."""

    def ends(affix: _Affix) -> bool:
        return affix.add.endswith(ending) or ending.endswith(affix.add)

    final = {flag for flag, affixes in rules.suffixes.items() if any(map(ends, affixes))}
    for affixes in rules.suffixes.values():
        affixes[:] = [a for a in affixes if ends(a) or final.intersection(a.continues_with)]


def _forms(rules: _Rules, stem: str, flags: tuple[str, ...], ending: str) -> Iterator[str]:
    incomplete = {rules.options.get("NEEDAFFIX"), rules.options.get("ONLYINCOMPOUND")}
    forms = [(stem, flags, True, incomplete.isdisjoint(flags))]
    for once, first in _suffixed(rules, stem, flags):
        carried = flags + first.continues_with
        forms.append((once, carried, first.combines, incomplete.isdisjoint(first.continues_with)))
        forms += [
            (twice, carried, first.combines and second.combines, True)
            for twice, second in _suffixed(rules, once, first.continues_with)
        ]
    for form, form_flags, takes_prefix, stands_alone in forms:
        if not form.endswith(ending):
            continue
        if stands_alone:
            yield form
        for flag in form_flags if takes_prefix else ():
            for prefix in rules.prefixes.get(flag, ()):
                fits = form.startswith(prefix.strip) and prefix.condition.match(form)
                if fits and (prefix.combines or form == stem):
                    yield prefix.add + form.removeprefix(prefix.strip)


def _suffixed(rules: _Rules, word: str, flags: tuple[str, ...]) -> Iterator[tuple[str, _Affix]]:
    for flag in flags:
        for suffix in rules.suffixes.get(flag, ()):
            if word.endswith(suffix.strip) and suffix.condition.search(word):
                yield word.removesuffix(suffix.strip) + suffix.add, suffix
