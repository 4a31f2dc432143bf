"""Write CoNLL-U with each target's label in MISC. Input that has analyses keeps them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from lexmente.domain.components import ORIGINAL
from lexmente.domain.errors import InputError
from lexmente.domain.instances import UNLABELLED, Hit
from lexmente.domain.words import Sentence
from lexmente.formats import conllu
from lexmente.formats.files import StrPath, open_output
from lexmente.tasks.base import Candidate, Task, shipped_settings
from lexmente.workflows.annotating import Annotator
from lexmente.workflows.explaining.cells import FLAT_COLUMNS, misc_cells
from lexmente.workflows.parallel import Workers, ordered_map
from lexmente.workflows.reading import Passage
from lexmente.workflows.schemes.conversion import EITHER, NOTE
from lexmente.workflows.tagging import Unit, cleaned_units, conllu_text, tag_units, unit_batches


def _misc_name(name: str) -> str:
    return name.title().replace("_", "")


_MODALITY = shipped_settings("modality")
_COMPONENTS = (NOTE, ORIGINAL, *_MODALITY["roles"], *_MODALITY["attributes"])
_OUR_NAMES = {"Class", "Confidence", "Sense", "ClassSpan", *map(_misc_name, _COMPONENTS)}
_OUR_NAMES |= set(map(_misc_name, FLAT_COLUMNS))


def write_annotated(
    annotator: Annotator,
    units: Iterable[Unit],
    output: StrPath | None = None,
    rejected: bool = False,
    jobs: Workers = 1,
) -> None:
    work = partial(_block, annotator, rejected)
    with open_output(output) as stream:
        stream.writelines(ordered_map(work, unit_batches(units), jobs))


def _block(annotator: Annotator, rejected: bool, units: Sequence[Unit]) -> str:
    analysed = list(_analysed(units))
    passages = [Passage.of(sentence) for sentence, _ in analysed]
    found = annotator.annotate(passages, rejected)
    return "".join(
        _with_hits(annotator.task, block, sentence, hits)
        for (sentence, block), hits in zip(analysed, found, strict=True)
    )


def _analysed(units: Sequence[Unit]) -> Iterator[tuple[Sentence, str]]:
    """Each sentence with its CoNLL-U. The units of a batch all have analyses, or all lack them."""
    if units[0].given is None:
        for unit, sentence in tag_units(cleaned_units(units)):
            yield sentence, conllu_text(unit, sentence)
    for unit in units:
        if unit.record:
            yield unit.record, conllu.format_as_read(unit.record)
        elif unit.given:
            yield unit.given, conllu.format_sentence(unit.given, str(unit.number))


def _with_hits(task: Task, block: str, sentence: Sentence, hits: list[Hit]) -> str:
    """A sentence with its hits in MISC. They replace an earlier run's, but not another task's."""
    if not hits and "Confidence=" not in block:
        return block
    attributes = dict(_attributes(task, sentence, hit) for hit in hits)

    def edit(number: int, items: list[str]) -> list[str]:
        earlier = dict(item.partition("=")[::2] for item in items)
        new = attributes.get(number, {})
        is_ours = "Confidence" in earlier and not {"Class", _misc_name(NOTE)}.isdisjoint(earlier)
        is_stale = is_ours and (new or _is_of_task(task, sentence, number, earlier))
        if not is_ours and (taken := earlier.keys() & new):
            raise InputError(
                f"in {sentence.text[:60]!r}, word {number} has its own {min(taken)} in MISC, which "
                "would be lost; rename that key in the file, or use another --format"
            )
        kept = [item for item in items if not (is_stale and item.partition("=")[0] in _OUR_NAMES)]
        return [*(f"{name}={value}" for name, value in new.items()), *kept]

    return conllu.with_misc(block, edit)


def _is_of_task(task: Task, sentence: Sentence, number: int, earlier: Mapping[str, str]) -> bool:
    """Whether a word has one of the task's labels, or is a target that the task finds."""
    return earlier.get("Class") in task.labels or any(
        _own_ids(task, sentence, found)[0] == number for found in task.find(sentence.text)
    )


def _attributes(task: Task, sentence: Sentence, hit: Hit) -> tuple[int, dict[str, object]]:
    """The id of a target's first word, and its attributes; `ClassSpan` and spans give word ids."""
    ids = _own_ids(task, sentence, hit)
    label = UNLABELLED if hit.method == UNLABELLED else (hit.label or "").replace(EITHER, ",")
    values = {
        "Class": label or None,
        "Confidence": "_" if hit.confidence is None else hit.confidence,
    }
    values |= {"Sense": hit.sense, "ClassSpan": _range(ids) if len(ids) > 1 else None}
    for name, value in hit.components.attributes.items():
        values[_misc_name(name)] = value.partition(":")[0] if name == NOTE else value
    for role, span in hit.components.spans.items():
        values[_misc_name(role)] = ",".join(_range(_ids(sentence, *part)) for part in span)
    values |= {_misc_name(name): text for name, text in misc_cells(hit.explanation).items()}
    return ids[0], {name: value for name, value in values.items() if value is not None}


def _own_ids(task: Task, sentence: Sentence, target: Hit | Candidate) -> list[int]:
    """A target's word ids. In a user's task it may be part of a token, as `se` in `vende-se`."""
    ids, words = _ids(sentence, target.start, target.end), sentence.words
    names = sentence.text[target.start : target.end].lower(), target.lemma
    own = [n for n in ids if words[n - 1].form.lower() in names or words[n - 1].lemma in names]
    return ids if task.definition.shipped else own[:1] or ids


def _ids(sentence: Sentence, start: int, end: int) -> list[int]:
    words = enumerate(sentence.words, start=1)
    return [number for number, word in words if word.start < end and word.end > start]


def _range(ids: list[int]) -> str:
    return f"{ids[0]}-{ids[-1]}" if len(ids) > 1 else str(ids[0])
