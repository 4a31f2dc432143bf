"""A trigger's polarity, target, source and focus, after the conventions of Mendes et al. (2016)."""

from lexmente.domain.analysed import AnalysedSentence
from lexmente.domain.components import NEGATIVE, POLARITY, POSITIVE, Components, span_of
from lexmente.domain.trees import ROOT
from lexmente.domain.triggers import Trigger
from lexmente.tasks.modality.clause import Clause, is_negative
from lexmente.tasks.modality.phrases import COMPLEMENTS, Words, noun_phrase, opener, parts, phrases
from lexmente.tasks.modality.spans import apart, stretches, with_marks
from lexmente.tasks.modality.subjects import antecedent, is_animate, subject_of, verb_for_subject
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
    if source != [clause.first]:  # only a verb that stands for its subject may be the trigger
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
    if frame == "predicate" and not (label in _HELD and clause.token(clause.last + 1).form == "de"):
        return _of_adjective(clause), []
    sentence, target = clause.sentence, _fronted(clause) + _after(clause)
    if frame == "auxiliary" and label not in _OF_THE_SUBJECT:
        return _noun_phrase(clause, clause.subject) + target, []
    if frame == "attitude" and _is_passive(clause):
        obliques = sentence.tree.dependents(clause.word, "obl")  # not every tree names the agent
        found = (phrases(sentence, [one]) for one in obliques if one > clause.word)
        agent = next((one for one in found if clause.token(one[0]).lemma == "por"), [])
        return _noun_phrase(clause, clause.subject) + target, agent
    holder = clause.subject if frame == "attitude" else subject_of(sentence, clause.word, True)
    if holder is not None and _is_undergoer(clause, holder, label, bool(target)):
        if sentence.tree.heads[holder] == clause.word:
            target = _noun_phrase(clause, holder) + target
        holder = None
    source = _noun_phrase(clause, holder) or verb_for_subject(sentence, clause.word)
    return target or _reported(clause), source


def _of_noun(clause: Clause, label: str) -> tuple[Words, Words]:
    """A noun's source is its possessor: a tentativa do réu, a sua tentativa, o réu tem certeza."""
    sentence, tree, word = clause.sentence, clause.sentence.tree, clause.word
    verb, target = tree.heads[word], _after(clause)
    if label not in _HELD:
        return target, []
    if clause.token(verb).lemma in word_set("having") and tree.relation(word) == "obj":
        holder = subject_of(sentence, verb, borrows=True)
        return target, _noun_phrase(clause, holder) or verb_for_subject(sentence, verb)
    for owner in tree.dependents(word, "nmod")[:1]:
        if is_animate(sentence, owner) and (rest := _after(clause, owner)):
            return rest, phrases(sentence, [owner])
    possessives = word_set("possessive")
    return target, [one for one in tree.dependents(word) if clause.token(one).form in possessives]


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
    """Words up to a last bracket, or to porque, embora or já que, whose clause is asserted."""
    tokens = sentence.tokens
    for place in range(places[0] + 1, places[-1]) if places else ():
        form = tokens[place].form
        is_reason = form in word_set("causal") and tokens[place + 1].form == "que"
        is_last_bracket = form == "(" and all(one.form != ")" for one in tokens[place : places[-1]])
        if is_reason or is_last_bracket or form in word_set("ends_complement"):
            stop = place - (tokens[place - 1].form == "uma")
            return [one for one in places if one < stop]
    return places


def _is_link(clause: Clause, place: int) -> bool:
    token = clause.token(place)
    if token.role in ("adverb", "clitic") and not clause.sentence.tree.dependents(place, "acl"):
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
    is_thing = noun == subject or clause.token(noun).form in word_set("thing_pronoun")
    return clause.token(subject).form == "que" and label in _HELD and (is_thing or not has_target)


def _denies(clause: Clause, target: Words) -> bool:
    """Whether the target's own predicate is negated, as in pode não chover."""
    sentence, tree = clause.sentence, clause.sentence.tree
    inside = {place for place in target if place > clause.last} or set(target)
    tops = {place for place in inside if tree.heads[place] not in inside}
    top = min((place for place in tops if clause.token(place).role != "not"), default=target[0])
    before = (place for place in target if place < top and tree.heads[place] in (top, clause.word))
    return any(is_negative(sentence, place) for place in before)
