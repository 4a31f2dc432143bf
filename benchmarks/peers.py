"""The tools that lexmente's speed is compared with. Times are CPU seconds, without loading."""

import time
from collections.abc import Iterable

JIEBA_PROGRAM = """
import sys, rjieba
with open(sys.argv[1], encoding="utf-8") as lines, open(sys.argv[2], "w", encoding="utf-8") as out:
    out.writelines(" ".join(map("/".join, rjieba.tag(line.rstrip()))) + "\\n" for line in lines)
"""


def spacy_seconds(texts: Iterable[str], *, parse: bool = False) -> float:
    """What pt_core_news_md takes without entities, and with no parser unless `parse`."""
    import spacy

    pipeline = spacy.load("pt_core_news_md", exclude=["ner"] if parse else ["parser", "ner"])
    started = time.process_time()
    for _ in pipeline.pipe(texts, batch_size=256):
        pass
    return time.process_time() - started


def spacy_words_per_second(text: str, *, parse: bool = False) -> float:
    """spaCy's speed on a text of one paragraph a line; words are runs between white space."""
    lines = (line for line in text.splitlines() if line.strip())
    return len(text.split()) / spacy_seconds(lines, parse=parse)


def jieba_seconds(lines: Iterable[str]) -> float:
    """What jieba-rs takes to segment and tag, its loading not counted."""
    import rjieba

    rjieba.tag("")
    started = time.process_time()
    for line in lines:
        rjieba.tag(line)
    return time.process_time() - started
