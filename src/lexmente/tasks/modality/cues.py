"""Describe a trigger's clause as cues: short facts such as `subject=person`."""

from lexmente.domain.analysed import Token
from lexmente.tasks.cues import read_templates
from lexmente.tasks.modality.clause import Clause, skip
from lexmente.tasks.modality.words import word_set

_TEMPLATES = read_templates("modality")
_CONTENT = "NAVIGPB"
_CLASSES_AT = 6  # among the trigger's cues; `--explain` lists equal ones in this order
_NEARBY = 20  # words on each side


def clause_cues(clause: Clause, frame: str) -> list[str]:
    token = clause.token
    own, verb = token(clause.first), token(clause.verb)
    takes = f"{clause.link} {clause.kind}".lstrip()
    subjects = _subject_kinds(clause)
    subject = subjects[0]
    tense = verb.tense or verb.shape
    negated = "negated" if clause.negated else "affirmed"
    head, voice = _main_word(clause)
    heads = head.classes or ("other",)
    cues = _TEMPLATES["trigger"].around(
        (token(clause.first - 1), token(clause.first - 2)),
        (token(clause.last + 1), token(clause.last + 2)),
        own=own,
        takes=takes,
        negated=negated,
        subject=subject,
        tense=tense,
        voice=voice,
        head=head,
        head_ending=head.lemma[-4:],
        before_group=token(clause.opens - 1),
        governor=verb.lemma if clause.verb != clause.first else "",
        complement=token(clause.complement.head),
        after_complement=token(clause.complement.head + 1),
    )
    cues[_CLASSES_AT:_CLASSES_AT] = [
        *[f"subject={kind}" for kind in subjects],
        *[f"complement={name},{voice}" for name in heads],
    ]
    for name, value in (("subject", subject), ("polarity", negated), ("tense", tense)):
        cues += [f"complement and {name}={one},{value}" for one in heads]
    cues += _subject_cues(clause, subject)
    cues += _complement_cues(clause)
    cues += _sentence_cues(clause, tense)
    if frame == "auxiliary":  # it says little by itself; for other triggers these are noise
        cues += _nearby_cues(clause)
    return list(dict.fromkeys(cues))


def _subject_cues(clause: Clause, kind: str) -> list[str]:
    if clause.subject is None:
        return []
    noun, opener = clause.token(clause.subject.head), clause.token(clause.subject.start)
    return [
        f"subject word={noun.lemma}",
        f"subject ending={noun.lemma[-3:]}",
        f"subject opens={opener.lemma if opener.shape == 'D' else opener.shape}",
        f"subject and number={kind},{clause.token(clause.verb).person_number}",
        f"relative={clause.token(clause.opens - 1).shape == 'r'},{clause.token(clause.verb).tense}",
    ]


def _complement_cues(clause: Clause) -> list[str]:
    inside = clause.tagged.tokens[clause.last + 1 : min(clause.complement.stop, clause.last + 16)]
    cues, preposition = [], ""
    for place, word in enumerate(inside):
        if word.shape == "p":
            preposition = word.lemma
        if word.shape == "p" or word.shape in _CONTENT:
            cues.append(f"inside={word.lemma}")
        if word.shape in "9MAnVI" and place:
            cues.append(f"inside shape={word.shape}{word.tense}")
            cues.append(f"inside phrase={preposition} {word.shape}")
        for name in word.classes:
            cues += (f"inside class={name}", f"inside phrase={preposition} {name}")
    return cues


def _sentence_cues(clause: Clause, tense: str) -> list[str]:
    """Names and numbers mark a report, where a rule or an opinion has few."""
    tokens, shapes = clause.tagged.tokens, clause.tagged.shapes
    start = max(clause.first - _NEARBY, 0)
    nearby = shapes[start : clause.last + _NEARBY]
    quoted = shapes.count('"', start, clause.first) % 2 or '"' in nearby[clause.first - start :]
    cues = [
        f"names={min(nearby.count('M'), 3)}",
        f"numbers={min(nearby.count('9'), 2)}",
        f"names or numbers and tense={'M' in nearby or '9' in nearby},{tense}",
        f"quoted={bool(quoted)}",
        f"opening={tokens[0].lemma}",
        f"question={clause.token(len(tokens) - 2).form == '?'}",
    ]
    if (that := shapes.rfind("q", start, clause.first)) > 0:
        cues.append(f"under={tokens[that - 1].lemma}")
    return cues


def _nearby_cues(clause: Clause) -> list[str]:
    tokens, start = clause.tagged.tokens, max(clause.first - _NEARBY, 0)
    around = tokens[start : clause.first] + tokens[clause.last + 1 : clause.last + _NEARBY]
    cues = [f"near={word.lemma}" for word in around if word.shape in _CONTENT]
    cues += [f"near class={name}" for word in around for name in word.classes]
    cues += [f"near tense={word.tense}" for word in around if word.shape == "V"]
    return cues


def _subject_kinds(clause: Clause) -> tuple[str, ...]:
    verb = clause.token(clause.verb)
    if verb.person in ("1", "2"):
        return (verb.person_number,)
    if clause.subject is None:
        return ("se" if clause.has_se else f"unsaid {verb.shape}",)
    head = clause.token(clause.subject.head)
    if head.shape == "R":
        return ("thing pronoun" if head.lemma in word_set("thing_pronoun") else "person",)
    if head.shape == "M" and not head.classes:
        return (f"name after {clause.token(clause.subject.head - 1).shape == 'D'}",)
    return head.classes or (head.shape,)


def _main_word(clause: Clause) -> tuple[Token, str]:
    """The complement's most telling word, and the construction that it stands in."""
    place, shapes = clause.complement.head, clause.tagged.shapes
    if clause.kind in ("clause", "question"):
        place = max(shapes.find("V", place, clause.complement.stop), place)
    word = clause.token(place)
    following = clause.token(skip(shapes + ".", place + 1, "Bc"))
    if word.lemma in word_set("supporting") and following.shape in "PGA":
        return following, f"{word.lemma} {following.shape}"
    return word, word.shape
