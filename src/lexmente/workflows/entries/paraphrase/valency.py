"""Check that a shortened clause still has what its verb needs."""

from itertools import takewhile

from lexmente.portuguese.morphology.clitics import ACCUSATIVES
from lexmente.workflows.entries.paraphrase.adverbial import Position
from lexmente.workflows.entries.paraphrase.clause import Part, Role
from lexmente.workflows.entries.paraphrase.grammar import WORDS, habit
from lexmente.workflows.entries.paraphrase.groups import Group
from lexmente.workflows.entries.paraphrase.nominals import THAT
from lexmente.workflows.entries.paraphrase.parse import QUOTES, Parse
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.writing import HERE

_MOSTLY_TRANSITIVE = 0.45  # of a verb's uses
_SELDOM_TRANSITIVE = 0.15


def completed(
    parse: Parse, group: Group, position: Position, parts: list[Part], end: int
) -> list[Part]:
    """The phrases after the verb, which end at a place, with isso for a clause that was left out.

    A verb that seems to have lost its object is declined.
    """
    lemma, said = group.main.lemma, [part for part in parts if part.text != HERE]
    has_object = any(part.role in (Role.OBJECT, Role.CLAUSE) for part in said)
    has_object |= any(part.role is Role.SUBJECT for part in said) and not group.is_finite
    if group.agreeing is not None or has_object or group.pronouns & {"se", *ACCUSATIVES}:
        return parts
    following = parse.after(end)
    opener = parse.form(following) + " é" * (parse.form(following + 1) == "é")
    opens_clause = opener in ("que", "se", "quem", "qual", "quais", "como é") and takes_object(
        lemma
    )
    opens_clause = opens_clause and lemma not in WORDS["auxiliaries"] | {"ser"}
    if opens_clause or (lemma in WORDS["reporting"] and _reports(parse, group, end)):
        return [Part(THAT.text, Role.OBJECT, THAT), *parts]
    if group.pronouns:
        return parts
    if not said and lemma in WORDS["incomplete"]:
        raise DeclinedError(Reason.PREDICATE if lemma in ("ser", "estar") else Reason.UNSURE)
    is_filled = any(part.role in (Role.SUBJECT, Role.OTHER) for part in said)
    if (
        habit(lemma, "object") > _MOSTLY_TRANSITIVE
        and not is_filled
        and _has_object_elsewhere(parse, group, position, end)
    ):
        raise DeclinedError(Reason.UNSURE)
    return parts


def takes_object(verb: str) -> bool:
    return not 0 < habit(verb, "object") < _SELDOM_TRANSITIVE


def _has_object_elsewhere(parse: Parse, group: Group, position: Position, end: int) -> bool:
    """Whether a relative pronoun, a further verb or a phrase that was cut may hold the object."""
    following = parse.after(end)
    if parse.upos(following) == "CCONJ":
        return parse.upos(following + 1) == "VERB" and position.top < group.heads[-1]
    if not parse.is_pause(following):
        return not (
            parse.is_conjunction(following)
            or parse.is_finite(following)
            or parse.upos(following) == "ADV"
        )
    opener = parse.phrase(group.top)[0]
    is_relative = parse.form(opener) == "que" and parse.upos(opener - 1) in ("NOUN", "ADJ")
    rest = takewhile(lambda one: not parse.is_conjunction(one), parse.places[following + 1 :])
    is_listed = (
        parse.upos(parse.after(following)) in ("DET", "NOUN", "PROPN")
        or parse.form(following + 1) in QUOTES
    )
    is_listed = is_listed and parse.form(following) == "," and not any(map(parse.is_finite, rest))
    return is_relative or is_listed or parse.text.rstrip().endswith(":")


def _reports(parse: Parse, group: Group, end: int) -> bool:
    """Whether the words that a verb of saying reports are elsewhere in the sentence."""
    later = parse.places[end + 1 :]
    return bool(
        parse.text.rstrip().endswith(":")
        or parse.dependents(group.heads[-1], "ccomp", "parataxis")
        or parse.relation(group.top) == "parataxis"
        or parse.form(parse.phrase(group.top)[0]) in ("como", "conforme", "segundo")
        or (group.main.lemma == "dizer" and not any(map(parse.is_pause, later[:-1])))
        or any(parse.is_pause(one - 1) and parse.form(one) == "que" for one in later)
    )
