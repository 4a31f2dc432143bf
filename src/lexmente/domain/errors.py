"""The errors that lexmente raises on purpose. Each message names the cause and the remedy."""

from collections.abc import Iterable
from itertools import groupby

from lexmente.domain.grouping import grouped
from lexmente.domain.places import row_number


class LexmenteError(Exception):
    """Base of every error that is the caller's to fix."""


class InputError(LexmenteError, ValueError):
    """A file, an argument or a value cannot be used."""


class BadRowsError(InputError):
    """Some rows of a file cannot be used, so none is. Lists each cause once, with its lines."""

    def __init__(self, file: str, problems: Iterable[tuple[int, str]]) -> None:
        self.problems = sorted(problems)
        lines_by_cause = grouped((cause, line) for line, cause in self.problems)
        listed = [f"{file}, {_lines(lines)}: {cause}" for cause, lines in lines_by_cause.items()]
        super().__init__("\n".join([*listed, "Nothing was stored; mend these rows and try again."]))


def _lines(numbers: list[int]) -> str:
    """Such as `line 2` or `lines 2-40, 43`."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0]))
    ranges = (f"{row_number(run[0])}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"line{'s' * (len(numbers) > 1)} {', '.join(ranges)}"


class NotFoundError(LexmenteError, LookupError):
    """Nothing stored has that name."""


class DatabaseError(LexmenteError):
    """The database cannot be opened or written."""


class MissingExtraError(LexmenteError, ImportError):
    """A feature needs a library that comes with one of the package's extras."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(f"{feature} needs the '{extra}' extra: pip install 'lexmente[{extra}]'")


def unknown_name(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name outside a closed set, listing the valid ones."""
    return InputError(f"unknown {kind} {name!r}; choose from {', '.join(known)}")


def spelt_as_known(kind: str, names: Iterable[str], known: Iterable[str]) -> list[str]:
    """`names` in the letter case of the `known` ones, without repeats."""
    spelling = {name.casefold(): name for name in known}
    found = []
    for name in [names] if isinstance(names, str) else names:
        if name.strip().casefold() not in spelling:
            raise unknown_name(kind, name, spelling.values())
        found.append(spelling[name.strip().casefold()])
    return list(dict.fromkeys(found))
