"""The teacher: a pretrained encoder, tuned on the treebank, that tags and parses plain text."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from lexmente.domain.grouping import batches
from lexmente.domain.memo import Memo
from lexmente.domain.trees import ROOT, Tree
from lexmente.domain.words import Sentence
from lexmente.portuguese.parser.decoding import best_heads
from lexmente.portuguese.tokens import PLAIN_MARKS
from training.syntax.biaffine import TreeScorer, own_heads, padded
from training.syntax.corpora import plain_feats
from training.syntax.optimising import Optimiser, adam, rate_share

ENCODER = "FacebookAI/xlm-roberta-base"
LAYERS, FROZEN = 9, 3  # the encoder's last three layers add little to syntax
PASSES = 7
_ENCODER_RATE, _RATE = 1.2e-4, 1.5e-3
_BATCH_SUBWORDS = 900
_MOST_SUBWORDS = 6  # of a word; more are an address or a code
_LEAST_USES = 4  # of a tag with a feature bundle; rarer ones are mostly slips


class Teacher(nn.Module):
    def __init__(self, treebank: Sequence[Sentence]) -> None:
        super().__init__()
        uses = Counter((w.upos, plain_feats(w.feats)) for one in treebank for w in one.words)
        self.readings = sorted(pair for pair in uses if uses[pair] >= _LEAST_USES)
        self.tags = sorted({tag for tag, _ in self.readings})
        self.relations = sorted({name for one in treebank for name in one.tree.relations})
        self._cutter = AutoTokenizer.from_pretrained(ENCODER)
        self._subwords = Memo(self._cut)
        self.encoder = AutoModel.from_pretrained(
            ENCODER,
            num_hidden_layers=LAYERS,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",
            add_pooling_layer=False,
        )
        self._frozen = nn.ModuleList(
            [self.encoder.embeddings, *self.encoder.encoder.layer[:FROZEN]]
        ).requires_grad_(False)
        self._frozen.to(torch.bfloat16)
        width = self.encoder.config.hidden_size
        self.tagger = nn.Linear(width, len(self.tags))
        self.reader = nn.Linear(width, len(self.readings))
        self.scorer = TreeScorer(width, 384, 256, len(self.relations))

    def tuned(self) -> dict[str, Tensor]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    def states(self, sentences: Sequence[Sentence]) -> tuple[Tensor, Tensor]:
        """Each word's vector, which is the mean of its subwords', and which places hold a word."""
        ids, owners = [], []
        for sentence in sentences:
            cut = [self._subwords[word.form] for word in sentence.words]
            ids.append([self._cutter.bos_token_id, *chain(*cut), self._cutter.eos_token_id])
            owners.append([0, *(n for n, own in enumerate(cut, start=1) for _ in own), 0])
        counts = torch.tensor([len(one.words) for one in sentences])
        places = torch.arange(int(counts.max()))
        shares = (padded(owners)[:, None] == places[:, None] + 1).float()
        shares /= shares.sum(dim=2, keepdim=True).clamp(min=1)
        seen = padded([[1] * len(row) for row in ids])
        hidden = self.encoder(padded(ids), attention_mask=seen).last_hidden_state
        return shares.to(hidden.dtype) @ hidden, places < counts[:, None]

    def _cut(self, form: str) -> list[int]:
        """A word's subwords, without the lone space that would come before punctuation."""
        parts = self._cutter.tokenize(PLAIN_MARKS.get(form, form))[:_MOST_SUBWORDS]
        kept = [part for part in parts if part != "▁"] or [self._cutter.unk_token]
        return self._cutter.convert_tokens_to_ids(kept)

    def _size(self, sentence: Sentence) -> int:
        return sum(len(self._subwords[word.form]) for word in sentence.words) + 2

    def loss(self, batch: Sequence[Sentence]) -> Tensor:
        states, present = self.states(batch)
        pairs = [(w.upos, plain_feats(w.feats)) for one in batch for w in one.words]
        tags = _numbers(self.tags, [tag for tag, _ in pairs])
        relations = padded([[*map(self.relations.index, one.tree.relations)] for one in batch])
        heads = padded([own_heads(one.tree) for one in batch])
        words = states[present]
        return (
            self.scorer.loss(states, heads, relations, present)
            + 0.5 * cross_entropy(self.tagger(words).float(), tags)
            + 0.5 * cross_entropy(self.reader(words).float(), _numbers(self.readings, pairs))
        )

    def learn(self, treebank: Sequence[Sentence], passes: int = PASSES) -> None:
        chance = random.Random(0)
        torch.manual_seed(0)
        plan = []
        for _ in range(passes):
            alike = sorted(treebank, key=lambda one: self._size(one) + 2 * chance.random())
            one_pass = list(batches(alike, self._size, _BATCH_SUBWORDS))
            plan += chance.sample(one_pass, len(one_pass))
        new = nn.ModuleList([self.tagger, self.reader, self.scorer])
        old = self.encoder.encoder.layer[FROZEN:]
        optimiser = Optimiser(
            [
                (old.parameters(), partial(adam, lr=_ENCODER_RATE)),
                (new.parameters(), partial(adam, lr=_RATE)),
            ]
        )
        self.train()
        self._frozen.eval()
        for step, batch in enumerate(tqdm(plan, "Tuning the teacher", mininterval=30)):
            self.loss(batch).backward()
            optimiser.step(rate_share(step, len(plan)))

    @torch.inference_mode()
    def analyse(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        """The sentences, shortest first, with the teacher's tags, features and trees."""
        self.eval().to(torch.bfloat16)
        tag_of = _numbers(self.tags, [tag for tag, _ in self.readings])
        alike = sorted(sentences, key=self._size)
        for batch in batches(alike, self._size, _BATCH_SUBWORDS):
            states, present = self.states(batch)
            agreed = self.tagger(states).argmax(dim=2, keepdim=True) == tag_of
            readings = self.reader(states).masked_fill(~agreed, -torch.inf).argmax(dim=2).tolist()
            heads = torch.from_numpy(best_heads(self.scorer.arcs(states, present).numpy()))
            relations = self.scorer.best_relations(states, heads, self.relations.index("root"))
            for sentence, numbers, its_heads, names in zip(
                batch, readings, heads.tolist(), relations.tolist(), strict=True
            ):
                count = len(sentence.words)
                words = [
                    word._replace(upos=self.readings[n][0], feats=self.readings[n][1])
                    for word, n in zip(sentence.words, numbers, strict=False)
                ]
                tree = Tree(
                    [ROOT if head == n else head for n, head in enumerate(its_heads[:count])],
                    [self.relations[n] for n in names[:count]],
                )
                yield Sentence(sentence.text, words, ["_"] * count, tree=tree)


def _numbers(known: Sequence[object], names: Sequence[object]) -> Tensor:
    """Each name's place among those known, or the number that a loss passes over."""
    places = {name: place for place, name in enumerate(known)}
    return torch.tensor([places.get(name, -100) for name in names])
