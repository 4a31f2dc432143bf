"""Bring a trigger's clause into one form, across treebanks' conventions and a parser's errors."""

from dataclasses import replace

from lexmente.domain.analysed import AnalysedSentence
from lexmente.domain.trees import ROOT, Tree
from lexmente.tasks.modality.phrases import IN_VERB_GROUP, is_finite
from lexmente.tasks.modality.words import word_set

_FUNCTION_WORDS = ("aux", "cop", "mark", "case", "cc", "discourse")


def with_trigger_as_head(sentence: AnalysedSentence, word: int, last: int) -> AnalysedSentence:
    """The sentence with a trigger at the head of its clause, and over the clause that it opens.

    Some treebanks make pode an auxiliary, and a parser may hang a complement on a higher verb.
    """
    tree = sentence.tree
    heads, relations, main = list(tree.heads), list(tree.relations), tree.heads[word]
    if tree.relation(word) in _FUNCTION_WORDS and main > word:
        heads[word], relations[word] = heads[main], relations[main]
        heads[main], relations[main] = word, "xcomp"
        for one in tree.dependents(main, "conj"):
            heads[one] = word if is_finite(sentence, one) else main
    elif (main := _clause_after(sentence, last)) == ROOT or main in tree.ancestors(word):
        return sentence
    elif word not in tree.ancestors(main):
        heads[main], relations[main] = word, "ccomp" if is_finite(sentence, main) else "xcomp"
    for one in tree.dependents(main):
        if one < word and tree.relation(one) != "obj":
            heads[one] = word
    changed = Tree(heads, relations)
    return sentence if changed == tree else replace(sentence, tree=changed)


def with_speaker(sentence: AnalysedSentence, word: int, opens: int) -> AnalysedSentence:
    """The sentence with a subject for a verb that comments on a clause: como exige a lei.

    The subject follows such a verb, and looks like its object.
    """
    tokens, tree = sentence.tokens, sentence.tree
    compares = opens > 1 and tokens[opens - 1].form in word_set("comparing")
    if not compares or tokens[word].person != "3" or tree.dependents(word, "nsubj"):
        return sentence
    relations = list(tree.relations)
    for one in tree.dependents(word, "obj"):
        if one > word and tokens[one].number in ("", tokens[word].number):
            relations[one] = "nsubj"
    return replace(sentence, tree=Tree(tree.heads, relations))


def _clause_after(sentence: AnalysedSentence, last: int) -> int:
    """The head of a clause that opens after a word, or else `ROOT`."""
    tokens, tree, start = sentence.tokens, sentence.tree, last + 1
    while tokens[start].role in IN_VERB_GROUP or tokens[start].form in word_set("link"):
        start += 1
    if tokens[start].role != "infinitive" and tokens[start].form not in word_set("opens_clause"):
        return ROOT
    leads = tree.relation(start) in (*_FUNCTION_WORDS, "nsubj", "obj") and tree.heads[start] > start
    return tree.heads[start] if leads else start
