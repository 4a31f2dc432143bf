"""Find a predicate's subject in the tree: its own, or that of the clause that controls it."""

from itertools import takewhile

from lexmente.domain.analysed import AnalysedSentence, Token
from lexmente.domain.trees import ROOT
from lexmente.tasks.modality.phrases import (
    IN_VERB_GROUP,
    Words,
    inflected,
    is_finite,
    opener,
)
from lexmente.tasks.modality.words import word_set

_SHARING = ("xcomp", "conj")
_NOMINAL = ("noun", "name", "pronoun", "number")


def subject_of(sentence: AnalysedSentence, word: int, borrows: bool) -> int | None:
    """The head of a word's subject. An open complement or a conjunct shares the one above it.

    If it `borrows`, a subordinate clause takes a likely one from above: disse que quer sair.
    """
    tokens, tree = sentence.tokens, sentence.tree
    if _is_equated(sentence, word):
        return None
    # `ending` is the first finite verb on the way up. A clause that disagrees with it is skipped.
    # `link` is the last relation on the way that does not share a subject.
    ending, link, skips = None, "", False
    while True:
        verb = tokens[inflected(sentence, word)]
        if verb.role == "finite":
            ending = ending or verb
            skips = skips or verb.person_number != ending.person_number
        own = None if skips else _own_subject(sentence, word)
        if own is not None and _agrees(tokens[noun := antecedent(sentence, own)], ending):
            speaks = link == "ccomp" or "say" in tokens[word].classes
            if not link or speaks or (link == "advcl" and own < word) or is_animate(sentence, noun):
                return own
        relation, head, opens = tree.relation(word), tree.heads[word], opener(sentence, word)
        if head == ROOT or relation == "csubj" or opens in word_set("comparing"):
            return None
        if relation in ("acl", "amod") and verb.role != "infinitive" and not ending:
            return head if link in ("", "advcl") else None  # um juiz capaz de decidir
        if relation == "xcomp" and "say" not in tokens[head].classes:
            for one in tree.dependents(head, "obj"):  # obrigou o réu a tentar
                if head < one < word and not _is_clitic(sentence, one):
                    return one
        link = link if relation in _SHARING else relation
        comments = relation == "parataxis" and not tree.dependents(word, "xcomp", "ccomp")
        if (
            (link and not borrows)
            or (comments and verb.person == "3")
            or _is_cut_off(sentence, word)
        ):
            return None
        # In disse que chove e que quer sair, the wish is that of whoever said so.
        skips = borrows and (relation, opens, tree.relation(head)) == ("conj", "que", "ccomp")
        word = head


def verb_for_subject(sentence: AnalysedSentence, word: int) -> Words:
    """An unspoken subject shows in a verb's ending, so the paper marks that verb: vou tentar."""
    tree = sentence.tree
    while not is_finite(sentence, word):
        if tree.relation(word) not in _SHARING or _is_cut_off(sentence, word):
            return []
        word = tree.heads[word]
    return [] if _is_equated(sentence, word) else [inflected(sentence, word)]


def _is_equated(sentence: AnalysedSentence, word: int) -> bool:
    """Whether an infinitive follows ser, whose subject is not its own: o plano é tentar."""
    is_infinitive = sentence.tokens[word].role == "infinitive"
    return is_infinitive and bool(sentence.tree.dependents(word, "cop"))


def _is_cut_off(sentence: AnalysedSentence, word: int) -> bool:
    """Whether an infinitive has another subject than the verb above it: isso faz pensar."""
    tokens, tree = sentence.tokens, sentence.tree
    head = tokens[tree.heads[word]]
    is_open = tree.relation(word) == "xcomp" and tokens[word].role == "infinitive"
    return is_open and head.lemma in word_set("withholding") and head.role != "participle"


def antecedent(sentence: AnalysedSentence, word: int) -> int:
    """The noun that a relative pronoun stands for. Any other word stands for itself."""
    tokens, tree = sentence.tokens, sentence.tree
    clause = tree.heads[word]
    if tokens[word].form not in word_set("relative") or clause == ROOT:
        return word
    while tree.relation(clause) in _SHARING and tree.heads[clause] != ROOT:
        clause = tree.heads[clause]
    nearest = [one for one in _ending_before(sentence, word) if tokens[one].role in _NOMINAL]
    noun = tree.heads[clause]
    if tree.relation(clause) != "acl" or not ROOT < noun < word:
        return (*nearest, word)[0]
    if tree.relation(word) != "nsubj" or tokens[noun].role not in _NOMINAL:
        return noun
    number = tokens[inflected(sentence, clause)].number
    higher = [noun]  # a parser may pick a noun that is too low, or too high
    while tree.relation(higher[-1]) in ("nmod", "appos", "conj") and tree.heads[higher[-1]] != ROOT:
        higher.append(tree.heads[higher[-1]])
    for one in (*higher, *nearest) if number else ():
        if tree.relation(one) == "conj" and number == "Plur" and not is_finite(sentence, one):
            continue  # pais e alunos que querem falar
        agrees = tokens[one].number in (number, "") or tree.dependents(one, "conj")
        if agrees and one < word and tokens[one].role in _NOMINAL:
            return one
    return noun


def is_animate(sentence: AnalysedSentence, noun: int) -> bool:
    """Whether a word is known to stand for people, who can wish and believe."""
    token = sentence.tokens[noun]
    if token.role == "pronoun":
        return token.form not in word_set("thing_pronoun")
    return token.role == "name" or "person" in token.classes or "body" in token.classes


def _own_subject(sentence: AnalysedSentence, word: int) -> int | None:
    """A word's own subject. A clitic is none, and a noun is preferred to a relative pronoun."""
    tokens, tree = sentence.tokens, sentence.tree
    found = [one for one in tree.dependents(word, "nsubj") if not _is_clitic(sentence, one)]
    verb = inflected(sentence, word)
    if found := [one for one in found if _agrees(tokens[one], tokens[verb])] or found:
        return min(found, key=lambda one: tokens[one].form in word_set("relative"))
    for one in tree.dependents(word, "csubj", "advcl"):  # quem chegar pode entrar
        is_act = tree.relation(one) == "csubj" and tokens[one].role == "infinitive"
        if one < word and (is_act or tokens[tree.phrase(one)[0]].form == "quem"):
            return one
    if tree.relations[word] == "acl:relcl" and tokens[verb].person == "3":  # que read as a mark
        return next((w for w in tree.dependents(word, "mark") if tokens[w].form == "que"), None)
    return None


def _ending_before(sentence: AnalysedSentence, word: int) -> Words:
    """The heads of the phrases that end just before a word, from the smallest."""
    place = word - 1
    while sentence.tokens[place].role in (*IN_VERB_GROUP, "comma", "dash"):
        place -= 1
    heads = (place, *sentence.tree.ancestors(place))
    return [*takewhile(lambda one: ROOT < one < word, heads)]


def _is_clitic(sentence: AnalysedSentence, word: int) -> bool:
    """Whether a pronoun leans on a verb, unlike the o of o que."""
    return sentence.tokens[word].role == "clitic" and not sentence.tree.dependents(word, "acl")


def _agrees(subject: Token, verb: Token | None) -> bool:
    """Only a pronoun such as eu or todos is the subject of a verb in the first or second person."""
    if verb is None or verb.person not in ("1", "2"):
        return True
    return subject.tag == "PRON" and (subject.person == verb.person or subject.form == "todos")
