"""A trigger's place in the tree: its verb group, negation, subject and complement."""

from dataclasses import dataclass

from lexmente.domain.analysed import AnalysedSentence, Token
from lexmente.domain.trees import ROOT
from lexmente.portuguese.roles import VERBS
from lexmente.tasks.modality.phrases import IN_VERB_GROUP, inflected, parts
from lexmente.tasks.modality.rearranging import with_speaker, with_trigger_as_head
from lexmente.tasks.modality.subjects import subject_of
from lexmente.tasks.modality.words import word_set


@dataclass(slots=True)
class Clause:
    """A trigger's clause. Each number is the place of a word in the sentence.

    The trigger is words `first` to `last`, and `word` heads them. `verb` carries its tense and
    person, and that verb's group `opens` with any adverbs and pronouns. `subject` and `complement`
    are the heads of those phrases.
    """

    sentence: AnalysedSentence
    first: int
    last: int
    word: int
    verb: int
    opens: int
    subject: int | None
    complement: int | None

    @classmethod
    def of(cls, sentence: AnalysedSentence, first: int, last: int, frame: str) -> "Clause":
        if frame == "adverb":
            word = sentence.tree.top(range(first, last + 1))
        else:
            word, sentence = first, with_trigger_as_head(sentence, first, last)
        opens = verb = _verb_of(sentence, word)
        while sentence.tokens[opens - 1].role in IN_VERB_GROUP:
            opens -= 1
        if frame == "attitude":
            sentence = with_speaker(sentence, word, opens)
        subject = subject_of(sentence, word, borrows=frame == "attitude")
        complement = _complement(sentence, word, last)
        return cls(sentence, first, last, word, verb, opens, subject, complement)

    def token(self, place: int | None) -> Token:
        """The word at a place, or the edge if there is none."""
        tokens = self.sentence.tokens
        return tokens[place] if place is not None and 0 <= place < len(tokens) else tokens[-1]

    @property
    def has_se(self) -> bool:
        """Whether se is in the trigger's verb group, or hangs on it by a hyphen."""
        tokens, starts, after = self.sentence.tokens, self.sentence.starts, self.first + 1
        stop = after + (after < len(starts) and starts[after] == starts[self.first])
        return any(word.form == "se" for word in tokens[self.opens : stop])

    @property
    def negated(self) -> bool:
        """Whether a negator, sem or a phrase such as ninguém comes before it in its clause.

        Negation passes through vai in não vai poder, but not through pode in não pode permitir.
        """
        sentence, tokens = self.sentence, self.sentence.tokens
        for place in reversed(range(max(self.opens - 1, 0), self.first)):
            token = tokens[place]
            if token.form in word_set("negator") or token.form in word_set("nobody"):
                return is_negative(sentence, place)
            if token.role in VERBS and token.lemma not in word_set("auxiliary"):
                return False
        heads = {self.word, self.verb}
        before = (one for head in heads for one in parts(sentence, head) if one < self.opens)
        return any(is_negative(sentence, one) for one in before)


def is_negative(sentence: AnalysedSentence, word: int) -> bool:
    """Whether a word denies the clause that it is in: não, ninguém, nenhum aluno, nem o guia."""
    tokens, tree = sentence.tokens, sentence.tree
    own = [word]
    if tree.relation(word) in ("nsubj", "obl"):
        own += (one for one in tree.dependents(word, "det", "cc", "advmod") if one < word)
    return any(
        tokens[place].form in word_set("nobody")
        or (
            tokens[place].form in word_set("negator")
            and tokens[place + 1].form not in word_set("partial")
        )
        for place in own
    )


def _verb_of(sentence: AnalysedSentence, word: int) -> int:
    """The first verb of a word's group: vai in vai poder, and há in há necessidade."""
    tokens, tree = sentence.tokens, sentence.tree
    while True:
        verb, head = min(inflected(sentence, word), word), tree.heads[word]
        if tokens[word].role == "infinitive" and tokens[verb].lemma == "ser":  # o plano é tentar
            return word
        if tokens[verb].role == "finite" or tree.relation(word) not in ("xcomp", "obj"):
            return verb
        close = all(one.role in (*IN_VERB_GROUP, "preposition") for one in tokens[head + 1 : verb])
        if not (ROOT < head < verb and close and tokens[head].lemma in word_set("auxiliary")):
            return verb
        word = head


def _complement(sentence: AnalysedSentence, word: int, last: int) -> int | None:
    """A clause that completes a word, or else its object, or a phrase that follows it closely."""
    after = [one for one in parts(sentence, word) if one > last]
    for relations in (("xcomp", "ccomp", "csubj"), ("obj",), ("obl", "nmod", "acl", "advcl")):
        for one in after:
            if sentence.tree.relation(one) in relations:
                return one
    return None
