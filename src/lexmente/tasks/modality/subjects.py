"""Find a verb's group and its subject, by rules over word shapes."""

import re
from typing import NamedTuple

from lexmente.domain.analysed import AnalysedSentence
from lexmente.tasks.modality.words import word_set

REACH = 70  # words; no rule looks further
PHRASE = r'(?:D*"?B?A?(?:9*N9*M*|M+|R|9+)[AP"]*)'
NOUN_PHRASE = re.compile(rf'"?{PHRASE}(?:p{PHRASE}|&?M+)*')
_BEFORE_SUBJECT = re.compile(rf'(?:(?!Bp9)[B&"xn]|p+(?:{PHRASE}|B)|(?!))*+(?=[DNMR9AIB])')
_HEAD = re.compile(r"[NMRI]")
_MAIN_VERB = re.compile(r"[^qrsV]*V")
_REPORT = re.compile(rf",V{NOUN_PHRASE.pattern},")
_TO_MAIN_VERB = re.compile(r"[^.,]*,[^.Vqrs]*V")
_ACRONYM = re.compile(r"(?<=[NMA])\([M-]+\)[Mp]$")  # o Banco Central (BC) do país
_SUBJECT_AND_ASIDE = re.compile(r"[DM][^V,]*(,pD?)")  # o réu, ao saber disso, fugiu
_PAIR = re.compile(rf"{PHRASE}&{PHRASE}(?<!R)$")  # pais e alunos
_IN_SUBJECT = 'DNMRA9pPIGBcn&"x'
_OPENING = {",": ",", "-": "-", ")": "("}
_EARLIER_VERBS = 3  # that may lend their subject


class Phrase(NamedTuple):
    """Words `start` to `stop`, the second not included."""

    start: int
    stop: int
    head: int

    @classmethod
    def of(cls, shapes: str, start: int, stop: int) -> "Phrase":
        found = _HEAD.search(shapes, start, stop)
        return cls(start, stop, found.start() if found else start)


def verb_group(tagged: AnalysedSentence, first: int) -> tuple[int, int, bool]:
    """The verb that governs the trigger, where their group starts, and whether it is negated."""
    shapes, tokens = tagged.shapes, tagged.tokens
    verb = opens = first
    negated, transparent = False, True
    for place in range(first - 1, max(first - 12, -1), -1):
        shape, token = shapes[place], tokens[place]
        if shape == "n" or (token.form == "sem" and shapes[verb] != "V"):
            additive = tokens[place + 1].form in word_set("only")
            negated = negated or (transparent and not additive)
        elif shapes[verb] == "V" and shape not in "cB":
            break
        elif shape in "VIGP":
            transparent = transparent and token.lemma in word_set("auxiliary")
            verb = place
        elif token.form in ("a", "de", "que") and shapes[verb] == "I":
            if tokens[place - 1].lemma not in word_set("linking"):
                break
        elif shape not in "cB":
            break
        opens = place
    return verb, opens, negated


def subject_of(tagged: AnalysedSentence, verb: int, opens: int, borrows: bool) -> Phrase | None:
    """The verb's own subject, or the one that it shares with an earlier verb.

    A finite verb in a subordinate clause takes the subject of the one above only if it `borrows`.
    """
    shapes, person = tagged.shapes, tagged.tokens[verb].person_number
    before, finite = shapes[:opens].rstrip('"')[-1:] or ".", shapes[verb] == "V"
    if shapes[verb] in "AP":
        return _antecedent(tagged, opens, person)
    if finite or (before not in "p,&" and tagged.tokens[opens - 1].form != "o"):
        subject = _own_subject(tagged, verb, opens)
        if subject or not finite or before not in ("&,qsr" if borrows else "&,"):
            return subject
    floor = max(opens - REACH, shapes.rfind(".", 0, opens), 0)
    for _ in range(_EARLIER_VERBS):
        if (opens := shapes.rfind("V", floor, opens)) < 0:
            break
        agrees = not finite or tagged.tokens[opens].person_number == person
        if agrees and (subject := _lent_by(tagged, opens)):
            return subject
    return None


def main_subject(tagged: AnalysedSentence, verb: int, opens: int) -> Phrase | None:
    """The main verb's subject, for a verb that comes before it: ao saber disso, o réu fugiu."""
    shapes, person = tagged.shapes, tagged.tokens[verb].person_number
    opening = shapes[shapes.rfind(".", 0, opens) + 1 : opens].lstrip('"&B,-')
    if inserted := _SUBJECT_AND_ASIDE.fullmatch(opening):
        return _phrase_before(tagged, opens - len(inserted[1]), "")
    found = _TO_MAIN_VERB.match(shapes, verb + 1)
    if not found or opening not in (("s",) if shapes[verb] == "V" else ("", "p", "pD")):
        return None
    main = found.end() - 1
    if shapes[verb] == "V" and tagged.tokens[main].person_number != person:
        return None
    subject = _own_subject(tagged, *verb_group(tagged, main)[:2])
    return subject if subject and shapes[subject.start - 1] == "," else None


def speaker_after(tagged: AnalysedSentence, verb: int, opens: int, start: int) -> Phrase | None:
    """The subject at `start`, of a verb that closes a quotation: vai chover, acredita o guia."""
    shapes, tokens = tagged.shapes, tagged.tokens
    found = NOUN_PHRASE.match(shapes, start)
    if not found or shapes[verb] != "V" or tokens[verb].person in ("1", "2"):
        return None
    phrase = Phrase.of(shapes, start, found.end())
    head = tokens[phrase.head]
    if tokens[opens - 1].form in word_set("comparing") and opens > 1:  # como exige a lei
        return phrase if head.number in ("", tokens[verb].number) else None
    if shapes[opens - 1] not in ',-"' or shapes[phrase.stop] not in ".,(":
        return None
    if shapes[max(opens - 2, 0) : opens] in ('",', ',"', '"-'):
        return phrase
    speaks = head.shape == "M" or "person" in head.classes or head.lemma in ("ele", "ela")
    return phrase if speaks and not _own_subject(tagged, verb, opens) else None


def _lent_by(tagged: AnalysedSentence, place: int) -> Phrase | None:
    verb, opens, _ = verb_group(tagged, place)
    return speaker_after(tagged, verb, opens, place + 1) or _own_subject(tagged, verb, opens)


def _own_subject(tagged: AnalysedSentence, verb: int, opens: int) -> Phrase | None:
    person = tagged.tokens[verb].person_number
    subject = _phrase_before(tagged, opens, person)
    if subject and person[:1] in ("1", "2") and tagged.tokens[subject.head].person_number != person:
        return None
    return subject


def _phrase_before(tagged: AnalysedSentence, opens: int, person: str) -> Phrase | None:
    """Back over asides and relative clauses, to a noun phrase that no preposition governs."""
    shapes, tokens = tagged.shapes, tagged.tokens
    place, stop, floor = opens, None, max(opens - REACH, 0)
    while place > floor:
        shape, form = shapes[place - 1], tokens[place - 1].form
        if shape in _OPENING:
            opening = shapes.rfind(_OPENING[shape], floor, place - 1)
            has_verb = shape == "," and _MAIN_VERB.match(shapes, max(opening, floor), place)
            if has_verb and not _is_report(tagged, opening, place):
                break
            place = place - 1 if opening < 0 and shapes[floor] in "DM" else opening
        elif form in ("que", "qual", "quais") and (shape == "r" or shapes[place - 2] in ",N"):
            return _antecedent(tagged, place - 1, person)
        elif form == "quem":
            return Phrase(place - 1, place, place - 1)
        elif shape in _IN_SUBJECT and shape != "&":
            start = floor + len(shapes[floor:place].rstrip(_IN_SUBJECT))
            if acronym := _ACRONYM.search(shapes, max(start - 8, 0), start + 1):
                place, stop = acronym.start(), stop or place
                continue
            if start and shapes[start - 1] == "V":  # these words belong to an earlier verb
                relative = shapes.rfind("r", floor, start)
                if (joint := shapes.rfind("&", start, place)) >= 0:
                    start = joint + 1
                elif relative < 0 or shapes.count("V", relative, start) > 1:
                    break
                elif tokens[relative].form == "quem":
                    return Phrase(relative, place, relative)
                else:
                    place, stop = relative, stop or place
                    continue
            if lead := _BEFORE_SUBJECT.match(shapes, start, place):
                return Phrase.of(shapes, lead.end(), stop or place)
            if shapes[start:place].rstrip("M").endswith("N") and shape == "M":  # na sexta Rui
                return Phrase.of(shapes, len(shapes[:place].rstrip("M")), place)
            if shape == "R" and shapes[place - 2] in "NMA":  # na escola ninguém
                return Phrase(place - 1, place, place - 1)
            place = start
        else:
            break
    return None


def _is_report(tagged: AnalysedSentence, start: int, stop: int) -> bool:
    """Whether words between commas report speech: os bancos, diz o perito, querem vender."""
    found = start >= 0 and _REPORT.fullmatch(tagged.shapes, start, stop)
    return bool(found) and "say" in tagged.tokens[start + 1].classes


def _antecedent(tagged: AnalysedSentence, pronoun: int, person: str) -> Phrase | None:
    """The nearest noun phrase that agrees in number, with the one that `de` joins it to."""
    shapes, tokens = tagged.shapes, tagged.tokens
    stop = len(shapes[:pronoun].rstrip(",D" if tokens[pronoun].lemma == "qual" else ',"'))
    if person.endswith("Plur") and (pair := _PAIR.search(shapes, max(stop - 12, 0), stop)):
        return Phrase.of(shapes, pair.start(), stop)
    number, found, end = person[-4:], None, stop
    for _ in range(_EARLIER_VERBS):
        start = len(shapes[:end].rstrip('NMRA9PB"').rstrip("D"))
        if start >= end:
            break
        phrase = Phrase.of(shapes, start, stop)
        if tokens[phrase.head].number in (number, "") or not number:
            joined = found is None and start > 1 and tokens[start - 1].form == "de"
            found = phrase
            if not joined:
                break
        elif found:
            break
        if start < 2 or shapes[start - 1] != "p":
            return found or phrase
        end = start - 1
    return found
