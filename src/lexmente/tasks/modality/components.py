"""A trigger's polarity, target, source and focus, after the conventions of Mendes et al. (2016)."""

from lexmente.domain.analysed import AnalysedSentence
from lexmente.domain.components import NEGATIVE, POLARITY, POSITIVE, Components, span_of
from lexmente.domain.triggers import Trigger
from lexmente.tasks.modality.clause import Clause, clause_end
from lexmente.tasks.modality.subjects import REACH, main_subject, subject_of, verb_group
from lexmente.tasks.modality.words import word_set

Words = tuple[int, int]  # the first word, and the one after the last
# With these values an auxiliary's subject holds the attitude; with others it is in the target.
_OF_THE_SUBJECT = ("internal_capacity", "internal_necessity", "volition", "effort", "success")
_HELD = (*_OF_THE_SUBJECT, "epistemic_belief", "epistemic_doubt")
_LINKS = ("", "a", "de", "em", "para", "por", "pra")


def components_of(sentence: str, clause: Clause, trigger: Trigger, label: str) -> Components:
    """A trigger's components. If it has no source, the modality is the speaker's or writer's."""
    denied = clause.negated and trigger.frame != "adverb"
    attributes = {POLARITY: NEGATIVE if denied != (trigger.polarity == NEGATIVE) else POSITIVE}
    target, source = _target_and_source(clause, trigger.frame, label)
    if target:
        attributes["target_polarity"] = NEGATIVE if _denies(clause, target[-1]) else POSITIVE
    focus = [
        (place, place + 1)
        for place in (*range(clause.opens, clause.first), clause.last + 1)
        if "focus" in clause.token(place).classes
    ]
    found = {"target": target, "source": source, "focus": focus}
    starts, ends = clause.tagged.starts, clause.tagged.ends
    spans = {
        role: span_of([(starts[start], ends[stop - 1]) for start, stop in parts], sentence)
        for role, parts in found.items()
        if parts
    }
    return Components(attributes, spans)


def _target_and_source(clause: Clause, frame: str, label: str) -> tuple[list[Words], list[Words]]:
    subject = [clause.subject[:2]] if clause.subject else []
    start, stop, _ = clause.complement
    complement = [(start, stop)] if start < stop and clause.link in _LINKS else []
    if frame == "adverb":
        return _around_adverb(clause), []
    if frame == "noun":
        target = complement if clause.link or clause.token(start).shape == "q" else []
        return target, _possessor(clause) if label in _HELD else []
    if frame == "predicate":
        return _of_adjective(clause, subject, complement), []
    if frame == "auxiliary" and label not in _OF_THE_SUBJECT:
        return subject + complement, []
    if frame == "attitude" and _is_passive(clause):
        if clause.link != "por":
            return subject + complement, []
        action = clause.tagged.shapes.find("pI", start + 1, stop)
        if action < 0:
            return subject, complement
        return [*subject, (action + 1, stop)], [(start, action)]  # forçado pelo juiz a pagar
    if clause.subject and clause.subject.start > clause.first and not complement:
        complement = _quotation_before(clause)
    if _is_impersonal(clause) or _follows_its_object(clause, label):
        return complement, _inflected(clause.tagged, clause.verb)
    return complement, subject or _holder(clause.tagged, clause.verb, clause.opens)


def _holder(tagged: AnalysedSentence, verb: int, opens: int) -> list[Words]:
    """The verb's subject, wherever in the sentence it stands."""
    subject = subject_of(tagged, verb, opens, borrows=True)
    if not subject and "c" not in tagged.shapes[opens : verb + 2]:  # se leaves it unnamed
        subject = main_subject(tagged, verb, opens)
    return [subject[:2]] if subject else _inflected(tagged, verb)


def _inflected(tagged: AnalysedSentence, verb: int) -> list[Words]:
    """An unspoken subject shows in the verb's ending, so the paper marks the verb."""
    return [(verb, verb + 1)] if tagged.shapes[verb] == "V" else []


def _possessor(clause: Clause) -> list[Words]:
    """Who has a wish or a belief that a noun names: o réu não tem a intenção de fugir."""
    place = len(clause.tagged.shapes[: clause.first].rstrip("DAB")) - 1
    if clause.token(place).lemma != "ter":
        return []
    return _holder(clause.tagged, *verb_group(clause.tagged, place)[:2])


def _is_impersonal(clause: Clause) -> bool:
    """Whether se hides the source: in o efeito que se espera, the noun does not expect."""
    relative = clause.token(clause.opens - 1).shape == "r"
    return relative and clause.kind == "none" and clause.has_se


def _follows_its_object(clause: Clause, label: str) -> bool:
    """Whether the pronoun before it is its object and not its source, as in diz o que pensa."""
    before = [clause.token(clause.opens - back).form for back in (2, 1)]
    return label in _HELD and before in (["o", "que"], ["tudo", "que"], ["aquilo", "que"])


def _is_passive(clause: Clause) -> bool:
    before = clause.tagged.tokens[clause.opens : clause.first]
    supports = [token.lemma for token in before if token.shape in "VIGP"]
    return clause.token(clause.first).shape == "P" and supports[-1:] in (["ser"], ["ficar"])


def _of_adjective(clause: Clause, subject: list[Words], complement: list[Words]) -> list[Words]:
    """What is said to be possible or needed: a clause after it, its subject, or its noun."""
    before_its_noun = clause.verb == clause.first and clause.kind == "noun" and not clause.link
    if clause.kind in ("infinitive", "clause", "question") or before_its_noun or not subject:
        return complement
    return subject


def _around_adverb(clause: Clause) -> list[Words]:
    """An adverb's target: its clause, without the adverb and the commas around it."""
    shapes = clause.tagged.shapes
    first, after = clause.first, clause.last + 1
    if shapes[after] == ",":
        first, after = first - (shapes[first - 1] == ","), after + 1
    start = max(max(shapes.rfind(mark, 0, first) for mark in '.,("-qs') + 1, first - REACH)
    start = max(start, shapes.rfind("&", max(start, shapes.rfind("V", 0, first)), first) + 1)
    stop = clause_end(clause.tagged, after, awaited="V" not in shapes[start:first])
    return [(a, b) for a, b in ((start, first), (after, stop)) if a < b]


def _quotation_before(clause: Clause) -> list[Words]:
    shapes = clause.tagged.shapes[: clause.opens]
    start, stop = len(shapes) - len(shapes.lstrip('"-')), len(shapes.rstrip(',-".rsp'))
    return [(start, stop)] if start < stop else []


def _denies(clause: Clause, words: Words) -> bool:
    """Whether a negator comes before the first verb of these words."""
    shapes = clause.tagged.shapes[words[0] : words[1]]
    before = len(shapes) - len(shapes.lstrip('qrsDNMRA9pPBc",'))
    forms = {token.form for token in clause.tagged.tokens[words[0] : words[0] + before]}
    return shapes[before:].startswith("n") or not forms.isdisjoint(word_set("nobody"))
