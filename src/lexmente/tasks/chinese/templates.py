"""What each of the paper's methods sees of a candidate."""

from collections.abc import Callable
from functools import partial

from lexmente.tasks.base import Candidate
from lexmente.tasks.chinese.context import Context
from lexmente.tasks.chinese.rules import first_rule

Describe = Callable[[Candidate, Context], list[str]]

TEMPLATES = {"T1": ("word",), "T2": ("tag",), "T3": ("word", "tag", "both")}  # its Table 1
SCOPE = "method"  # sets these features apart from those that find the targets
BIAS = "+0 adverb"
VERDICT = "+0 rules say="


def window(template: str, size: int, candidate: Candidate, context: Context) -> list[str]:
    """Each feature opens with its distance from the adverb."""
    left, right = context.words(size)
    found = [BIAS]
    for distance, (word, tag) in (*enumerate(left, start=-size), *enumerate(right, start=1)):
        values = {"word": word, "tag": tag, "both": f"{word}/{tag}"}
        found += [f"{distance:+} {name}={values[name]}" for name in TEMPLATES[template]]
    return found


def distance_of(feature: str) -> tuple[int, str]:
    """A feature's distance from the adverb, and the rest of it."""
    distance, _, rest = feature.partition(" ")
    return int(distance), rest


def _verdict(candidate: Candidate, context: Context) -> list[str]:
    label, rule = first_rule(candidate.labels, context)
    return [VERDICT + label, f"+0 rule={rule.text}"]


def _verdict_and_window(candidate: Candidate, context: Context) -> list[str]:
    return _verdict(candidate, context) + window("T3", 2, candidate, context)


DESCRIPTIONS: dict[str, Describe] = {
    "rules": _verdict,
    "crf": partial(window, "T1", 2),
    "maxent": partial(window, "T1", 2),
    "svm": partial(window, "T1", 2),
    "combined": _verdict_and_window,
}
