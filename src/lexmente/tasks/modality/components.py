"""A trigger's polarity, target, source and focus, after the conventions of Mendes et al. (2016)."""

from lexmente.domain.analysed import AnalysedSentence
from lexmente.domain.components import NEGATIVE, POLARITY, POSITIVE, Components, span_of
from lexmente.domain.trees import ROOT
from lexmente.domain.triggers import Trigger
from lexmente.tasks.modality.clause import Clause, is_negative
from lexmente.tasks.modality.phrases import COMPLEMENTS, Words, noun_phrase, opener, parts, phrases
from lexmente.tasks.modality.spans import apart, stretches, with_marks
from lexmente.tasks.modality.subjects import antecedent, is_animate, is_clitic, subject_of
from lexmente.tasks.modality.words import word_set

# With these values an auxiliary's subject holds the attitude; with others it is in the target.
_OF_THE_SUBJECT = ("internal_capacity", "internal_necessity", "volition", "effort", "success")
_HELD = (*_OF_THE_SUBJECT, "epistemic_belief", "epistemic_doubt", "epistemic_knowledge")
_OUTSIDE = ("nsubj", "conj", "amod", "det")  # dependents that are no part of what it takes


def components_of(text: str, clause: Clause, trigger: Trigger, label: str) -> Components:
    """A trigger's components. If it has no source, the modality is the speaker's or writer's."""
    denied = trigger.frame != "adverb" and clause.negated
    attributes = {POLARITY: NEGATIVE if denied != (trigger.polarity == NEGATIVE) else POSITIVE}
    target, source = _target_and_source(clause, trigger.frame, label)
    sentence, own = clause.sentence, [*range(clause.first, clause.last + 1)]
    group = (*range(clause.opens, clause.first), clause.last + 1)
    focus = apart(sentence, [one for one in group if "focus" in clause.token(one).classes], own)
    if source != [clause.verb]:  # only a verb that stands for its subject may be the trigger
        source = apart(sentence, with_marks(sentence, source), own + focus)
    if target := apart(sentence, with_marks(sentence, target), own + focus + source):
        attributes["target_polarity"] = NEGATIVE if _denies(clause, target) else POSITIVE
    found = {"target": target, "source": source, "focus": focus}
    spans = {role: span_of(stretches(sentence, one), text) for role, one in found.items() if one}
    return Components(attributes, spans)


def _target_and_source(clause: Clause, frame: str, label: str) -> tuple[Words, Words]:
    if frame == "adverb":
        return _scope(clause), []
    if frame == "noun":
        return _of_noun(clause, label)
    if frame == "predicate":
        return _of_adjective(clause), []
    sentence, target = clause.sentence, _fronted(clause) + _after(clause)
    if frame == "auxiliary" and label not in _OF_THE_SUBJECT:
        return _noun_phrase(clause, clause.subject) + target, []
    if frame == "attitude" and _is_passive(clause):
        agent = phrases(sentence, sentence.tree.dependents(clause.word, "obl:agent"))
        return _noun_phrase(clause, clause.subject) + target, agent
    holder = clause.subject if frame == "attitude" else subject_of(sentence, clause.word, True)
    if holder is not None and _is_undergoer(clause, holder, label, bool(target)):
        if sentence.tree.heads[holder] == clause.word:
            target = _noun_phrase(clause, holder) + target
        holder = None
    source = _noun_phrase(clause, holder) or _ending(sentence, clause.verb)
    return target or _reported(clause), source


def _of_noun(clause: Clause, label: str) -> tuple[Words, Words]:
    """A noun's source is its possessor: a intenção do réu de fugir, or o réu tem a intenção."""
    sentence, tree, target = clause.sentence, clause.sentence.tree, _after(clause)
    verb = tree.heads[clause.word]
    if label not in _HELD:
        return target, []
    if clause.token(verb).lemma == "ter":
        holder = subject_of(sentence, verb, borrows=True)
        return target, _noun_phrase(clause, holder) or _ending(sentence, verb)
    owners = tree.dependents(clause.word, "nmod")[:1]
    clauses = tree.dependents(clause.word, "acl", *COMPLEMENTS)
    if owners and clauses and owners[0] < clauses[-1] and is_animate(sentence, owners[0]):
        return _after(clause, owners[0]), phrases(sentence, owners)
    return target, []


def _of_adjective(clause: Clause) -> Words:
    """What is said to be possible or needed: a clause after it, its subject, or its noun."""
    tree, subject = clause.sentence.tree, _noun_phrase(clause, clause.subject)
    if tree.relation(clause.word) == "amod" and (noun := tree.heads[clause.word]) > clause.word:
        return [place for place in phrases(clause.sentence, [noun]) if place > clause.word]
    if clause.complement is None or tree.relation(clause.complement) not in COMPLEMENTS:
        return subject or _after(clause)
    if opener(clause.sentence, clause.complement) == "para" and subject:
        return subject
    return _after(clause) + (subject if clause.token(clause.last + 1).form == "de" else [])


def _noun_phrase(clause: Clause, noun: int | None) -> Words:
    if noun is None:
        return []
    return noun_phrase(clause.sentence, antecedent(clause.sentence, noun), clause.word)


def _after(clause: Clause, beyond: int = ROOT) -> Words:
    """The trigger's dependents to its right, without the words that only link them to it."""
    sentence, tree, word = clause.sentence, clause.sentence.tree, clause.word
    heads = [one for one in parts(sentence, word) if tree.relation(one) not in _OUTSIDE]
    heads = [one for one in heads if one > max(clause.last, beyond)]
    places = [place for place in phrases(sentence, heads) if place > clause.last]
    while places and _is_link(clause, places[0]):
        del places[0]
    return _before_reason(sentence, places)


def _before_reason(sentence: AnalysedSentence, places: Words) -> Words:
    """Words up to any porque, embora or já que: wherever it hangs, its clause is asserted."""
    tokens = sentence.tokens
    for place in range(places[0] + 1, places[-1]) if places else ():
        form = tokens[place].form
        if form in word_set("ends_complement") or (
            form in word_set("causal") and tokens[place + 1].form == "que"
        ):
            stop = place - (tokens[place - 1].form == "uma")
            return [one for one in places if one < stop]
    return places


def _is_link(clause: Clause, place: int) -> bool:
    token = clause.token(place)
    if token.role == "adverb" or is_clitic(clause.sentence, place):
        return clause.sentence.tree.heads[place] == clause.word
    return token.role == "preposition" and token.form in word_set("link")


def _fronted(clause: Clause) -> Words:
    """An object before the trigger, its own or its complement's: os fatos que quer provar."""
    tree = clause.sentence.tree
    for verb in (clause.word, clause.complement):
        for one in tree.dependents(verb, "obj") if verb is not None else ():
            if one < clause.first and clause.token(one).form != "se":
                return _noun_phrase(clause, one)
    return []


def _reported(clause: Clause) -> Words:
    """The clause that a trigger comments on: vai chover, acredita o guia; or como exige a lei."""
    tree, word = clause.sentence.tree, clause.word
    if quoted := tree.dependents(word, "ccomp", "parataxis"):
        return phrases(clause.sentence, quoted[:1])
    compares = any(clause.token(one).form in word_set("comparing") for one in tree.dependents(word))
    return _scope(clause) if compares or tree.relation(word) == "parataxis" else []


def _scope(clause: Clause) -> Words:
    """The phrase that a trigger modifies, without its conjunctions and the trigger's own words."""
    sentence, tree = clause.sentence, clause.sentence.tree
    head = tree.heads[clause.word]
    if head == ROOT:
        return _after(clause)
    while tree.relation(head) in ("xcomp", "aux", "cop") and tree.heads[head] != ROOT:
        if clause.token(clause.first - 2).role == "preposition":
            break  # acusado de, supostamente, ter fugido
        head = tree.heads[head]
    places = [head]
    for one in parts(sentence, head):
        if antecedent(sentence, one) != one:
            places += _noun_phrase(clause, one)
        elif tree.relation(one) not in ("cc", "mark", "conj"):
            places += phrases(sentence, [one])
    own = set(tree.phrase(clause.word))
    return [place for place in places if place not in own] or _after(clause)


def _ending(sentence: AnalysedSentence, verb: int) -> Words:
    """An unspoken subject shows in the verb's ending, so the paper marks the verb."""
    return [verb] if sentence.tokens[verb].role == "finite" else []


def _is_passive(clause: Clause) -> bool:
    group = clause.sentence.tokens[clause.verb : clause.first]
    supports = [token.lemma for token in group if token.tag in ("AUX", "VERB")]
    return clause.token(clause.first).role == "participle" and supports[-1:] in (["ser"], ["ficar"])


def _is_undergoer(clause: Clause, subject: int, label: str, has_target: bool) -> bool:
    """Whether a subject is what is wished or known: o efeito que se espera, diz o que pensa."""
    noun = antecedent(clause.sentence, subject)
    is_own = clause.sentence.tree.heads[subject] == clause.word
    if (
        subject < clause.word
        and is_animate(clause.sentence, noun)
        and (is_own or not clause.has_se)
    ):
        return False
    if clause.has_se:
        return clause.token(clause.word).lemma not in word_set("pronominal")
    is_thing = noun == subject or clause.token(noun).lemma in word_set("thing_pronoun")
    return clause.token(subject).form == "que" and label in _HELD and (is_thing or not has_target)


def _denies(clause: Clause, target: Words) -> bool:
    """Whether the target's own predicate is negated, as in pode não chover."""
    sentence, tree = clause.sentence, clause.sentence.tree
    inside = {place for place in target if place > clause.last} or set(target)
    tops = {place for place in inside if tree.heads[place] not in inside}
    top = min((place for place in tops if clause.token(place).role != "not"), default=target[0])
    before = (place for place in target if place < top and tree.heads[place] in (top, clause.word))
    return any(is_negative(sentence, place) for place in before)
