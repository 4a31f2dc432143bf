"""Show a word's senses side by side in a terminal, under the tests that tell them apart."""

from collections.abc import Iterator, Sequence

from lexmente.cli.wrapping import listed, say, say_in_columns
from lexmente.formats.rows import write_rows
from lexmente.workflows.entries.contrasting import Cell, Contrast, Row
from lexmente.workflows.entries.judgments import MARKS

_LEGEND = (
    ("yes", "the sentence is acceptable, in this sense"),
    ("no, *", "it is unacceptable, or does not keep this sense"),
    ("doubtful, ?", "speakers may differ; this tells no senses apart"),
    ("not judged", "it varies within the class, and nobody judged this word"),
    ("(class)", "only expected from the sense's class"),
    ("(word)", "judged for this word, by a model"),
    ("(user)", "your own judgment"),
)


def show_contrast(contrast: Contrast, sentence: str | None, *, every: bool) -> None:
    """`sentence` is the user's, on which the tests were written in place of the examples."""
    names = [
        f"{number} {column.label}" if contrast.columns[1:] else column.label
        for number, column in enumerate(contrast.columns, 1)
    ]
    say(contrast.lemma, bold=True)
    _show_senses(contrast, names, sentence)
    for text in _notes(contrast):
        say()
        say(text)
    if every:
        _show_rows(f"All {len(contrast.every)} tests", contrast.every, names, flag_telling=True)
    else:
        _show_rows("Enough to tell the senses apart", contrast.sufficient, names)
        _show_judgments("These also tell them apart", contrast.further, names)
        title = (
            f"What defines {contrast.columns[0].label}, and sets it off from its nearest classes"
        )
        _show_rows(title, contrast.characteristic, names)
    say()
    for mark, meaning in _LEGEND:
        say(f"{mark:<13}{meaning}")
    say()
    hint = "" if every else f"--all writes out all {len(contrast.every)} tests. "
    say(hint + "--sentence TEXT --ask settles the class of a use.")


def _show_senses(contrast: Contrast, names: Sequence[str], sentence: str | None) -> None:
    cells = []
    for name, column in zip(names, contrast.columns, strict=True):
        cells.append([f"{name}, {contrast.labels[column.label]['name']}"])
        if column.sense:
            example = None if sentence else column.sense.example
            cells[-1] += [column.sense.gloss or "", f"«{example}»" if example else ""]
    say_in_columns(cells)
    if sentence:
        say()
        say(f"The tests are written on «{sentence}» The judgments are what each sense predicts.")


def _notes(contrast: Contrast) -> Iterator[str]:
    label = contrast.columns[0].label
    if not contrast.is_listed:
        yield f"This word is not listed. {label} is a guess, and so is every judgment below."
    elif not contrast.columns[1:]:
        yield "It has one sense, so there are none to tell apart."
    for pair in contrast.likenesses:
        senses = f"Senses {pair.first} and {pair.second}"
        if pair.is_parted:
            yield f"{senses} are both {pair.shared_class}, but some test tells them apart."
            continue
        text = f"{senses} are both {pair.shared_class}, and" if pair.shared_class else f"{senses}:"
        text += " no test tells them apart; go by their glosses."
        if pair.unsure:
            text += f" They differ only where one is doubtful or not judged: {listed(pair.unsure)}."
        yield text
    if contrast.inseparable:
        others = listed(contrast.inseparable, "or")
        yield f"No test sets it off from {others}; only its meaning does."


def _show_rows(
    title: str, rows: Sequence[Row], names: Sequence[str], *, flag_telling: bool = False
) -> None:
    if rows:
        say()
        say(title, bold=True)
    for row in rows:
        roles = [f"defines {listed(row.defines)}"] if row.defines else []
        roles += [f"against {listed(row.sets_off)}"] if row.sets_off else []
        roles += ["tells senses apart"] if flag_telling and row.tells_apart else []
        say()
        say(f"{row.test.id}: {row.test.description}" + f" [{'; '.join(roles)}]" * bool(roles))
        say_in_columns(
            [
                [f"{name}: {_judgment(cell)}", _sentence(cell)]
                for name, cell in zip(names, row.cells, strict=True)
            ]
        )


def _show_judgments(title: str, rows: Sequence[Row], names: Sequence[str]) -> None:
    if rows:
        say()
        say(title, bold=True)
        say()
        write_rows(
            {"test": row.test.id} | dict(zip(names, map(_judgment, row.cells), strict=True))
            for row in rows
        )


def _judgment(cell: Cell) -> str:
    return f"{cell.judgment} ({cell.basis})" if cell.judgment else "not judged"


def _sentence(cell: Cell) -> str:
    if cell.sentence is None:
        return f"[Not written. {cell.declined}]"
    return MARKS.get(cell.judgment or "", "") + cell.sentence
