"""The site's languages. Templates are in English, and `datasette/locales` translates them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from datasette import Request

from lexmente.formats.shipped import data_path, read_tsv

COOKIE = "lexmente_language"
NAMES = {"en": "English", "pt": "Português"}
_PORTUGUESE_DIGITS = str.maketrans(",.", "\u00a0,")


@dataclass(frozen=True)
class Language:
    code: str
    translations: Mapping[str, str]

    def __call__(self, english: str, /, **values: object) -> str:
        """The phrase in this language, or in English if it has no translation."""
        phrase = self.translations.get(english, english)
        return phrase.format_map(values) if values else phrase

    def field(self, row: Mapping[str, str], column: str) -> str:
        """A stored name or definition. Ours is translated, and a user's never is."""
        return row[column] if row["provenance"] == "user" else self(row[column])

    def number(self, value: float, pattern: str | None = None) -> str:
        text = format(value, pattern or ("," if isinstance(value, int) else ",.2f"))
        return text.translate(_PORTUGUESE_DIGITS) if self.code == "pt" else text

    def percent(self, share: float) -> str:
        return self.number(share, ".1%")


@cache
def language(code: str) -> Language:
    rows = [] if code == "en" else read_tsv(data_path("datasette", "locales", f"{code}.tsv"))
    return Language(code, {row["en"]: row[code] for row in rows})


def language_of(request: Request) -> Language:
    """The language asked for now, else the one chosen before, else the browser's."""
    accepted = request.headers.get("accept-language", "").split(",")
    wanted = [request.args.get("lang"), request.cookies.get(COOKIE)]
    wanted += [tag.strip()[:2].lower() for tag in accepted]
    return language(next((code for code in wanted if code in NAMES), "en"))
