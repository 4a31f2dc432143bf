"""Find a predicate's subject in the tree: its own, or that of the clause that controls it."""

from collections.abc import Callable

from lexmente.domain.analysed import AnalysedSentence, Token
from lexmente.domain.trees import ROOT
from lexmente.tasks.modality.phrases import IN_VERB_GROUP, ancestors, inflected, is_finite, opener
from lexmente.tasks.modality.words import word_set

_SHARING = ("xcomp", "conj")
_NOMINAL = ("noun", "name", "pronoun", "number")


def subject_of(sentence: AnalysedSentence, word: int, borrows: bool) -> int | None:
    """The head of a word's subject. An open complement or a conjunct shares the one above it.

    If it `borrows`, a subordinate clause takes a likely person from above: disse que quer sair.
    """
    tokens, tree = sentence.tokens, sentence.tree
    if tokens[word].role == "infinitive" and tree.dependents(word, "cop"):  # o plano é tentar
        return None
    # `ending` is the first finite verb on the way up. A clause that disagrees with it is skipped.
    ending, relation, shares, skips = None, "", True, False
    while True:
        verb = tokens[inflected(sentence, word)]
        if verb.role == "finite":
            ending = ending or verb
            skips = skips or verb.person_number != ending.person_number
        own = None if skips else _own_subject(sentence, word)
        if own is not None and _agrees(tokens[noun := antecedent(sentence, own)], ending):
            speaks = relation == "ccomp" or "say" in tokens[word].classes
            acts = relation == "advcl" and tokens[word].tag == "VERB" and own < word
            may_be_person = speaks or (acts and not tokens[noun].classes)
            if shares or may_be_person or is_animate(sentence, noun):
                return own
        relation, head, opens = tree.relation(word), tree.heads[word], opener(sentence, word)
        if head == ROOT or relation == "csubj" or opens in word_set("comparing"):
            return None
        if relation in ("acl", "amod") and verb.role not in ("finite", "infinitive"):
            return head  # um juiz capaz de decidir
        if relation == "xcomp":
            for one in tree.dependents(head, "obj"):  # obrigou o réu a tentar
                if one < word and not is_clitic(sentence, one):
                    return one
        shares = shares and relation in _SHARING
        if not (shares or borrows) or (relation == "parataxis" and verb.person == "3"):
            return None
        # In disse que chove e que quer sair, the wish is that of whoever said so.
        skips = borrows and (relation, opens, tree.relation(head)) == ("conj", "que", "ccomp")
        word = head


def antecedent(sentence: AnalysedSentence, word: int) -> int:
    """The noun that a relative pronoun stands for. Any other word stands for itself."""
    tokens, tree = sentence.tokens, sentence.tree
    clause = tree.heads[word]
    if tokens[word].form not in word_set("relative") or clause == ROOT:
        return word
    while tree.relation(clause) in _SHARING and tree.heads[clause] != ROOT:
        clause = tree.heads[clause]
    noun = tree.heads[clause]
    if tree.relation(clause) != "acl" or not ROOT < noun < word:
        return _ending_before(sentence, word, lambda one: tokens[one].role in _NOMINAL, word)
    number = tokens[inflected(sentence, clause)].number if tree.relation(word) == "nsubj" else ""
    for one in (noun, *ancestors(sentence, noun)):  # a parser may pick a noun that is too low
        if one > word or not number or tokens[one].role not in _NOMINAL:
            break
        if tree.relation(one) == "conj" and number == "Plur" and not is_finite(sentence, one):
            continue  # pais e alunos que querem falar
        if tokens[one].number in (number, "") or tree.dependents(one, "conj"):
            return one
        if tree.relation(one) not in ("nmod", "appos"):
            break
    return noun


def is_animate(sentence: AnalysedSentence, noun: int) -> bool:
    """Whether a word is known to stand for people, who can wish and believe."""
    token = sentence.tokens[noun]
    if token.role == "pronoun":
        return token.lemma not in word_set("thing_pronoun")
    return token.role == "name" or "person" in token.classes or "body" in token.classes


def _own_subject(sentence: AnalysedSentence, word: int) -> int | None:
    """A word's own subject. A clitic is none, and a noun is preferred to a relative pronoun."""
    tokens, tree = sentence.tokens, sentence.tree
    found = [one for one in tree.dependents(word, "nsubj") if not is_clitic(sentence, one)]
    if found:
        return min(found, key=lambda one: tokens[one].form in word_set("relative"))
    for one in tree.dependents(word, "csubj", "advcl"):  # quem chegar pode entrar
        is_act = tree.relation(one) == "csubj" and tokens[one].role == "infinitive"
        if one < word and (is_act or tokens[tree.phrase(one)[0]].form == "quem"):
            return one
    if not is_finite(sentence, word):
        return None
    # A parser may give another verb the subject that ends just before this one.
    verb = min(word, inflected(sentence, word))
    stray = _ending_before(
        sentence, verb, lambda one: tree.relation(one) == "nsubj" or tokens[one].form == "eu", ROOT
    )
    return None if stray == ROOT or is_clitic(sentence, stray) else stray


def _ending_before(
    sentence: AnalysedSentence, word: int, suits: Callable[[int], bool], default: int
) -> int:
    """The head of the smallest phrase that ends just before a word, and `suits`."""
    place = word - 1
    while sentence.tokens[place].role in (*IN_VERB_GROUP, "comma", "dash"):
        place -= 1
    while ROOT < place < word:
        if suits(place):
            return place
        place = sentence.tree.heads[place]
    return default


def is_clitic(sentence: AnalysedSentence, word: int) -> bool:
    """Whether a pronoun leans on a verb, unlike the o of o que."""
    return sentence.tokens[word].role == "clitic" and not sentence.tree.dependents(word, "acl")


def _agrees(subject: Token, verb: Token | None) -> bool:
    """Only a pronoun such as eu or todos is the subject of a verb in the first or second person."""
    if verb is None or verb.person not in ("1", "2"):
        return True
    return subject.tag == "PRON" and (subject.person == verb.person or subject.form == "todos")
