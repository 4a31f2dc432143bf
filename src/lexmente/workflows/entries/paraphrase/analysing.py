"""Find the adverb's phrase and clause in many sentences, which are parsed together."""

from collections.abc import Sequence
from typing import NamedTuple

from lexmente.portuguese.pipeline import load_pipeline
from lexmente.workflows.entries.paraphrase.adverbial import Adverbial, take_adverbial
from lexmente.workflows.entries.paraphrase.building import build_clause
from lexmente.workflows.entries.paraphrase.clause import Clause
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.versions import versions


class Use(NamedTuple):
    """A sentence, the span in it of an adverb or a series of them, and their likely class."""

    sentence: str
    start: int
    end: int
    series: Adverbial
    label: str | None


def analyse_uses(uses: Sequence[Use]) -> list[tuple[Adverbial, Clause | Reason]]:
    """Each adverb's phrase and its clause, or else the reason why the first version gave none."""
    found: dict[int, tuple[Adverbial, Clause | Reason]] = {}
    waiting = {
        number: versions(use.sentence, use.start, use.end, use.label)
        for number, use in enumerate(uses)
    }
    while tried := {number: one for number, rest in waiting.items() if (one := next(rest, None))}:
        parsed = load_pipeline().parse([version.shown for version in tried.values()])
        for (number, version), (words, tree) in zip(tried.items(), parsed, strict=True):
            parse, use = version.parse(words, tree), uses[number]
            try:
                adverbial, position = take_adverbial(
                    parse, len(version.before), use.series, use.label
                )
                found[number] = adverbial, build_clause(parse, position)
                del waiting[number]
            except DeclinedError as declined:
                found.setdefault(number, (use.series, declined.reason))
    return [found[number] for number in range(len(uses))]
