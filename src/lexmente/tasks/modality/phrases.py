"""How far a phrase reaches in the tree, once what commas set off is left out."""

from collections.abc import Iterable

from lexmente.domain.analysed import AnalysedSentence
from lexmente.tasks.modality.words import word_set

Words = list[int]  # places in a sentence
COMPLEMENTS = ("xcomp", "ccomp", "csubj", "obj")
IN_VERB_GROUP = ("adverb", "not", "clitic")  # the roles of words that may stand beside a verb
# A pause does not part these from their head, as it does an adjunct.
_BOUND = frozenset({"nsubj", "iobj", "aux", "cop", "mark", "case", "cc", "det", "fixed", "flat"})
_NOMINAL = ("det", "amod", "nmod", "nummod", "flat", "compound", "fixed", "appos", "acl", "conj")


def phrases(sentence: AnalysedSentence, heads: Iterable[int]) -> Words:
    """Some words and all that is part of them, in order."""
    places, governors = list(heads), set(sentence.tree.heads)
    for place in places:
        if place in governors:
            places += parts(sentence, place)
    return sorted(places)


def parts(sentence: AnalysedSentence, head: int) -> Words:
    """A word's dependents, without punctuation and what stands apart."""
    tree, completed, interrupted = sentence.tree, False, False
    kept: Words = []
    for word in tree.dependents(head):
        relation = tree.relation(word)
        if relation in _BOUND or relation == "punct":
            belongs = relation != "punct"
        elif word > head and _repeats_opener(sentence, [head, *kept], word):
            belongs = True  # não sei se fico, se parto
        elif relation == "conj":
            belongs = _is_parallel(sentence, head, word)
        elif relation in COMPLEMENTS and not completed:
            belongs, completed = True, word > head
        else:
            resumes = interrupted and relation in ("obl", "nmod")  # falo, é claro, do guia
            belongs = resumes or not is_set_off(sentence, word, head)
        if word > head and relation != "punct":
            interrupted = not belongs and not (kept and kept[-1] > head)
        if belongs:
            kept.append(word)
    return kept


def noun_phrase(sentence: AnalysedSentence, noun: int, trigger: int) -> Words:
    """A noun's own words, without its preposition or copula, nor the clause of the trigger."""
    tokens, tree = sentence.tokens, sentence.tree
    first = noun if noun in tree.ancestors(trigger) else noun - 1
    if (tokens[first].form, tokens[first + 1].form) == ("o", "que"):
        return [first, first + 1]
    own = parts(sentence, noun)
    is_clause = any(tokens[word].form == "quem" for word in own)
    if tokens[noun].tag not in ("VERB", "NUM") and not is_clause:
        is_predicate = bool(tree.dependents(noun, "cop"))
        own = [w for w in own if tree.relation(w) in _NOMINAL or (w > noun and not is_predicate)]
    places = sorted([noun, *phrases(sentence, own)])
    outer = tree.ancestors(noun)
    above = [word for word in (trigger, *tree.ancestors(trigger)) if word not in outer]
    clause = next((w for w in above if w > noun and tree.relation(w) in ("acl", "amod")), None)
    if noun > trigger or (clause is None and places[-1] < trigger):
        return places
    opens = max(tree.phrase(clause or trigger)[0], noun + 1)
    return [place for place in places if place < opens]


def is_set_off(sentence: AnalysedSentence, word: int, head: int) -> bool:
    """Whether a pause stands at the edge of a word's phrase, on the side of `head`."""
    tokens, pauses = sentence.tokens, word_set("pause")
    if pauses.isdisjoint([token.form for token in tokens[min(word, head) : max(word, head)]]):
        return False
    own = [place for place in sentence.tree.phrase(word) if tokens[place].tag != "PUNCT"] or [word]
    step, place = (-1, own[0] - 1) if word > head else (1, own[-1] + 1)
    while tokens[place].tag == "PUNCT" and tokens[place].form not in pauses:
        place += step
    return tokens[place].form in pauses


def inflected(sentence: AnalysedSentence, word: int) -> int:
    """The word that carries a predicate's tense: its first auxiliary or copula, or itself."""
    if sentence.tokens[word].role == "finite":
        return word
    return next(iter(sentence.tree.dependents(word, "aux", "cop")), word)


def is_finite(sentence: AnalysedSentence, word: int) -> bool:
    return sentence.tokens[inflected(sentence, word)].role == "finite"


def opener(sentence: AnalysedSentence, word: int) -> str:
    """The subordinator that opens a phrase, or else its coordinator."""
    if not (openers := sentence.tree.dependents(word, "mark", "cc")):
        return ""
    first = (sentence.tree.dependents(word, "mark") or openers)[0]
    leads = first < inflected(sentence, word)  # unlike the que of tem que sair
    return sentence.tokens[first].form if leads else ""


def _repeats_opener(sentence: AnalysedSentence, before: Words, word: int) -> bool:
    """Whether a clause opens as an earlier one does, and so continues it whatever its relation."""
    own = opener(sentence, word)
    return own in ("que", "se") and any(opener(sentence, one) == own for one in before)


def _is_parallel(sentence: AnalysedSentence, first: int, conjunct: int) -> bool:
    """Whether a conjunct carries on a phrase, and does not start a clause of the level above."""
    if not is_finite(sentence, conjunct):
        return opener(sentence, conjunct) != "mas"
    return is_finite(sentence, first) and not is_set_off(sentence, conjunct, first)
