"""Count how each common verb is used, for the cues of users' tasks.

    python training/count_verbs.py --sources DATA

This writes lexicon/portuguese/verb-habits.tsv. Models know its habits by name, so after changing
it, raise `Task.features_version`.
"""

import argparse
import gzip
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from lexmente.domain.analysed import Context
from lexmente.formats.shipped import data_path
from lexmente.portuguese.analysis import analyse
from lexmente.portuguese.morphology.rules import word_table
from lexmente.portuguese.roles import VERBS, skipping
from lexmente.portuguese.sentences import split_sentences

CORPORA = ("wikipedia", "news-br", "lener", "europarl", "essays", "parliament-pt", "machado")
PARAGRAPHS = 60_000  # at most, of each corpus
FEWEST_USES = 15
HABITS = ("reflexive", "passive", "object", "preposition")
REFLEXIVES = {"1Sing": "me", "2Sing": "te", "1Plur": "nos"}


def habits_of(context: Context) -> Iterator[str]:
    left, verb, right = context
    if verb.role == "participle":
        if left[skipping(left, ("adverb",))].lemma == "ser":
            yield "passive"
        return
    pronoun = REFLEXIVES.get(verb.person_number, "se")
    if any(word.role == "clitic" and word.form == pronoun for word in (left[0], right[0])):
        yield "reflexive"
    following = right[skipping(right, ("clitic", "adverb"))].role
    if following in ("determiner", "noun", "number", "that"):
        yield "object"
    elif following == "preposition":
        yield "preposition"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sources", type=Path, required=True, help="holds corpora/text")
    folder = parser.parse_args().sources / "corpora" / "text"
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name in CORPORA:
        with gzip.open(folder / f"{name}.txt.gz", "rt", encoding="utf-8") as lines:
            texts = [p[a:b] for p in islice(lines, PARAGRAPHS) for a, b in split_sentences(p)]
        for sentence in analyse(texts):
            for place, word in enumerate(sentence.tokens):
                if word.role in VERBS or word.role == "participle":
                    context = sentence.context(range(place, place + 1))
                    counts[word.lemma].update(("uses", *habits_of(context)))
    rows = [
        (verb, *(str(found[name]) for name in ("uses", *HABITS)))
        for verb, found in sorted(counts.items())
        if found["uses"] >= FEWEST_USES and verb in word_table("verbs")
    ]
    table = "".join("\t".join(row) + "\n" for row in [("lemma", "uses", *HABITS), *rows])
    data_path("lexicon", "portuguese", "verb-habits.tsv").write_text(table, encoding="utf-8")


if __name__ == "__main__":
    main()
