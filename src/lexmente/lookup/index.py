"""Find an entry from any of its spellings."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import chain, islice

from lexmente.domain.lexicon import Entry, Match
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.portuguese.spelling import (
    fold,
    normalise,
    reform_key,
    reform_key_of_folded,
    sound_key,
    sound_keys,
)

LONGEST_WORD = 100  # characters; nothing longer is an adverb
WORD = re.compile(r"\w+")
_ASIDE = re.compile(r"\([^)]*\)")


class Index:
    """The entries in memory. The looser keys are built when a query first needs them.

    `usages` are the entries of the tasks' own dictionaries, which only `match_usage` finds.
    """

    def __init__(self, entries: Iterable[Entry], usages: Iterable[Entry] = ()) -> None:
        self.entries = tuple(entries)
        self.by_lemma = {entry.lemma: entry for entry in self.entries}
        self.usage_spellings = {
            form: Match(entry, form, via)
            for entry in usages
            for form, via in {entry.lemma: "lemma", **entry.spellings}.items()
        }

    def match_usage(self, query: str) -> Match | None:
        return self.usage_spellings.get(normalise(query))

    def match(self, query: str) -> Match | None:
        """The entry that `query` is a spelling of, today's or from before a reform."""
        word = normalise(query).replace("’", "'")
        if entry := self.by_lemma.get(word):
            return Match(entry, word, "lemma")
        if len(word) > LONGEST_WORD or word in self.non_adverbs:
            return None
        folded = fold(word)
        found = self._listed.get(word)
        if found is None or found.via == "error":  # a slip in the accents alone is forgiven
            found = self._by_folded.get(folded)
        if found:
            return None if found.via == "error" else found
        if not folded.endswith("mente") and " " not in folded:
            return None
        if folded.endswith("imamente") and (superlative := self._match_superlative(word)):
            return superlative
        entry = self._by_reform_key.get(reform_key_of_folded(folded))
        return Match(entry, word, "old") if entry else None

    def misspelt(self, query: str) -> Entry | None:
        """The entry that an unmatched word is a known slip for, or sounds the same as."""
        word = normalise(query)
        if len(word) > LONGEST_WORD or word in self.non_adverbs:
            return None
        found = self._listed.get(word)
        return found.entry if found else self._by_sound_key.get(sound_key(word))

    @cached_property
    def folded(self) -> list[str]:
        """Each entry's lemma, without accents."""
        return [fold(entry.lemma) for entry in self.entries]

    @cached_property
    def descriptions(self) -> list[frozenset[str]]:
        """The words of each entry's adjective, glosses, translations and paraphrases, folded."""
        described = []
        for entry in self.entries:
            texts = (text for s in entry.senses for text in (s.gloss, s.english, s.paraphrase))
            description = fold(" ".join(filter(None, [entry.adjective, *texts])))
            described.append(frozenset(WORD.findall(description)))
        return described

    @cached_property
    def translations(self) -> list[list[str]]:
        """Each entry's English translations, as keys, without their remarks in brackets."""
        written = [
            [one for s in entry.senses for one in _ASIDE.sub("", s.english or "").split(";")]
            for entry in self.entries
        ]
        keys = iter(english_keys(chain.from_iterable(written)))
        return [list(islice(keys, len(some))) for some in written]

    @cached_property
    def non_adverbs(self) -> frozenset[str]:
        """Verbs, nouns and adjectives in -mente that could pass for adverbs."""
        rows = read_tsv(data_path("lexicon", "adverbs", "non-adverbs.tsv"))
        return frozenset(row["form"] for row in rows)

    def _match_superlative(self, word: str) -> Match | None:
        from lexmente.portuguese.morphology import plain_adverb

        for plain in plain_adverb(word):
            if entry := self.by_lemma.get(plain) or self._by_reform_key.get(reform_key(plain)):
                return Match(entry, word, "superlative")
        return None

    @cached_property
    def _listed(self) -> dict[str, Match]:
        return {
            form: Match(entry, form, kind)
            for entry in self.entries
            for form, kind in entry.spellings.items()
        }

    @cached_property
    def _by_folded(self) -> dict[str, Match]:
        lemmas = self._keyed(self.folded)
        errors_first = sorted(self._listed.values(), key=lambda match: match.via != "error")
        return {fold(match.spelling): match for match in errors_first} | {
            key: Match(entry, entry.lemma, "accents") for key, entry in lemmas.items()
        }

    @cached_property
    def _by_reform_key(self) -> dict[str, Entry]:
        return self._keyed(map(reform_key_of_folded, self.folded))

    @cached_property
    def _by_sound_key(self) -> dict[str, Entry]:
        return self._keyed(sound_keys(entry.lemma for entry in self.entries))

    def _keyed(self, keys: Iterable[str]) -> dict[str, Entry]:
        """The entries by `keys`, in their order. A shared key goes to the more frequent entry."""
        pairs = zip(keys, self.entries, strict=True)
        return dict(sorted(pairs, key=lambda pair: total_frequency(pair[1])))


def total_frequency(entry: Entry) -> int:
    return sum(entry.frequencies.values())


def english_keys(texts: Iterable[str]) -> list[str]:
    """Each text's words, the same in British and American spelling (skilfully, skillfully).

    These are keys, not spellings: precisely is precizely. Each rule runs once over all the texts.
    """
    lines = "".join(" ".join(WORD.findall(fold(text))) + "\n" for text in texts)
    for rule in _british_spellings():
        lines = re.sub(rule["pattern"], rule["replacement"], lines)
    return lines.split("\n")[:-1]


@cache
def _british_spellings() -> list[dict[str, str]]:
    return read_tsv(data_path("lexicon", "adverbs", "british-spellings.tsv"))
