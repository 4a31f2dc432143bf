"""Check that a shortened clause still has what its verb needs."""

from lexmente.portuguese.morphology.clitics import ACCUSATIVES
from lexmente.workflows.entries.paraphrase.clause import Part, Role
from lexmente.workflows.entries.paraphrase.grammar import WORDS, habit
from lexmente.workflows.entries.paraphrase.groups import Group
from lexmente.workflows.entries.paraphrase.nominals import THAT, antecedent
from lexmente.workflows.entries.paraphrase.parse import Parse
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.writing import HERE

_SELDOM_TRANSITIVE = 0.15  # of a verb's uses


def completed(parse: Parse, group: Group, parts: list[Part], end: int) -> list[Part]:
    """The phrases after the verb, which end at a place, with isso for a clause that was left out.

    A verb that says nothing alone is declined if nothing follows it.
    """
    lemma, said = group.main.lemma, [part for part in parts if part.text != HERE]
    has_object = any(part.role in (Role.OBJECT, Role.CLAUSE) for part in said)
    has_object |= any(part.role is Role.SUBJECT for part in said) and not group.is_finite
    has_object |= lemma in WORDS["reporting"] and any(" que " in part.text for part in said)
    if lemma in WORDS["keeping"] and "se" in group.pronouns and not _has_state(parse, group):
        raise DeclinedError(Reason.PREDICATE)  # manteve-se em silêncio
    if group.agreeing is not None or has_object or group.pronouns & {"se", *ACCUSATIVES}:
        return parts
    is_to_be_done = parse.relation(group.top) == "acl" and parse.preposition(group.top) == "a"
    if is_to_be_done and takes_object(lemma) and not said:  # a meta a cumprir
        noun = antecedent(parse, group.top)
        return [*parts, Part(noun.text, Role.OBJECT, noun)]
    following = parse.after(end)
    opener = parse.form(following) + " é" * (parse.form(following + 1) == "é")
    opens_clause = opener in ("que", "se", "quem", "qual", "quais", "como é") and takes_object(
        lemma
    )
    opens_clause = opens_clause and lemma not in WORDS["auxiliaries"] | {"ser"}
    if opens_clause or (lemma in WORDS["reporting"] and _reports(parse, group, end)):
        return [*parts, Part(THAT.text, Role.OBJECT, THAT)]
    if not said and not group.pronouns and lemma in WORDS["incomplete"]:
        raise DeclinedError(Reason.PREDICATE if lemma in ("ser", "estar") else Reason.UNSURE)
    return parts


def takes_object(verb: str) -> bool:
    return not 0 < habit(verb, "object") < _SELDOM_TRANSITIVE


def _has_state(parse: Parse, group: Group) -> bool:
    """Whether a verb such as manter-se has more than its adverb to say what or where is kept."""
    last = max(group.used)
    phrases = parse.dependents(group.heads[-1], "xcomp", "obj", "obl", "nsubj", "advmod")
    is_alone = parse.upos(last + 1) == "ADV" and not parse.dependents(last + 1)
    return not is_alone or any(one > last + 1 for one in phrases)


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
