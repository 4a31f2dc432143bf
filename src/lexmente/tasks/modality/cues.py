"""Describe a trigger's clause as cues: short facts such as `subject=person`."""

from lexmente.domain.analysed import Token
from lexmente.tasks.cues import read_templates
from lexmente.tasks.modality.clause import Clause
from lexmente.tasks.modality.phrases import IN_VERB_GROUP, opener, phrases
from lexmente.tasks.modality.subjects import antecedent
from lexmente.tasks.modality.words import word_set

_TEMPLATES = read_templates("modality")
_CONTENT = frozenset(
    {"noun", "adjective", "finite", "infinitive", "gerund", "participle", "adverb"}
)
_TELLING = frozenset({"number", "name", "adjective", "not", "finite", "infinitive"})
_NOUNS = ("noun", "name", "pronoun")
_CLASSES_AT = 6  # among the trigger's cues
_NEARBY = 20  # words on each side
_INSIDE = 15  # words after the trigger


def clause_cues(clause: Clause, frame: str) -> list[str]:
    token, tree = clause.token, clause.sentence.tree
    own, verb = token(clause.first), token(clause.verb)
    noun = None if clause.subject is None else antecedent(clause.sentence, clause.subject)
    subjects = _subject_kinds(clause, noun)
    subject = subjects[0]
    tense = verb.tense or verb.role
    negated = "negated" if clause.negated else "affirmed"
    takes, place = _complement_of(clause)
    head, voice = _main_word(clause, place)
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
        complement=token(place),
        after_complement=token(place + 1),
        relation=tree.relation(clause.word),
        opener=opener(clause.sentence, clause.word),
    )
    cues[_CLASSES_AT:_CLASSES_AT] = [
        *[f"subject={kind}" for kind in subjects],
        *[f"complement={name},{voice}" for name in heads],
    ]
    for name, value in (("subject", subject), ("polarity", negated), ("tense", tense)):
        cues += [f"complement and {name}={one},{value}" for one in heads]
    if noun is not None:
        cues += _subject_cues(clause, noun, subject)
    cues += _dependent_cues(clause, "has", clause.word)
    if clause.complement is not None:
        cues += _dependent_cues(clause, "complement has", clause.complement)
        cues += _complement_cues(clause, clause.complement)
    cues += _sentence_cues(clause, tense)
    if frame == "auxiliary":  # it says little by itself; for other triggers these are noise
        cues += _nearby_cues(clause)
    return list(dict.fromkeys(cues))


def _complement_of(clause: Clause) -> tuple[str, int]:
    """The kind of its complement, as `de infinitive`, and the place of its first verb or noun.

    The next words say this more surely than the tree does, unless an aside comes first.
    """
    tokens, place = clause.sentence.tokens, _next_word(clause, clause.last)
    if tokens[place].role == "comma" and clause.complement is not None:
        place = _next_word(clause, phrases(clause.sentence, [clause.complement])[0] - 1)
    link = ""
    if tokens[place].role == "preposition":
        link, place = f"{tokens[place].form} ", _next_word(clause, place)
    role = tokens[place].role
    kind = "noun" if role in ("determiner", "number", *_NOUNS) else role
    wanted = {"noun": _NOUNS, "that": ("finite",)}.get(kind, (role,))
    near = range(place, min(place + _INSIDE, len(tokens)))
    return link + kind, next((one for one in near if tokens[one].role in wanted), place)


def _next_word(clause: Clause, place: int) -> int:
    """The place of the next word that is no adverb, clitic or quotation mark."""
    place += 1
    while clause.token(place).role in (*IN_VERB_GROUP, ""):
        place += 1
    return min(place, len(clause.sentence.tokens) - 1)


def _main_word(clause: Clause, place: int) -> tuple[Token, str]:
    """The complement's most telling word, and the construction that it stands in."""
    word, following = clause.token(place), clause.token(_next_word(clause, place))
    is_predicate = following.role in ("participle", "gerund", "adjective")
    if word.lemma in word_set("supporting") and is_predicate:
        return following, f"{word.lemma} {following.role}"
    return word, word.role


def _subject_kinds(clause: Clause, noun: int | None) -> tuple[str, ...]:
    verb, head = clause.token(clause.verb), clause.token(noun)
    if verb.person in ("1", "2"):
        return (verb.person_number,)
    if noun is None:
        return ("se" if clause.has_se else f"unsaid {verb.role}",)
    if head.tag == "PRON":
        return ("thing pronoun" if head.lemma in word_set("thing_pronoun") else "person",)
    if head.role == "name" and not head.classes:
        return (f"name after {clause.token(noun - 1).role == 'determiner'}",)
    return head.classes or (head.role,)


def _subject_cues(clause: Clause, noun: int, kind: str) -> list[str]:
    head, verb = clause.token(noun), clause.token(clause.verb)
    determiner = clause.token(next(iter(clause.sentence.tree.dependents(noun, "det")), None))
    return [
        f"subject word={head.lemma}",
        f"subject ending={head.lemma[-3:]}",
        f"subject opens={determiner.lemma}",
        f"subject and number={kind},{verb.person_number}",
        f"relative={noun != clause.subject},{verb.tense}",
    ]


def _dependent_cues(clause: Clause, name: str, head: int) -> list[str]:
    """The relation of each dependent of a word, alone and with its lemma and classes."""
    tree = clause.sentence.tree
    cues: list[str] = []
    for one in tree.dependents(head):
        if (relation := tree.relation(one)) != "punct":
            cues += (f"{name}={relation}", f"{name} word={relation} {clause.token(one).lemma}")
            cues += [f"{name}={relation} {kind}" for kind in clause.token(one).classes]
    return cues


def _complement_cues(clause: Clause, complement: int) -> list[str]:
    end = min(phrases(clause.sentence, [complement])[-1], clause.last + _INSIDE)
    cues, preposition = [], ""
    for place, word in enumerate(clause.sentence.tokens[clause.last + 1 : end + 1]):
        if word.role == "preposition":
            preposition = word.lemma
        if word.role == "preposition" or word.role in _CONTENT:
            cues.append(f"inside={word.lemma}")
        if word.role in _TELLING and place:
            cues.append(f"inside role={word.role}{word.tense}")
            cues.append(f"inside phrase={preposition} {word.role}")
        for name in word.classes:
            cues += (f"inside class={name}", f"inside phrase={preposition} {name}")
    return cues


def _sentence_cues(clause: Clause, tense: str) -> list[str]:
    """Names and numbers mark a report, where a rule or an opinion has few."""
    tokens = clause.sentence.tokens
    roles = [word.role for word in tokens[max(clause.first - _NEARBY, 0) : clause.last + _NEARBY]]
    names, numbers = roles.count("name"), roles.count("number")
    return [
        f"names={min(names, 3)}",
        f"numbers={min(numbers, 2)}",
        f"names or numbers and tense={names + numbers > 0},{tense}",
        f"quoted={'' in roles}",
        f"opening={tokens[0].lemma}",
        f"question={clause.token(len(tokens) - 2).form == '?'}",
    ]


def _nearby_cues(clause: Clause) -> list[str]:
    tokens, start = clause.sentence.tokens, max(clause.first - _NEARBY, 0)
    around = tokens[start : clause.first] + tokens[clause.last + 1 : clause.last + _NEARBY]
    cues = [f"near={word.lemma}" for word in around if word.role in _CONTENT]
    cues += [f"near class={name}" for word in around for name in word.classes]
    cues += [f"near tense={word.tense}" for word in around if word.role == "finite"]
    return cues
