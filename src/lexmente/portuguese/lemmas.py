"""Choose, among the analyses of a form, the lemma and features that fit the tagger's reading."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache, lru_cache

from lexmente.domain.words import Word, format_feats, parse_feats
from lexmente.formats.shipped import portuguese_table
from lexmente.portuguese.morphology import Analysis, analyse_nominal, analyse_verb
from lexmente.portuguese.morphology.rules import word_table
from lexmente.portuguese.morphology.verb_analyser import analyse_listed_verb
from lexmente.portuguese.tokens import Piece

_GRADED = ("inho", "inha", "inhos", "inhas", "imo", "ima", "imos", "imas")
_BE_OR_GO = re.compile(
    r"fui|foi|fomos|fostes?|f[oô](r([ae](s|m|mos)?|eis|mos|des)?|sse(s|m|mos|is)?)"
)
_DESTINATIONS = ("a", "para", "até", "embora", "lá", "ali", "longe")
# What an analysis costs, in disagreements with the tagger, if its lemma is not a listed one.
_ATTESTED, _GUESSED = 1.5, 5.0


class Lemmatizer:
    """The morphological analysers, ranked by context, under the treebank's exceptions.

    `attested` holds the words of the training text: among guesses, a lemma seen there wins.
    """

    def __init__(self, exceptions: Mapping[str, str], attested: Container[str]) -> None:
        self._exceptions, self._attested = exceptions, attested
        self._plural_nouns, self._verbs = word_table("plural_nouns"), word_table("verbs")
        self._shortcuts = portuguese_table("lemma-shortcuts")
        self._listed_analyses = lru_cache(maxsize=4096)(analyse_listed_verb)
        self._rewritings = cache(self._find_rewritings)

    def read(self, piece: Piece, upos: str, feats: str) -> tuple[str, str]:
        """A word's lemma, and its features, which the form itself may correct or add to."""
        key = piece.key
        if upos in ("PROPN", "SYM", "PUNCT"):
            return piece.form, feats
        if regular := self._shortcut(key, upos, feats):
            lemma = regular
        elif upos in ("VERB", "AUX"):
            lemma, feats = self._verb(key, feats)
        elif upos in ("NOUN", "ADJ") and not key[0].isdigit():
            lemma, feats = self._nominal(key, upos, feats)
        else:
            lemma = key
        exception = self._exceptions.get(f"{key} {upos} {feats}")
        lemma = exception or self._exceptions.get(f"{key} {upos}", lemma)
        return lemma, feats

    def _find_rewritings(self, upos: str, feats: str) -> list[tuple[str, str]]:
        return [
            (ending, row["lemma_ending"])
            for row in self._shortcuts
            if row["upos"] == upos and not _disagreements(row["feats"], feats)
            for ending in row["endings"].split()
        ]

    def _shortcut(self, key: str, upos: str, feats: str) -> str:
        """The lemma of a plainly regular form, which spares the analysers most of their calls.

        The first row that gives a known word wins: prevista is from previsto, budista from itself.
        """
        for ending, replacement in self._rewritings(upos, feats):
            if key.endswith(ending) and len(key) > max(len(ending) + 1, 4):
                lemma = key.removesuffix(ending) + replacement
                if upos == "VERB":
                    # Only -ar is safe outside the list: fizer is attested, and no infinitive.
                    safe = replacement == "ar" and len(ending) > 1 and "ü" not in key
                    if lemma in self._verbs or (safe and lemma in self._attested):
                        return lemma
                elif lemma in self._attested and not key.endswith(_GRADED):
                    return key if upos == "NOUN" and key in self._plural_nouns else lemma
        return ""

    def _rarity(self, analysis: Analysis) -> float:
        return 0 if analysis.known else _ATTESTED if analysis.lemma in self._attested else _GUESSED

    def _verb(self, key: str, feats: str) -> tuple[str, str]:
        def cost(one: Analysis) -> float:
            return self._rarity(one) + _disagreements(feats, one.feats)

        best = min(self._listed_analyses(key), key=cost, default=None)
        if best is None or cost(best) > _ATTESTED:  # only then can a guess do better
            best = min(analyse_verb(key), key=cost, default=None)
        if best is None:
            return key, feats
        tenseless = "Mood=Ind" in feats and "Tense" not in feats  # as Bosque often leaves foram
        return best.lemma, best.feats if tenseless or _disagreements(feats, best.feats) else feats

    def _nominal(self, key: str, upos: str, feats: str) -> tuple[str, str]:
        feminine_adjective = upos == "ADJ" and key.endswith(("a", "ã"))
        plural = (key[-1] == "s" or "s-" in key) and "Number=Sing" not in feats
        if not (feminine_adjective or plural or key.endswith(_GRADED)):
            return key, feats
        # Comparatives are their own lemmas in Bosque: melhor, not bom.
        analyses = [one for one in analyse_nominal(key) if "Cmp" not in one.feats]

        def cost(one: Analysis) -> float:
            other_class = 0.6 if one.upos != upos else 0
            return self._rarity(one) / 9 + other_class + _disagreements(feats, one.feats)

        best = min(analyses, key=cost, default=None)
        if best is None:
            return key, feats
        if "Degree" in best.feats:
            feats = format_feats(parse_feats(feats) | parse_feats(best.feats))
        return best.lemma, feats


def is_be_or_go(key: str) -> bool:
    """Whether a form, such as foi, belongs to both ser and ir."""
    return key.startswith(("fo", "fô", "fu")) and bool(_BE_OR_GO.fullmatch(key))


def be_or_go(word: Word, following: Sequence[Word]) -> Word:
    """Such a form with the lemma ir before a destination, an infinitive or a gerund, else ser."""
    if word.upos not in ("VERB", "AUX") or word.lemma not in ("ser", "ir"):
        return word
    for other in following:
        clitic = other.start == word.start
        destination = other.lemma in _DESTINATIONS and other.upos in ("ADP", "ADV")
        verb = "VerbForm=Inf" in other.feats or "VerbForm=Ger" in other.feats
        if destination and word.upos == "AUX" and other.lemma in ("lá", "ali"):
            break  # foi lá que
        if verb:
            return word._replace(lemma="ir")
        if destination or (clitic and other.form.lower() == "se"):
            return word._replace(lemma="ir", upos="VERB")
        if other.upos != "ADV" and not clitic:
            break
    return word._replace(lemma="ser")


@lru_cache(maxsize=8192)
def _disagreements(predicted: str, possible: str) -> int:
    """How many predicted features an analysis lacks. Voice is not in the form, so it is free."""
    wanted = {pair for pair in predicted.split("|") if not pair.startswith(("Voice", "NumType"))}
    return len(wanted - {"_", *possible.split("|")})


def learn_exceptions(
    words: Iterable[tuple[Piece, str, str, str]], attested: Container[str]
) -> dict[str, str]:
    """Where a treebank's (piece, tag, features, lemma) rows overrule the analysers.

    One use is not enough against an open class's rule, as it is often the treebank's slip.
    """
    rules = Lemmatizer({}, attested)
    uses: dict[tuple[str, str], dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for piece, upos, feats, lemma in words:
        if upos not in ("PROPN", "SYM", "PUNCT") and lemma != "_":
            uses[piece.key, upos][feats][lemma] += 1
    exceptions = {}
    for (key, upos), by_feats in sorted(uses.items()):
        readings = {feats: rules.read(Piece(key, key), upos, feats) for feats in by_feats}
        if any("Degree" in feats for _, feats in readings.values()):
            continue  # Bosque gives lindíssimo either lemma; ours is always the plain word
        usual, count = sum(by_feats.values(), Counter[str]()).most_common(1)[0]
        by_rule = sum(by_feats[feats][lemma] for feats, (lemma, _) in readings.items())
        if count - by_rule >= (2 if upos in ("NOUN", "ADJ", "VERB") else 1):
            exceptions[f"{key} {upos}"] = usual
        for feats, lemmas in by_feats.items():
            lemma, count = lemmas.most_common(1)[0]
            if count - lemmas[exceptions.get(f"{key} {upos}", readings[feats][0])] >= 3:
                exceptions[f"{key} {upos} {feats}"] = lemma
    return exceptions
