"""Portuguese sentences as tasks read them."""

from collections.abc import Callable, Iterator, Sequence

from lexmente.domain.analysed import EDGE, AnalysedSentence, Token
from lexmente.domain.memo import Memo
from lexmente.domain.words import Reading, Sentence, Word, parse_feats
from lexmente.formats.shipped import data_path, read_toml
from lexmente.portuguese.cleaning import Cleaned
from lexmente.portuguese.respelling import respell

_TABLES = read_toml(data_path("lexicon", "portuguese", "roles.toml"))
_UNFILLED = ("", "_")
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


token_of = Memo(make_token, limit=100_000).__getitem__


def analyse(
    sentences: Sequence[str | Sentence], read: Callable[[Reading], Token] = token_of
) -> Iterator[AnalysedSentence]:
    """The words and the tree of each sentence. A treebank's sentence keeps its own."""
    parsed = _parsed([one for one in sentences if isinstance(one, str)], read)
    adopted = _adopted([one for one in sentences if not isinstance(one, str)], read)
    return (next(parsed if isinstance(one, str) else adopted) for one in sentences)


def tagged(texts: Sequence[str]) -> Iterator[AnalysedSentence]:
    """What `analyse` gives, without the trees."""
    from lexmente.portuguese.pipeline import load_pipeline

    respelt = _respelt(texts)
    columns = load_pipeline().columns([one.text for one in respelt]) if texts else ()
    for one, (readings, *spans) in zip(respelt, columns, strict=True):
        yield AnalysedSentence([*map(token_of, readings), EDGE], *one.spans(*spans))


def _parsed(texts: Sequence[str], read: Callable[[Reading], Token]) -> Iterator[AnalysedSentence]:
    from lexmente.portuguese.pipeline import load_pipeline

    respelt = _respelt(texts)
    parsed = load_pipeline().parsed_columns([one.text for one in respelt])
    for one, ((readings, *spans), tree) in zip(respelt, parsed, strict=True):
        yield AnalysedSentence([*map(read, readings), EDGE], *one.spans(*spans), tree)


def _respelt(texts: Sequence[str]) -> list[Cleaned]:
    """Words are read in standard spelling, and their spans count in the text as it is written."""
    return [respell(in_lower_case(text) if text.isupper() else text) for text in texts]


def _adopted(
    sentences: Sequence[Sentence], read: Callable[[Reading], Token]
) -> Iterator[AnalysedSentence]:
    from lexmente.portuguese.pipeline import load_pipeline

    retagged = load_pipeline().retag([(one.text, one.words) for one in sentences])
    for one, ours in zip(sentences, retagged, strict=True):
        assert one.tree is not None
        tokens = [read(_completed(*pair)) for pair in zip(one.words, ours, strict=True)]
        starts, ends = [word.start for word in ours], [word.end for word in ours]
        yield AnalysedSentence([*tokens, EDGE], starts, ends, one.tree)


def _completed(given: Word, ours: Word) -> Reading:
    """A treebank's reading of a word, with the tagger's for an empty column or the tag X."""
    upos = ours.upos if given.upos in (*_UNFILLED, "X") else given.upos
    lemma = ours.lemma if given.lemma in _UNFILLED else given.lemma
    feats = ours.feats if given.feats in _UNFILLED and upos == ours.upos else given.feats
    return given.form, lemma, upos, feats


def in_lower_case(text: str) -> str:
    """The tagger takes words in capitals for names. Text whose offsets would move is kept."""
    return lower if len(lower := text.lower()) == len(text) else text
