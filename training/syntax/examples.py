"""Turn treebanks and plain text into numbered training examples."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from lexmente.domain.memo import Memo
from lexmente.domain.words import Sentence, clean_form, tokens_of
from lexmente.portuguese.closed_words import allowed_tags, closed_words
from lexmente.portuguese.tagger.features import feature_names
from lexmente.portuguese.tagger.model import feature_rows, numbered
from lexmente.portuguese.tagger.network import Ints
from lexmente.portuguese.tokens import Piece, Tokenizer
from training.syntax.biaffine import own_heads
from training.syntax.corpora import plain_feats

UNKNOWN = -100
"""The number of a missing label, which PyTorch's losses pass over."""

_CLOSED_EXAMPLES = 40
_LEAST_USES = 4  # of a feature bundle with a tag; rarer ones are mostly slips
_plain_feats = cache(plain_feats)


class LabelledPiece(NamedTuple):
    """A piece's number and its labels. The second piece of a word such as pelo 'hair' has none.

    `head` counts the sentence's words, not its pieces, and a root is its own head.
    """

    piece: int
    upos: str = ""
    feats: str = ""
    lemma: str = ""
    head: int = UNKNOWN
    relation: str = ""


Line = list[LabelledPiece]


@dataclass(frozen=True)
class Examples:
    """Sentences end to end: the number of pieces in each, and each piece with its labels."""

    lengths: Ints
    pieces: Ints
    upos: Ints
    feats: Ints
    heads: Ints
    relations: Ints

    @cached_property
    def starts(self) -> Ints:
        return self.lengths.cumsum() - self.lengths

    def places(self, sentences: Ints) -> Ints:
        """The places of these sentences' pieces."""
        lengths = self.lengths[sentences]
        places = (self.starts[sentences] - lengths.cumsum() + lengths).repeat(lengths)
        return places + np.arange(len(places))

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        names = [field.name for field in fields(cls)]
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))


class PieceTable:
    """Numbers each distinct piece of the training text."""

    def __init__(self) -> None:
        self.tokenizer = Tokenizer()
        self.pieces: list[Piece] = []
        self.numbers = Memo(self._add)
        self.tokens = Memo(self._split)

    def _add(self, piece: Piece) -> int:
        self.pieces.append(piece)
        return len(self.pieces) - 1

    def _split(self, token: str) -> Line:
        """A token's pieces, each with the tag that it has in any context, if there is one."""
        line = []
        for piece in self.tokenizer.pieces(clean_form(token)):
            allowed = allowed_tags(piece)
            line.append(LabelledPiece(self.numbers[piece], allowed[0] if len(allowed) == 1 else ""))
        return line

    def unlabelled(self, sentence: str) -> Line:
        return [item for token in self.tokenizer.cut(sentence)[1::2] for item in self.tokens[token]]

    def labelled(self, sentence: Sentence) -> Line:
        """The pieces of a parsed sentence."""
        line: Line = []
        links = zip(own_heads(sentence.tree), sentence.tree.relations, strict=True)
        for words in tokens_of(sentence.words):
            token = sentence.text[words[0].start : words[0].end]
            items = self.tokens[token]
            if len(words) > len(items):
                pieces = self.tokenizer.given_pieces(token, [word.form for word in words])
                items = [LabelledPiece(self.numbers[piece]) for piece in pieces]
            doubt = self.tokenizer.ambiguous.get(token.lower(), {})
            left_unsplit = len(words) < len(items) and doubt.get("upos") != words[0].upos
            for item, word in zip(items, words, strict=False):
                own = word.upos, _plain_feats(word.feats), word.lemma
                labels = ("", "", "") if left_unsplit else own
                line.append(LabelledPiece(item.piece, *labels, *next(links)))
            line += items[len(words) :]
        return line

    def substituted(self, sentences: Sequence[str], chance: random.Random) -> Iterator[Line]:
        """Examples of what treebanks lack: words of dialogue, and the ambiguous strings.

        Such a string is put in a real sentence in place of a plain word that is used alike:
        "não posso dormir" teaches that consigo is a verb in "não consigo dormir".
        """
        rows = self.tokenizer.ambiguous.values()
        models = {
            w for row in rows for w in f"{row['like_word']} {row['like_contraction']}".split()
        }
        models.update(closed_words())
        uses = defaultdict(list)
        for sentence in sentences:
            for word in models.intersection(sentence.lower().replace(",", " ").split()):
                uses[word].append(sentence)
        for word, row in closed_words().items():
            for sentence in chance.sample(uses[word], min(len(uses[word]), _CLOSED_EXAMPLES)):
                yield self._substitute(sentence, word, word, row["upos"].split()[0], row["feats"])
        for row in rows:
            for column, labels in (
                ("like_word", (row["upos"], row["feats"])),
                ("like_contraction", ("ADP", "_")),
            ):
                words = row[column].split()
                for word in words:
                    count = min(len(uses[word]), int(row["examples"]) // len(words))
                    for sentence in chance.sample(uses[word], count):
                        yield self._substitute(sentence, word, row["form"], *labels)

    def _substitute(self, sentence: str, old: str, new: str, upos: str, feats: str) -> Line:
        line: Line = []
        for token in self.tokenizer.cut(sentence)[1::2]:
            if token.lower() == old:
                first, *rest = self.tokens[new.capitalize() if token[0].isupper() else new]
                line += [LabelledPiece(first.piece, upos, feats), *rest]
            else:
                line += self.tokens[token]
        return line

    def features(self, counts: Ints, most: int) -> tuple[dict[str, int], Ints]:
        """Number the commonest features from 1, and give each piece's row of those numbers."""
        named = [feature_names(piece) for piece in self.pieces]
        uses: Counter[str] = Counter()
        for names, count in zip(named, counts.tolist(), strict=True):
            if count:
                for name in names:
                    uses[name] += count if name[0] in "W45" else 3 * count  # these say less
        kept = ["", *sorted(name for name, count in uses.most_common(most) if count >= 6)]
        numbers = numbered(kept)
        return numbers, feature_rows(named, numbers)


class Labels:
    """The tags, feature bundles and relations of a treebank, and which tags take which bundles."""

    def __init__(self, lines: Sequence[Line]) -> None:
        uses = Counter((item.upos, item.feats) for line in lines for item in line if item.upos)
        self.pairs = sorted(pair for pair in uses if uses[pair] >= _LEAST_USES)
        self.upos = sorted({upos for upos, _ in self.pairs})
        self.feats = sorted({feats for _, feats in self.pairs})
        self.relations = sorted({item.relation for line in lines for item in line} - {""})

    def examples(self, lines: Iterable[Line]) -> Examples:
        """The lines as numbers. A relation's subtype is dropped if the treebank lacks it."""
        tags, relations = numbered(self.upos), numbered(self.relations)
        bundles = {pair: self.feats.index(pair[1]) for pair in self.pairs}
        relation_of = Memo(lambda r: relations.get(r, relations.get(r.partition(":")[0], UNKNOWN)))
        lengths, numbers = [], []
        for line in lines:
            lengths.append(len(line))
            for piece, upos, feats, _, head, relation in line:
                reading = tags.get(upos, UNKNOWN), bundles.get((upos, feats), UNKNOWN)
                numbers += piece, *reading, head, relation_of[relation]
        return Examples(np.array(lengths, np.intp), *np.array(numbers, np.intp).reshape(-1, 5).T)
