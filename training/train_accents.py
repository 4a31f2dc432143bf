"""Remake the tables that restore accents, from edited text and our own written sentences.

python training/train_accents.py --sources ../shared
"""

import math
import random
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import cache
from itertools import groupby, islice
from pathlib import Path

import click
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from lexmente.formats.files import open_text
from lexmente.formats.rows import write_rows
from lexmente.formats.shipped import read_tsv
from lexmente.portuguese.accents import ENDING_SIZES, NOUN_OR_VERB, TOKEN, cues
from lexmente.portuguese.morphology import analyse_verb
from lexmente.portuguese.spelling import fold

LEXICON = Path(__file__).parent.parent / "lexicon"
CORPORA = ("europarl", "machado", "news-br", "parliament-pt", "senate-br", "speeches-br")
MOST_CHARACTERS = 11_000_000  # of each corpus
MOST_EXAMPLES = 120_000  # of each doubtful word
EXAMPLE_REPEATS = 6  # a rare phrase such as à socapa may be in its entry's example alone
PHRASE_REPEATS = 3  # so that the penalty on weights spares the phrases that we look for
LEAST_COUNT = 2
RARE = 0.01  # of a word's uses; a spelling below this is taken for a slip
MOST_OF_A_WORD = 150  # examples of one noun or verb, so that none stands for its class
SHORT_WORD = 4  # letters; such a word is common enough for a model of its own
SMOOTHING = 0.5

Example = tuple[list[str], bool]  # a word's cues, and whether it has its accent
folded = cache(fold)


def lines(sources: Path) -> Iterator[str]:
    for name in CORPORA:
        for path in sorted(sources.glob(f"corpora/text/{name}*"))[:1]:
            with open_text(path) as stream:
                yield from stream.read(MOST_CHARACTERS).splitlines()
    for task in ("adverbs", "modality"):
        for path in sorted((LEXICON / task / "written").glob("*.tsv")):
            yield from (re.sub(r"[\[\]]", "", row["text"]) for row in read_tsv(path))
    for sense in read_tsv(LEXICON / "adverbs" / "senses.tsv"):
        yield sense["example"]
        if "_" in sense["entry_id"]:  # also bare, so that its own words get the weight
            yield from [sense["example"], sense["entry_id"].replace("_", " ")] * EXAMPLE_REPEATS


def listed_words(sources: Path) -> set[str]:
    words: set[str] = set()
    for kind in ("nouns", "adjectives"):
        with open_text(sources / "reference" / f"morphobr-{kind}.tsv.gz") as stream:
            words.update(line.partition("\t")[0] for line in stream)
    return words


def phrase_openings() -> set[tuple[str, ...]]:
    """The first two words of each multiword adverb that opens with à or às, folded."""
    lemmas = (row["lemma"] for row in read_tsv(LEXICON / "adverbs" / "entries.tsv"))
    return {tuple(fold(lemma).split()[:2]) for lemma in lemmas if lemma.startswith(("à ", "às "))}


def is_verb_form(word: str) -> bool:
    return "-" not in word and any(reading.known for reading in analyse_verb(word))


def is_present_tense(word: str) -> bool:
    readings = analyse_verb(word) if word.isalpha() else ()
    return any(one.known and "Tense=Pres" in one.feats and "Sing" in one.feats for one in readings)


def uses(texts: Iterable[str], words: Container[str]) -> Iterator[tuple[str, list[str], int]]:
    """Each token that folds to one of `words`, with its line's folded tokens and its place."""
    for text in texts:
        tokens = TOKEN.findall(text)
        plains = list(map(folded, tokens))
        yield from ((tokens[at], plains, at) for at, plain in enumerate(plains) if plain in words)


def cues_at(plains: list[str], place: int) -> list[str]:
    return cues(plains[max(place - 2, 0) : place], plains[place + 1 : place + 4])


def examples_of(
    texts: Iterable[str], words: Container[str], counts: Counter[str]
) -> dict[str, list[Example]]:
    examples, chance, openings = defaultdict(list), random.Random(0), phrase_openings()
    for token, plains, place in uses(texts, words):
        plain, in_phrase = plains[place], tuple(plains[place : place + 2]) in openings
        if in_phrase or chance.random() * counts[plain] < MOST_EXAMPLES:
            repeats = PHRASE_REPEATS if in_phrase else 1
            examples[plain] += [(cues_at(plains, place), token != plain)] * repeats
    return examples


def nouns_and_verbs(texts: Iterable[str], counts: Counter[str], listed: set[str]) -> list[Example]:
    """As many uses of words that are only nouns or adjectives as of words that are only verbs."""
    words = (word for word, count in counts.items() if count > 5 and len(word) > SHORT_WORD)
    is_noun = {word: word in listed for word in words if (word in listed) != is_present_tense(word)}
    chance = random.Random(0)
    examples: dict[bool, list[Example]] = {True: [], False: []}
    for token, plains, place in uses(texts, set(map(folded, is_noun))):
        noun = is_noun.get(token)
        if noun is not None and chance.random() * counts[token] < MOST_OF_A_WORD:
            examples[noun].append((cues_at(plains, place), noun))
    return examples[False] + chance.sample(examples[True], len(examples[False]))


def commonest_accents(counts: Counter[str]) -> dict[str, str]:
    """Each folded word's commonest spelling with accents, if that is more than a slip."""
    found: dict[str, str] = {}
    for word, count in counts.most_common():
        plain = folded(word)
        usual = count >= LEAST_COUNT and count > RARE * counts[plain]
        if usual and word != plain and plain.isascii() and (len(plain) > 1 or word in "àé"):
            found.setdefault(plain, word)
    return {plain: word for plain, word in found.items() if "ü" not in word}


def accented_endings(counts: Counter[str]) -> dict[str, str]:
    """The shortest endings that have the same accents in nearly all words."""
    found: dict[str, str] = {}
    for size in sorted(ENDING_SIZES):
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for word, count in counts.items():
            if len(word) > size and (count >= LEAST_COUNT or word == folded(word)):
                spellings[folded(word)[-size:]][word[-size:]] += 1
        for plain, seen in spellings.items():
            ending, words = seen.most_common(1)[0]
            known = any(found.get(plain[-n:]) == ending[-n:] for n in range(size))
            adds = not known or ending[0] != plain[0]
            if ending != plain and adds and words >= 20 and words > 0.93 * seen.total():
                found[plain] = ending
    return found


def fitted(examples: list[Example]) -> dict[str, float]:
    """The weight of each cue; with few examples of either spelling, only how common each is."""
    accented = sum(answer for _, answer in examples)
    plain = len(examples) - accented
    if min(accented, plain) < 8:
        return {"always": math.log((accented + SMOOTHING) / (plain + SMOOTHING))}
    vectorizer = CountVectorizer(analyzer=list, min_df=3)
    table = vectorizer.fit_transform([cues for cues, _ in examples])
    learner = LogisticRegression(
        l1_ratio=1, solver="liblinear", fit_intercept=False, tol=0.0003, random_state=0
    ).fit(table, [answer for _, answer in examples])
    weights = zip(vectorizer.get_feature_names_out(), learner.coef_[0], strict=True)
    return {cue: weight for cue, weight in weights if abs(weight) >= 0.15}


def form_rows(table: str, forms: Iterable[str]) -> Iterator[dict[str, str]]:
    """Many forms a row, which loads several times as fast as one."""
    for _, group in groupby(sorted(forms, key=folded), key=lambda form: folded(form)[:2]):
        while some := list(islice(group, 500)):
            yield {"table": table, "forms": " ".join(some)}


@click.command(help=__doc__)
@click.option("--sources", required=True, type=click.Path(exists=True, path_type=Path))
def main(sources: Path) -> None:
    counts: Counter[str] = Counter()
    texts = []
    for line in lines(sources):
        line = unicodedata.normalize("NFC", line)
        counts.update(TOKEN.findall(line))
        texts.append(line.lower())
    counts = Counter({word: count for word, count in counts.items() if word.islower()})  # no names
    accented, listed = commonest_accents(counts), listed_words(sources)
    doubtful = {
        plain: word
        for plain, word in accented.items()
        if counts[plain] > max(RARE * counts[word], 1) or plain in listed or is_verb_form(plain)
    }
    homographs = {
        plain
        for plain, word in doubtful.items()
        if word in listed and is_present_tense(plain) and len(plain) > SHORT_WORD
    }
    own = examples_of(texts, doubtful.keys() - homographs, counts)
    weights = {word: fitted(examples) for word, examples in own.items()}
    weights[NOUN_OR_VERB] = fitted(nouns_and_verbs(texts, counts, listed))
    for plain in homographs:  # a commoner noun gets no head start, or edited text would lose verbs
        odds = (counts[doubtful[plain]] + SMOOTHING) / (counts[plain] + SMOOTHING)
        weights[plain] = {NOUN_OR_VERB: min(math.log(odds), 0.0)}
    folder = LEXICON / "portuguese" / "respelling"
    tables = {
        "doubtful": doubtful.values(),
        "endings": accented_endings(counts).values(),
        "sure": [word for plain, word in accented.items() if plain not in doubtful],
    }
    rows = (row for table, forms in tables.items() for row in form_rows(table, forms))
    write_rows(rows, output=folder / "accents.tsv")
    rows = (
        {"word": word, "weights": " ".join(f"{cue} {weight:.1f}" for cue, weight in some.items())}
        for word, some in sorted(weights.items())
    )
    write_rows(rows, output=folder / "accent-weights.tsv")


if __name__ == "__main__":
    main()
