"""Portuguese sentences as tasks read them."""

from collections.abc import Callable, Iterator, Sequence

from lexmente.domain.analysed import EDGE, AnalysedSentence, Token
from lexmente.domain.memo import Memo
from lexmente.domain.words import Reading, parse_feats
from lexmente.formats.shipped import data_path, read_toml
from lexmente.portuguese.respelling import respell

_TABLES = read_toml(data_path("lexicon", "portuguese", "roles.toml"))
_features = Memo(parse_feats)


def make_token(reading: Reading) -> Token:
    form, lemma, tag, feats = reading
    form, lemma = ("0", "0") if form[0].isdigit() else (form.lower(), lemma.lower())
    feature = _features[feats].get
    if tag == "PUNCT" or (not form[0].isalnum() and form not in "%$"):
        role = _TABLES["marks"].get(form, "")
    elif tag in ("VERB", "AUX"):
        role = _TABLES["verb_forms"].get(feature("VerbForm"), "finite")
    elif tag == "PRON" and form in _TABLES["clitics"]:
        role = "clitic"
    else:
        role = _TABLES["words"].get(form) or _TABLES["tags"].get(tag, "other")
    agreement = feature("Person", ""), feature("Number", ""), feature("Gender", "")
    return Token(form, lemma, tag, role, *agreement, feature("Mood", "") + feature("Tense", ""))


_token_of = Memo(make_token, limit=100_000).__getitem__


def analyse_as_written(
    sentences: Sequence[str], read: Callable[[Reading], Token] = _token_of, is_clean: bool = False
) -> Iterator[AnalysedSentence]:
    """Tag sentences. `read` makes each word's token, and `is_clean` saves cleaning them twice."""
    if not sentences:
        return  # the tagger is slow to load
    from lexmente.portuguese.pipeline import load_pipeline

    for readings, starts, ends in load_pipeline().columns(sentences, is_clean=is_clean):
        yield AnalysedSentence([*map(read, readings), EDGE], starts, ends)


def analyse(
    sentences: Sequence[str], read: Callable[[Reading], Token] = _token_of
) -> Iterator[AnalysedSentence]:
    """The words of each sentence in standard spelling, with their spans as it is written."""
    respelt = [respell(in_lower_case(one) if one.isupper() else one) for one in sentences]
    analysed = analyse_as_written([one.text for one in respelt], read)
    for one, sentence in zip(respelt, analysed, strict=True):
        sentence.starts, sentence.ends = one.spans(sentence.starts, sentence.ends)
        yield sentence


def in_lower_case(text: str) -> str:
    """The tagger takes words in capitals for names. Text whose offsets would move is kept."""
    return lower if len(lower := text.lower()) == len(text) else text
