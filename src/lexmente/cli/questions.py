"""Ask the questions that settle a sentence's class, or print their plan, and say what follows."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from typing import Any

import click

from lexmente.cli.options import Output
from lexmente.cli.wrapping import listed, say
from lexmente.domain.errors import InputError
from lexmente.domain.grouping import grouped
from lexmente.domain.instances import NONE
from lexmente.workflows.entries.deciding import Decision, Inquiry, Outcome, Question

_REPLIES = {"y": "yes", "n": "no", "?": "unsure", "u": "unsure", "not sure": "unsure"}
_REPLIES |= {answer: answer for answer in _REPLIES.values()}


def decide(inquiry: Inquiry, options: Iterable[str], output: Output, *, ask: bool) -> Decision:
    """Start from the answers in `options`, ask for more if we may, and show the result."""
    answers = inquiry.checked(map(_test_and_answer, options))
    decision = inquiry.decision(answers)
    is_asking = ask and _has_terminal() and bool(decision.plan)
    if is_asking or output.is_screen:
        say(f"{decision.word} in «{decision.sentence}»", bold=True, err=is_asking)
    if is_asking:
        say(f"It may be {listed(decision.labels, 'or')}.", err=True)
    while is_asking and decision.plan:
        question = decision.plan[0]
        _show_question(question, len(answers) + 1, err=True)
        answers[question.test] = _reply()
        decision = inquiry.decision(answers)
    if output.is_screen:
        _show(inquiry, decision)
    else:
        output.write([asdict(decision) if output.is_nested else _flat(decision)])
    return decision


def _has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _test_and_answer(option: str) -> tuple[str, str]:
    test, equals, answer = option.partition("=")
    if not equals:
        raise InputError(f"--answer {option!r} is not TEST=ANSWER; write it like cleft=no")
    return test, _REPLIES.get(answer.strip().lower(), answer)


def _reply() -> str:
    while True:
        typed = click.prompt("   yes, no or not sure (y/n/?)", err=True).strip().lower()
        if typed in _REPLIES:
            return _REPLIES[typed]


def _show_question(question: Question, number: int, *, err: bool = False) -> None:
    say(err=err)
    say(f"{number}. {question.test}", err=err)
    if question.sentence:
        say(question.sentence, indent=3, bold=True, err=err)
    else:
        say("This one is on the meaning, as no sound test is left to decide it.", indent=3, err=err)
    say(question.text, indent=3, err=err)


def _show(inquiry: Inquiry, decision: Decision) -> None:
    if decision.reasons:
        say()
        say("Your answers:")
    for reason in decision.reasons:
        effect = (
            f"rules out {listed(reason.rules_out)}" if reason.rules_out else "rules out no class"
        )
        say(f"{reason.test}={reason.answer} {effect}", indent=2)
        if reason.sentence:
            say(reason.sentence, indent=4)
    say()
    if decision.plan:
        _show_plan(decision)
    else:
        verdict, *details = _conclusion(inquiry, decision)
        say(verdict, bold=True)
        for text in (*details, _models_view(decision)):
            say(text)
    for why, tests in grouped((why, test) for test, why in decision.declined.items()).items():
        say(f"Skipped {listed(tests)}. {why}")
    if not inquiry.has_all_classes:
        say("Only the entry's own classes were considered; --all-classes opens all twelve.")


def _show_plan(decision: Decision) -> None:
    say(f"It may be {listed(decision.labels, 'or')}. Start at question 1.")
    for question in decision.plan:
        _show_question(question, question.number)
        say(f"yes -> {_leads_to(question.if_yes)}", indent=5)
        say(f"no  -> {_leads_to(question.if_no)}", indent=5)
    say()
    say(
        f"Answer with --ask in a terminal, or with options: --answer {decision.plan[0].test}=yes "
        "(or no, or unsure for another question)."
    )


def _leads_to(outcome: Outcome) -> str:
    labels = listed(outcome.labels, "or")
    if outcome.question:
        return f"question {outcome.question} ({labels})"
    return f"{labels}, unsettled" if outcome.labels[1:] else labels


def _conclusion(inquiry: Inquiry, decision: Decision) -> Iterator[str]:
    labels: Mapping[str, Any] = inquiry.labels
    if decision.label:
        yield f"Class: {decision.label}, {labels[decision.label]['name']}"
        if not decision.reasons:
            yield "The entry has no other class, so there was nothing to ask."
        if not decision.senses:
            yield f"The lexicon has no sense of {decision.word} in this class."
        if decision.senses[1:]:
            yield "Several senses have this class; go by their glosses."
        for sense in decision.senses:
            meaning = " ".join(filter(None, (sense.gloss, sense.english and f"'{sense.english}'")))
            yield f"Sense {sense.id}" + f": {meaning}" * bool(meaning)
    elif decision.labels:
        yield f"Unsettled: it may be {listed(decision.labels, 'or')}, and no question is left."
        for label in decision.labels:
            yield f"{label}, {labels[label]['name']}: {labels[label]['definition']}"
    else:
        whose = "class" if inquiry.has_all_classes else f"sense of {decision.word}"
        yield f"Contradictory: no {whose} fits all your answers."
        for label, tests in decision.conflicts.items():
            yield f"{label} would fit, but for your answer to {listed(tests)}."
        if decision.other_labels:
            others = listed(decision.other_labels, "or")
            yield f"They do fit {others}, in a sense that the entry lacks."


def _models_view(decision: Decision) -> str:
    if decision.model_label in (None, NONE):
        return "The model does not take these words for an adverb here."
    reading = f"{decision.model_label} ({decision.model_confidence:.0%})"
    if decision.model_agrees is None:
        return f"The model says {reading}."
    return f"The model {'agrees' if decision.model_agrees else 'disagrees'}: it says {reading}."


def _flat(decision: Decision) -> dict[str, Any]:
    """One cell a fact. Of the plan, only the next question."""
    question = decision.plan[0] if decision.plan else None
    return {
        "word": decision.word,
        "sentence": decision.sentence,
        "status": decision.status,
        "label": decision.label,
        "labels": " ".join(decision.labels),
        "senses": " ".join(sense.id for sense in decision.senses),
        "answers": {reason.test: reason.answer for reason in decision.reasons},
        "next_test": question and question.test,
        "next_sentence": question and question.sentence,
        "next_question": question and question.text,
        "model_label": decision.model_label,
        "model_agrees": decision.model_agrees,
    }
