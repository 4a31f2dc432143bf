"""The tests that are written from each shipped example must be those that were read."""

import re
import runpy
from pathlib import Path

import pytest

from lexmente.workflows.entries.paraphrase.reasons import Reason

SCRIPT = runpy.run_path(Path(__file__).parents[3] / "training/read_tests.py")


@pytest.fixture(scope="module")
def written(shipped):
    return SCRIPT["write_all"](shipped)


def test_every_example_gives_the_sentences_that_were_read(written):
    changed = SCRIPT["changed"](written)
    advice = "read them with `python training/read_tests.py changed`, then `accept` them"
    assert not changed, f"{len(changed)} senses differ; {advice}:\n" + "\n".join(changed[:10])


def test_every_sentence_is_cleanly_written(written):
    untidy = re.compile(r"[\ue000-\uf8ff;{}]|\s[\s,.?!]|,[,.?!]|^[a-zà-ú,]|[^.?!]$")
    sentences = (
        sentence
        for one in written.values()
        for sentence in one.tests.values()
        if not isinstance(sentence, Reason)
    )
    assert list(filter(untidy.search, sentences)) == []


def test_a_change_a_new_sense_and_a_lost_one_are_each_reported(written, tmp_path):
    record, changed = tmp_path / "read.tsv", SCRIPT["changed"]
    first, second, third = list(written)[:3]
    SCRIPT["accept"](written, [first, second], record)
    assert changed({first: written[first], second: written[second]}, record) == []
    altered = written[first]._replace(tests=written[first].tests | {"habit": "Outra frase."})
    assert changed({first: altered, third: written[third]}, record) == [
        altered.line,
        written[third].line,
        f"{second} is no longer a sense",
    ]
