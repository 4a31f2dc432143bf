"""A task's uses as the networks learn from them: labelled by us, or still unlabelled."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from lexmente.domain.grouping import grouped
from lexmente.domain.instances import NONE, WRITTEN, Instance, copy_key, text_hash
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.tasks.base import Candidate, Task
from lexmente.workflows.models.located import LocatedInstance, locate
from lexmente.workflows.reading import Passage
from lexmente.workflows.shipped_data.loading import shipped_components, written_instances
from lexmente.workflows.shipped_data.standoff import known_labels, read_standoff
from training.senses.texts import passages, training_lines

DEVELOPMENT = "dev"
_LONGEST = 1200  # characters; a longer sentence is a list or a table


@dataclass(frozen=True)
class Labelled:
    """No sentence is in two parts. `samples` names the draws that a held-out item belongs to."""

    training: list[LocatedInstance]
    development: list[LocatedInstance]
    test: list[LocatedInstance]
    samples: dict[LocatedInstance, list[str]]


def labelled(task: Task, sources: Path) -> Labelled:
    """Our stand-off labels with their sentences, and the sentences that we wrote."""
    folder = data_path("lexicon", task.name)
    paths = [folder / "standoff.tsv", folder / "development.tsv"]
    rows, instances = zip(*_real(sources, paths), strict=True)
    real = locate(task, instances)
    parts = grouped((item.instance.split, item) for item in real)
    held_out = {item.key for item in real if item.instance.split != "train"}
    written = [*written_instances(folder), *_insertions(folder, sources)]
    ours = [*parts["train"], *locate(task, (replace(one, corpus=WRITTEN) for one in written))]
    return Labelled(
        [item for item in ours if item.key not in held_out],
        parts.get(DEVELOPMENT, []),
        parts["test"],
        {item: row.get("sample", "").split() for item, row in zip(real, rows, strict=True)},
    )


def running_uses(
    task: Task, sources: Path, corpora: Iterable[str], ours: Labelled
) -> Iterator[tuple[str, str, Candidate]]:
    """The corpus, sentence and candidate of each use in the lines that are not kept apart."""
    taken = {copy_key(item.instance.text) for item in (*ours.development, *ours.test)}
    for name in corpora:
        for line in training_lines(sources, name):
            if not (found := task.find(line)):
                continue
            spans = Passage(line).sentences_at([one.start for one in found])
            for (start, end), within in grouped(zip(spans, found, strict=True)).items():
                text = line[start:end]
                if len(text) < _LONGEST and (key := copy_key(text)) not in taken:
                    taken.add(key)
                    yield from (
                        (name, text, one.shift(-start))
                        for one in within
                        if one.reach <= end and one.labels != (NONE,)
                    )


def _real(sources: Path, paths: list[Path]) -> Iterator[tuple[dict[str, str], Instance]]:
    standoff, found = read_standoff(path for path in paths if path.exists()), set()
    for name in sorted({row["corpus"] for rows in standoff.values() for _, row in rows}):
        for passage in passages(sources, name):
            # A line that comes again is read only the first time.
            known = {id(one[1]): one for one in known_labels(passage.text, standoff)}
            known = [one for key, one in known.items() if key not in found]
            found.update(id(row) for _, row, _, _ in known)
            known.sort(key=lambda one: one[2])
            spans = passage.sentences_at([start for _, _, start, _ in known])
            for (_, row, start, end), (first, last) in zip(known, spans, strict=True):
                if end <= last:
                    word = passage.text[first:last], start - first, end - first, row["lemma"]
                    origin = row["corpus"], "model-labelled", row["split"]
                    components = shipped_components(row)
                    yield row, Instance(*word, row["label"], None, *origin, components=components)


def _insertions(folder: Path, sources: Path) -> Iterator[Instance]:
    """Real sentences with a target put in, or in place of a near synonym."""
    if not (path := folder / "insertions.tsv").exists():
        return
    texts = {
        text_hash(text := passage.text[start:end]): text
        for passage in passages(sources, "peoples-daily")
        for start, end in passage.sentences()
    }
    for row in read_tsv(path):
        text, start, word = texts[row["hash"]], int(row["start"]), row["lemma"]
        whole = text[:start] + word + text[int(row["end"]) :]
        end = start + len(word)
        yield Instance(whole, start, end, word, row["label"], provenance="model-labelled")
