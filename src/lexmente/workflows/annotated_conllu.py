"""Write tagged text as CoNLL-U, with each target's label in MISC."""

from collections.abc import Iterable, Sequence
from functools import partial

from lexmente.domain.instances import Hit
from lexmente.domain.words import Sentence
from lexmente.formats.files import StrPath, open_output
from lexmente.workflows.annotating import Annotator
from lexmente.workflows.inventories.conversion import EITHER, NOTE
from lexmente.workflows.parallel import Workers, ordered_map
from lexmente.workflows.reading import Passage
from lexmente.workflows.tagging import Unit, conllu_text, tag_units, unit_batches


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
    tagged = tag_units(units)
    passages = [Passage(sentence.text, layout="sentence") for _, sentence in tagged]
    return "".join(
        _with_hits(conllu_text(unit, sentence), sentence, hits)
        for (unit, sentence), hits in zip(
            tagged, annotator.annotate(passages, rejected), strict=True
        )
    )


def _with_hits(block: str, sentence: Sentence, hits: list[Hit]) -> str:
    """A target's first word gets its attributes; `ClassSpan` and spans give word ids."""
    attributes = {}
    for hit in hits:
        ids = _ids(sentence, hit.start, hit.end)
        values = {"Class": hit.label.replace(EITHER, ",") or None, "Confidence": hit.confidence}
        values |= {"Sense": hit.sense, "ClassSpan": _range(ids) if len(ids) > 1 else None}
        for name, value in hit.components.attributes.items():
            values[_misc_name(name)] = value.partition(":")[0] if name == NOTE else value
        for role, span in hit.components.spans.items():
            values[_misc_name(role)] = ",".join(_range(_ids(sentence, *part)) for part in span)
        attributes[str(ids[0])] = values
    lines = block.split("\n")
    for place, line in enumerate(lines):
        if values := attributes.get(line.partition("\t")[0], {}):
            columns, _, misc = line.rpartition("\t")
            kept = [item for item in misc.split("|") if item.split("=")[0] not in ("_", *values)]
            added = [f"{name}={value}" for name, value in values.items() if value is not None]
            lines[place] = f"{columns}\t{'|'.join(added + kept)}"
    return "\n".join(lines)


def _ids(sentence: Sentence, start: int, end: int) -> list[int]:
    words = enumerate(sentence.words, start=1)
    return [number for number, word in words if word.start < end and word.end > start]


def _range(ids: list[int]) -> str:
    return f"{ids[0]}-{ids[-1]}" if len(ids) > 1 else str(ids[0])


def _misc_name(name: str) -> str:
    return name.title().replace("_", "")
