"""Put back what a relative or an interrogative pronoun stands for."""

from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.groups import Group
from lexmente.workflows.entries.paraphrase.nominals import (
    SOMEONE,
    THAT,
    Nominal,
    antecedent,
    nominal,
)
from lexmente.workflows.entries.paraphrase.parse import Parse
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.trimming import Brevity, Trimmer
from lexmente.workflows.entries.paraphrase.writing import contracted, joined, written


def relative_in(parse: Parse, group: Group, top: int) -> int | None:
    """The pronoun that opens a phrase before the verb: que, em que, o qual, cujo filho."""
    if top > group.start or parse.is_clause(top) or is_complementiser(parse, group, top):
        return None
    words = [one for one in parse.phrase(top) if parse.upos(one) != "ADP"][:2]
    own = [one for one in words if one == top or (parse.head(one) == top and one < top)]
    return next((one for one in own if parse.form(one) in WORDS["relatives"]), None)


def is_complementiser(parse: Parse, group: Group, place: int) -> bool:
    """Whether a word is the que of disse que, which taggers confuse with the pronoun."""
    if parse.form(place) != "que":
        return False
    if parse.form(place - 1) == "o":
        return parse.form(place - 2) == "de" and parse.relation(place) in ("mark", "fixed")
    clause = parse.first_conjunct(group.top)
    if parse.relation(clause) != "acl":
        return parse.upos(place) == "SCONJ" or parse.relation(place) == "mark"
    return parse.upos(place) == "SCONJ" and parse.upos(place - 1) in ("SCONJ", "ADP")


def referent(parse: Parse, group: Group, top: int, person: int | None = None) -> Nominal:
    """The noun phrase that takes the place of a phrase with such a pronoun.

    If it is to be the subject, `person` is the verb's.
    """
    relative = relative_in(parse, group, top)
    assert relative is not None
    form, clause = parse.form(relative), parse.first_conjunct(group.top)
    if form.startswith("cuj"):
        kept = Trimmer(parse, Brevity.BARE).kept(top)
        noun = nominal(parse, top, written(parse, [one for one in kept if one > relative]))
        owner = contracted("de", antecedent(parse, clause).text)
        return nominal(parse, top, joined(noun.article, noun.text, owner))
    if relative != top:  # que livro, quais razões
        raise DeclinedError(Reason.UNSURE)
    if form == "que" and parse.form(relative - 1) == "o":
        return THAT
    if form == "quem" and (
        parse.relation(clause) != "acl" or person is not None or not parse.preposition(top)
    ):
        return SOMEONE
    is_asked = parse.relation(clause) != "acl" and parse.text.rstrip().endswith("?")
    if form == "que" and is_asked and parse.preposition(top) != "por":
        return THAT
    return antecedent(parse, clause, person)
