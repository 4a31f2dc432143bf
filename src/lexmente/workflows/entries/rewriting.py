"""Take an adverb out of a sentence, and rebuild the rest as the paraphrase tests need it.

This is shallow: it suits a plain statement, and takes its first finite verb for the main one,
leaving aside a subordinate clause that opens the sentence.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from lexmente.domain.errors import InputError
from lexmente.domain.words import Word, parse_feats
from lexmente.portuguese.morphology import conjugate
from lexmente.portuguese.pipeline import load_pipeline

_EDGES = ".!?… -–—"
_QUOTES = '"«»“”'
_CLITICS = ("me", "te", "se", "nos", "vos", "lhe", "lhes", "o", "a", "os", "as")
_REFLEXIVE = {"1Sing": "me", "2Sing": "te", "1Plur": "nos", "2Plur": "vos"}
_NOMINAL = ("NOUN", "PROPN", "PRON")
_PRONOUNS = {"1Sing": "eu", "2Sing": "tu", "3Sing": "ele", "1Plur": "nós", "3Plur": "eles"}
# For each tense of the indicative: its subjunctive, and the auxiliary's if that is compound.
_SUBJUNCTIVE = {"Pres": "Pres", "Fut": "Pres", "Imp": "Imp", "Past": "Pres", "Pqp": "Imp"}
_COMPOUND = ("Past", "Pqp")


@dataclass(frozen=True, slots=True)
class Statement:
    """A statement without its adverb, which stood between `before` and `after`."""

    before: str
    after: str
    phrase: str  # the first phrase of `after`
    remainder: str  # the statement without that phrase
    lead: str  # what precedes the verb and its pronouns
    subject: str
    gender: str
    negative: bool
    verb: Word
    verb_group: str  # as written, with its pronouns and negation
    pronouns: str
    tail: str

    @classmethod
    def of(cls, sentence: str, start: int, end: int) -> "Statement":
        edges = _EDGES + _QUOTES  # of dialogue or of a quotation, unless they pair with inner ones
        if set(sentence.strip(edges)) & set(_QUOTES):
            edges = _EDGES
        before, after = joined(sentence[:start].lstrip(edges)), joined(sentence[end:].rstrip(edges))
        if (after.startswith(",") and (not before or before.endswith(","))) or not after:
            before, after = before.rstrip(", "), after.lstrip(", ")
        text = joined(before, after)
        (words,) = load_pipeline().analyse([text])
        verb = _main_verb(words)
        if verb is None:
            raise InputError(f"found no finite verb in {sentence!r}; give a plain statement")
        try:
            _forms(verb.lemma)
        except InputError:
            raise InputError(
                f"cannot conjugate {verb.form!r}, taken for the main verb; check its spelling"
            ) from None
        if (words[0].upos != "PROPN" and not text[:2].isupper()) or words[0].form in ("O", "A"):
            text = text[0].lower() + text[1:]
        earlier = [word for word in words if word.end <= verb.start]
        group = list(takewhile(_belongs_to_verb, reversed(earlier)))[::-1]
        group_start = (group[0] if group else verb).start
        attached = [word for word in words if word.start == verb.start and word is not verb]
        earlier = earlier[_opening_clause(earlier) :]
        subject, gender = _subject(text, earlier[: len(earlier) - len(group)], verb)
        cut = len(text) - len(after)
        following = [word for word in words if word.start >= cut]
        phrase_end = _phrase_end(list(takewhile(lambda w: w not in group, following)), cut)
        return cls(
            text[:cut].strip(),
            text[cut:],
            text[cut:phrase_end],
            joined(text[:cut], text[phrase_end:]),
            text[:group_start].strip(),
            subject,
            gender,
            any(word.form.lower() in ("não", "nunca", "ninguém", "nada") for word in earlier),
            verb,
            text[group_start : verb.end],
            " ".join(_plain(word.form) for word in (*group, *attached) if word.upos == "PRON"),
            text[verb.end :].strip(),
        )

    @property
    def feats(self) -> dict[str, str]:
        return parse_feats(self.verb.feats)

    @property
    def person(self) -> str:
        return self.feats.get("Person", "3")

    @property
    def number(self) -> str:
        return self.feats.get("Number", "Sing")

    @property
    def is_past(self) -> bool:
        return self.feats.get("Tense") in ("Past", "Imp", "Pqp")

    @property
    def is_impersonal(self) -> bool:
        """Whether the verb is existential haver, which has no subject and no imperative."""
        return self.verb.lemma == "haver" and self.verb.upos == "VERB" and self.subject == "ele"

    def statement(self) -> str:
        return joined(self.before, self.after)

    def subordinate(self) -> str:
        """The clause as it stands after que, which draws pronouns before the verb."""
        return self._with(self._indicative())

    def negated(self) -> str:
        return self.statement() if self.negative else self._with(self._indicative(), negated=True)

    def subjunctive(self) -> str:
        tense = self.feats.get("Tense", "Imp")  # the conditional has none
        if self.feats.get("Mood") == "Sub":
            return self.subordinate()
        if tense not in _COMPOUND:
            return self._with(self._form(self.verb.lemma, Mood="Sub", Tense=_SUBJUNCTIVE[tense]))
        auxiliary = self._form("ter", Mood="Sub", Tense=_SUBJUNCTIVE[tense])
        participle = _conjugated(self.verb.lemma, {"VerbForm": "Part"})
        return self._with(f"{auxiliary} {participle}")

    def imperative(self, adverb: str) -> str:
        wanted = {"Mood": "Sub", "Tense": "Pres", "Person": "3", "Number": self.number}
        own = _REFLEXIVE.get(self.person + self.number)
        form = _conjugated(self.verb.lemma, wanted)
        for pronoun in self.pronouns.split():
            nasal = "n" * (form.endswith(("m", "ão")) and pronoun in ("o", "a", "os", "as"))
            form += "-se" if pronoun == own else f"-{nasal}{pronoun}"
        return joined(form, adverb, self.tail)

    def copula(self) -> str:
        """Ser, agreeing with the subject and in the statement's time."""
        return self._form("ser", Mood="Ind", Tense="Past" if self.is_past else "Pres")

    def _indicative(self) -> str:
        """The verb without the changes that an attached pronoun makes (fá-lo-ei)."""
        if "-" not in self.verb_group:
            return self.verb.form.lower()
        return _conjugated(self.verb.lemma, self.feats)

    def _with(self, verb: str, *, negated: bool = False) -> str:
        negation = "não" if negated or "não" in self.verb_group.split() else ""
        return joined(self.lead, negation, self.pronouns, verb, self.tail)

    def _form(self, lemma: str, **wanted: str) -> str:
        return _conjugated(lemma, wanted | {"Person": self.person, "Number": self.number})


def joined(*parts: str) -> str:
    return " ".join(" ".join(parts).split()).replace(" ,", ",")


def _is_finite(word: Word) -> bool:
    return "VerbForm=Fin" in word.feats


def _opening_clause(words: Sequence[Word]) -> int:
    """How many words a subordinate clause takes at the start, with its comma."""
    if not words or not (words[0].upos == "SCONJ" or words[0].form.lower() == "quando"):
        return 0
    return next((place for place, word in enumerate(words, 1) if word.form == ","), 0)


def _main_verb(words: Sequence[Word]) -> Word | None:
    return next(filter(_is_finite, [*words[_opening_clause(words) :], *words]), None)


def _belongs_to_verb(word: Word) -> bool:
    return word.form.lower() == "não" or (word.upos == "PRON" and word.form.lower() in _CLITICS)


def _plain(pronoun: str) -> str:
    form = pronoun.lower()
    return form[1:] if form in ("lo", "la", "los", "las", "no", "na", "nas") else form


def _subject(text: str, earlier: Sequence[Word], verb: Word) -> tuple[str, str]:
    """The subject and its gender: the first phrase that no preposition opens, or a pronoun."""
    start = 0
    for place, word in enumerate([*earlier, None]):
        if word is None or word.form == ",":
            phrase = earlier[start:place]
            head = next((word for word in phrase if word.upos in _NOMINAL), None)
            if head and phrase[0].upos not in ("ADP", "SCONJ"):
                marked = (parse_feats(word.feats).get("Gender") for word in phrase)
                gender = next(filter(None, marked), "Masc")
                while phrase[-1].upos == "ADV":
                    phrase = phrase[:-1]
                return text[phrase[0].start : phrase[-1].end], gender
            start = place + 1
    feats = parse_feats(verb.feats)
    return _PRONOUNS.get(feats.get("Person", "3") + feats.get("Number", "Sing"), "vós"), "Masc"


def _phrase_end(words: Sequence[Word], start: int) -> int:
    phrase = list(takewhile(lambda w: w.upos != "PUNCT" and not _is_finite(w), words))
    return phrase[-1].end if phrase else start


def _conjugated(lemma: str, wanted: dict[str, str]) -> str:
    return next((form for form, feats in _forms(lemma) if wanted.items() <= feats.items()), lemma)


@lru_cache(maxsize=256)
def _forms(lemma: str) -> list[tuple[str, dict[str, str]]]:
    return [(f.form, parse_feats(f.feats)) for f in conjugate(lemma, variety="BR", compound=False)]
