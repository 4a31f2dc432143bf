"""The 17 features of Fernandes (2011, Table 4.4), from our tagger's LX tags."""

from collections.abc import Sequence

from lexmente.domain.instances import Instance
from lexmente.domain.words import Word
from lexmente.portuguese.lx_tags import load_lx_tagger
from lexmente.portuguese.pipeline import load_pipeline

_NO_TAG = "NPOS"
_VERB_TAGS = ("V", "VAUX", "INF", "INFAUX", "GER", "GERAUX", "PPT")  # PPA is adjectival
_MODIFIERS = ("mais", "menos", "muito", "pouco", "tão", "bem", "bastante", "quase", "demasiado")


def thesis_features(instances: Sequence[Instance]) -> list[dict[str, str | int]]:
    analysed = load_pipeline().analyse([instance.text for instance in instances])
    return [
        _features(words, next(i for i, word in enumerate(words) if word.end > instance.start))
        for instance, words in zip(instances, analysed, strict=True)
    ]


def _features(words: list[Word], place: int) -> dict[str, str | int]:
    tags = load_lx_tagger().tag(words)
    left = [tag for tag in tags[:place] if tag != "PNT"]
    right = [tag for tag in tags[place + 1 :] if tag != "PNT"]
    previous = words[place - 1].form.lower() if place else ""
    following = words[place + 1].form if place + 1 < len(words) else ""
    verbs = (at for at, tag in enumerate(tags) if tag in _VERB_TAGS and at != place)
    verb = min(verbs, key=lambda at: abs(at - place), default=None)
    features: dict[str, str | int] = {
        "BEGSENT": not left,
        "ENDSENT": not right,
        "PRECOM": previous == ",",
        "FOLCOM": following == ",",
        "BETCOM": previous == following == ",",
        "PRESCOM": previous == ";",
        "CLOSEV": 0 if verb is None else abs(verb - place),
        "PREVPOS": "NVERB" if verb is None else "BEFORE" if verb < place else "AFTER",
        "1PERSPS": verb is not None and "Person=1" in words[verb].feats,
        "SER": verb is not None and words[verb].lemma == "ser",
        "ADVMODIF": previous in _MODIFIERS,
    }
    features |= {f"POS-{n}": left[-n] if n <= len(left) else _NO_TAG for n in (3, 2, 1)}
    features |= {f"POS+{n}": right[n - 1] if n <= len(right) else _NO_TAG for n in (1, 2, 3)}
    return {name: str(v).upper() if isinstance(v, bool) else v for name, v in features.items()}
