"""Turn treebanks and plain text into numbered training examples."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexmente.domain.memo import Memo
from lexmente.domain.words import Sentence, clean_form, format_feats, parse_feats, tokens_of
from lexmente.portuguese.closed_words import allowed_tags, closed_words
from lexmente.portuguese.tagger.features import feature_names
from lexmente.portuguese.tagger.fitting import FORBIDDEN, Examples
from lexmente.portuguese.tagger.model import feature_rows, numbered
from lexmente.portuguese.tagger.network import Floats, Ints
from lexmente.portuguese.tokens import Piece, Tokenizer

_IGNORED_FEATS = ("Abbr", "Degree", "ExtPos", "Foreign", "Typo")  # degree is the lemmatizer's
_CLOSED_EXAMPLES = 20
_LEAST_USES = 4  # of a feature bundle with a tag; rarer ones are mostly slips


class LabelledPiece(NamedTuple):
    """A piece's number and its labels, which are empty when unknown."""

    piece: int
    upos: str = ""
    feats: str = ""
    other: str = ""  # its tag under another treebank's conventions
    lemma: str = ""


Line = list[LabelledPiece]


def plain_feats(feats: str) -> str:
    """A feature string without what the tagger does not predict."""
    return format_feats({k: v for k, v in parse_feats(feats).items() if k not in _IGNORED_FEATS})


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

    def labelled(self, sentence: Sentence, *, ours: bool) -> Line:
        """The pieces of a treebank sentence. `ours` says that its tags follow our conventions."""
        line: Line = []
        for words in tokens_of(sentence.words):
            token = sentence.text[words[0].start : words[0].end]
            items = self.tokens[token]
            doubt = self.tokenizer.ambiguous.get(token.lower())
            if len(words) > len(items):
                pieces = self.tokenizer.given_pieces(token, [word.form for word in words])
                items = [LabelledPiece(self.numbers[piece]) for piece in pieces]
            elif len(words) < len(items) and not (doubt and doubt["upos"] == words[0].upos):
                words = []  # the treebank forgot to split it
            for (piece, *_), word in zip(items, words, strict=False):
                own = LabelledPiece(piece, word.upos, plain_feats(word.feats), lemma=word.lemma)
                line.append(own if ours else LabelledPiece(piece, other=word.upos))
            line += items[len(words) :]
        return line

    def recased(self, pieces: Ints, change: Callable[[str], str]) -> Ints:
        """The numbers that these pieces have once their letter case is changed."""
        old = map(self.pieces.__getitem__, pieces.tolist())
        return np.array([self.numbers[piece._replace(form=change(piece.form))] for piece in old])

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
    """The tags and feature bundles of a treebank, and which go together."""

    def __init__(self, lines: Iterable[Line]) -> None:
        uses = Counter((item.upos, item.feats) for line in lines for item in line if item.upos)
        self.pairs = sorted(pair for pair in uses if uses[pair] >= _LEAST_USES)
        self.upos = sorted({upos for upos, _ in self.pairs})
        self.feats = sorted({feats for _, feats in self.pairs})

    def penalty(self) -> Floats:
        penalty = np.full((len(self.upos), len(self.feats)), FORBIDDEN, np.float32)
        for upos, feats in self.pairs:
            penalty[self.upos.index(upos), self.feats.index(feats)] = 0
        return penalty

    def examples(self, lines: Sequence[Line]) -> Examples:
        tags = numbered(self.upos)
        bundles = {pair: self.feats.index(pair[1]) for pair in self.pairs}
        items = [item for line in lines for item in line]
        one_hot = np.eye(len(tags) + 1, len(tags), dtype=np.float32)  # the last row is zero
        return Examples(
            pieces=np.array([item.piece for item in items]),
            lengths=np.array([len(line) for line in lines]),
            upos=one_hot[[tags.get(item.upos, -1) for item in items]],
            feats=np.array([bundles.get((item.upos, item.feats), -1) for item in items]),
            other=np.array([tags.get(item.other, -1) for item in items]),
        )
