"""Read MorphoBr's lines: `gatas`, a tab, `gato+N+F+PL`."""

from collections.abc import Iterator

from lexmente.domain.errors import InputError
from lexmente.formats.files import StrPath, open_text


def read_morphobr(path: StrPath) -> Iterator[tuple[str, str, str, list[str]]]:
    """Each form with its lemma, its word class and its features."""
    with open_text(path) as lines:
        for number, line in enumerate(lines, start=1):
            form, _, analysis = line.rstrip().partition("\t")
            if "+" not in analysis:
                raise InputError(f"{path}, line {number}: not a MorphoBr entry; fetch it again")
            lemma, kind, *features = analysis.split("+")
            yield form, lemma, kind, features
