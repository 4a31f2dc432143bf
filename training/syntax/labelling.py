"""Have the teacher tag and parse text, a file at a time, so that a stopped run can go on."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from lexmente.domain.words import Sentence, Word
from lexmente.formats.conllu import format_sentence
from lexmente.formats.files import open_output
from lexmente.portuguese.pipeline import load_pipeline
from training.syntax.corpora import (
    OTHER_TREEBANK,
    TEXTS,
    TWEETS,
    plain_feats,
    read_plain,
    read_treebank,
)
from training.syntax.teacher import Teacher

FILES = 42  # of plain text, each with the same mixture of genres
_LONGEST = 90  # words
# Where the tweets' tag is the first of a pair and the teacher's the second, they differ only in
# convention, and the teacher's is ours.
_CONVENTIONS = {
    ("ADP", "SCONJ"),
    ("ADJ", "VERB"),
    ("VERB", "ADJ"),
    ("VERB", "AUX"),
    ("AUX", "VERB"),
}


def label(teacher: Teacher, sources: Path, folder: Path, worker: int, workers: int) -> None:
    """Write one worker's share of the files that `folder` lacks."""
    texts = (text for name, share in TEXTS.items() for text in read_plain(sources / name, share))
    plain = list(dict.fromkeys(texts))
    random.Random(0).shuffle(plain)
    work = {
        "tweets": _tweets(teacher, sources),
        "other-treebank": teacher.analyse(read_treebank(sources / OTHER_TREEBANK)),
        **{f"text-{n:02}": teacher.analyse(_split(plain[n::FILES])) for n in range(FILES)},
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name in tqdm(list(work)[worker::workers], "Labelling"):
        if not (path := folder / f"{name}.conllu").exists():
            with open_output(path) as stream:
                stream.writelines(format_sentence(one, name) for one in work[name])


def _split(texts: list[str]) -> Iterator[Sentence]:
    """The shipped tagger divides the words, as only context says whether nos is one or two."""
    for text, words in zip(texts, load_pipeline().analyse(texts), strict=True):
        if 0 < len(words) <= _LONGEST:
            yield Sentence(text, words, ["_"] * len(words))


def _tweets(teacher: Teacher, sources: Path) -> Iterable[Sentence]:
    """The tweets with their own trees, and their own tags where those fit our conventions."""
    tweets = {one.text: one for one in read_treebank(sources / TWEETS)}
    for taught in teacher.analyse(tweets.values()):
        given = tweets[taught.text]
        yield replace(given, words=list(map(_reconciled, given.words, taught.words)))


def _reconciled(given: Word, taught: Word) -> Word:
    if given.upos == taught.upos or (given.upos, taught.upos) in _CONVENTIONS:
        return taught
    return given._replace(feats=plain_feats(given.feats))
