"""What each of the paper's methods sees of a candidate."""

from collections.abc import Callable
from functools import partial

from lexmente.tasks.base import Candidate
from lexmente.tasks.chinese.context import TextAround
from lexmente.tasks.chinese.rules import first_rule

Describe = Callable[[Candidate, TextAround], list[str]]

TEMPLATES = {"T1": ("word",), "T2": ("tag",), "T3": ("word", "tag", "both")}  # paper's Table 1
SCOPE = "method"  # sets these features apart from those that find the targets
BIAS = "+0 adverb"
VERDICT = "+0 rules say="


def window(template: str, size: int, candidate: Candidate, context: TextAround) -> list[str]:
    """Features of the `size` words on each side. Each opens with its distance from the adverb."""
    left, right = context.words(size)
    found = [BIAS]
    for distance, (word, tag) in (*enumerate(left, start=-size), *enumerate(right, start=1)):
        values = {"word": word, "tag": tag, "both": f"{word}/{tag}"}
        found += [f"{distance:+} {name}={values[name]}" for name in TEMPLATES[template]]
    return found


def _verdict(candidate: Candidate, context: TextAround) -> list[str]:
    label, rule = first_rule(candidate.labels, context)
    return [VERDICT + label, f"+0 rule={rule.text}"]


def _verdict_and_window(candidate: Candidate, context: TextAround) -> list[str]:
    return _verdict(candidate, context) + window("T3", 2, candidate, context)


DESCRIPTIONS: dict[str, Describe] = {
    "rules": _verdict,
    **dict.fromkeys(("crf", "maxent", "svm"), partial(window, "T1", 2)),
    "combined": _verdict_and_window,
}
