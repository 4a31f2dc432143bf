"""Read and write CoNLL-U (https://universaldependencies.org/format.html)."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count, repeat

from lexmente.domain.errors import InputError
from lexmente.domain.trees import ROOT, Tree
from lexmente.domain.words import Sentence, Word, WordFields, clean_form

MAX_SENTENCE_LINES = 20_000

_NumberedRows = list[tuple[int, list[str]]]
_Token = tuple[list[str], list[list[str]]]  # its row, and the rows of its words

_UNFILLED = ("", "_")
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_NUMBER = re.compile(r"[0-9]{1,9}")
_TEXT = re.compile(r"#\s*text\s*=(.*)", re.DOTALL)
_NUMBERS = tuple(map(str, range(1, 200)))  # ready-made, as formatting them shows in the profile
_WORD_LINE = re.compile(r"(?<![^\r\n])(([0-9]+)\t[^\r\n]*\t)([^\t\r\n]*)")
_BLANK_LINE = re.compile(r"(?>\r\n|[\r\n])\s*[\r\n]")
_SENTENCE_ID = re.compile(r"#\s*sent_id\s*=")


@dataclass(frozen=True, slots=True)
class Record(Sentence):
    """A sentence as read, with its comment lines and the ten columns of every other line.

    `source` is its part of the file, unchanged, with the blank line after it.
    """

    comments: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    source: str = ""


def read_sentences(
    lines: Iterable[str], name: str, *, check_trees: bool = False
) -> Iterator[Record]:
    """Stream the sentences of a file. `name` is for error messages.

    The text is rebuilt from the tokens if there is no text comment, or if it is not theirs.
    A sentence whose heads make no tree is read without one, or with `check_trees` refused.
    """
    comments: list[str] = []
    rows: _NumberedRows = []
    source: list[str] = []
    record: Record | None = None  # held back until the next starts, to take any lines left over
    for number, whole in enumerate(lines, start=1):
        line = whole.rstrip("\r\n")
        source.append(whole if whole != line else line + "\n")
        if line.startswith("#"):
            comments.append(line)
        elif line.strip():
            if record:
                yield record
                record = None
            rows.append((number, line.split("\t")))
        elif rows:
            record = _record(comments, rows, "".join(source), name, check_trees)
            comments, rows, source = [], [], []
        if len(rows) + len(comments) > MAX_SENTENCE_LINES:
            raise InputError(
                f"{name}, line {number}: a sentence of over {MAX_SENTENCE_LINES} lines; "
                "separate sentences with blank lines"
            )
    if rows:
        yield _record(comments, rows, "".join(source), name, check_trees)
    elif record:
        yield replace(record, source=record.source + "".join(source))


def _record(
    comments: list[str], rows: _NumberedRows, source: str, name: str, check_trees: bool
) -> Record:
    tokens = _tokens(rows, name)
    texts = [found[1].strip() for found in map(_TEXT.match, comments) if found]
    text = texts[0] if texts else ""
    starts = _align(text, [token[1] for token, _ in tokens])
    if starts is None:
        text, starts = "", []
        for token, _ in tokens:
            starts.append(len(text))
            text += token[1] if "SpaceAfter=No" in token[9].split("|") else token[1] + " "
        text = text.removesuffix(" ")
    words = [
        Word(row[1], row[2], row[3], row[5], start, start + len(token[1]))
        for start, (token, parts) in zip(starts, tokens, strict=True)
        for row in parts
    ]
    word_rows = [row for _, parts in tokens for row in parts]
    tags, tree = [row[4] for row in word_rows], _tree(word_rows)
    if check_trees and not tree:
        _refuse_broken_tree([(number, row) for number, row in rows if row[0].isdigit()], name)
    paragraph = any(comment.startswith("# newpar") for comment in comments)
    return Record(text, words, tags, paragraph, tree, comments, [row for _, row in rows], source)


def _tree(rows: Sequence[Sequence[str]]) -> Tree | None:
    """The tree in HEAD and DEPREL, unless they are unfilled or make no tree."""
    if not all(_NUMBER.fullmatch(row[6]) and row[7] not in _UNFILLED for row in rows):
        return None
    tree = Tree([int(row[6]) - 1 for row in rows], [row[7] for row in rows])
    return tree if tree.is_whole() else None


def _refuse_broken_tree(words: _NumberedRows, name: str) -> None:
    """Say why the words make no tree, unless none was meant.

    Tokenizers fill HEAD with numbers of no meaning, so a tree needs something in both columns.
    """
    if all(any(row[column] not in _UNFILLED for _, row in words) for column in (6, 7)):
        line, cause = _tree_fault(words)
        raise InputError(
            f"{name}, line {line}: {cause}, so the sentence has no tree; correct it, put _ in its "
            "HEAD column to have it parsed, or replace all trees with `lexmente parse --reparse`"
        )


def _tree_fault(words: _NumberedRows) -> tuple[int, str]:
    """The line and the cause of the first fault."""
    for line, row in words:
        if row[6] in _UNFILLED or row[7] in _UNFILLED:
            return line, f"word {row[0]} lacks its {'HEAD' if row[6] in _UNFILLED else 'DEPREL'}"
        if not _NUMBER.fullmatch(row[6]) or int(row[6]) > len(words):
            return line, f"the HEAD {row[6][:20]!r} is no word's ID"
    heads = [int(row[6]) - 1 for _, row in words]
    roots = [place for place, head in enumerate(heads) if head == ROOT]
    if len(roots) > 1:
        return words[roots[1]][0], f"words {roots[0] + 1} and {roots[1] + 1} both have the HEAD 0"
    rooted = Tree(heads, ()).phrase(roots[0]) if roots else []
    place = min(set(range(len(heads))).difference(rooted))
    for _ in heads:  # so many steps from a word that leads to no root end in the circle itself
        place = heads[place]
    return words[place][0], f"the heads of word {place + 1} lead round in a circle"


def _tokens(rows: _NumberedRows, name: str) -> list[_Token]:
    tokens: list[_Token] = []
    seen = covered = 0
    for number, row in rows:
        place = f"{name}, line {number}"
        if len(row) != 10 or not all(map(str.strip, row[:2])):
            raise InputError(
                f"{place}: CoNLL-U needs 10 filled columns separated by tabs; "
                "correct the line, or check that the file is CoNLL-U"
            )
        found = _ID.fullmatch(row[0])
        if found and found[2] == ".":
            continue
        if not found or int(found[1]) != seen + 1:
            raise InputError(
                f"{place}: the ID is {row[0][:20]!r} where word {seen + 1} should be; "
                "number words from 1, and separate sentences with blank lines"
            )
        if found[2]:
            if covered > seen or int(found[3]) <= seen + 1:
                raise InputError(
                    f"{place}: the range {row[0]} is too short or overlaps; correct it"
                )
            covered = int(found[3])
            tokens.append((row, []))
            continue
        seen += 1
        if seen > covered:
            tokens.append((row, []))
        tokens[-1][1].append(row)
    if covered > seen or not seen:
        raise InputError(f"{name}, line {rows[-1][0]}: the sentence lacks its last words; add them")
    return tokens


def _align(text: str, forms: list[str]) -> list[int] | None:
    """Where each form starts in the text, unless the text is something else."""
    starts, position = [], 0
    for form in forms:
        start = text.find(form, position)
        if start < 0 or text[position:start].strip():
            return None
        starts.append(start)
        position = start + len(form)
    return starts if position == len(text) else None


def format_sentence(sentence: Sentence, identifier: str) -> str:
    """A sentence with at least one word, and the blank line after it. XPOS holds its tags."""
    newpar, tree = sentence.starts_paragraph, sentence.tree
    return format_words(sentence.text, sentence.words, sentence.tags, identifier, newpar, tree)


def format_words(
    source: str,
    words: Sequence[WordFields],
    tags: Iterable[str],
    identifier: str,
    newpar: bool,
    tree: Tree | None = None,
) -> str:
    """What `format_sentence` gives, from the parts of a sentence.

    The text comment has single spaces and the words' clean forms, as the format requires.
    """
    lines: list[str] = []
    text: list[str] = []
    starts = [word[4] for word in words[1:]]  # of each word's successor
    starts.append(-1)
    previous = -1
    numbers = chain(_NUMBERS, map(str, count(len(_NUMBERS) + 1)))
    links = _links(tree) if tree else repeat("_\t_")
    for number, (form, lemma, upos, feats, start, end), tag, link, following in zip(
        numbers, words, tags, links, starts, strict=False
    ):
        rest = "_\t_\n"
        if start == previous:
            pass  # its token has been written
        elif following > end:
            text.append(form + " ")
        elif following == start:
            previous, last = start, int(number) + 1
            while starts[last - 1] == start:
                last += 1
            token = clean_form(source[start:end])
            joined = starts[last - 1] == end
            text.append(token if joined else token + " ")
            misc = "SpaceAfter=No" if joined else "_"
            lines.append(f"{number}-{last}\t{token}\t_\t_\t_\t_\t_\t_\t_\t{misc}\n")
        else:
            text.append(form)
            if following == end:
                rest = "_\tSpaceAfter=No\n"
        lines.append(f"{number}\t{form}\t{lemma}\t{upos}\t{tag}\t{feats}\t{link}\t{rest}")
    paragraph = "# newpar\n" if newpar else ""
    comments = f"{paragraph}# sent_id = {identifier}\n# text = {''.join(text).rstrip(' ')}\n"
    return f"{comments}{''.join(lines)}\n"


def _links(tree: Tree) -> list[str]:
    """The columns HEAD and DEPREL of each word."""
    return [f"{head + 1}\t{name}" for head, name in zip(tree.heads, tree.relations, strict=True)]


def format_as_read(record: Record) -> str:
    """A record as its file has it, and the closing blank line if the file lacks that."""
    source = record.source
    if _BLANK_LINE.search(source, source.rindex("\t".join(record.rows[-1]))):
        return source
    return source + ("\r\n" if source.endswith("\r\n") else "\n")


def with_misc(block: str, edit: Callable[[int, list[str]], list[str]]) -> str:
    """CoNLL-U in which `edit` has rewritten the MISC of each word, given its id and its items."""

    def edited(line: re.Match[str]) -> str:
        old = [] if line[3] in ("_", "") else line[3].split("|")
        new = edit(int(line[2]), old)
        return line[0] if new == old else line[1] + ("|".join(new) or "_")

    return _WORD_LINE.sub(edited, block)


def format_retagged(record: Record, sentence: Sentence, identifier: str) -> str:
    """A record with the lemmas, tags, features and any tree of `sentence`; the rest is as read."""
    lines = [f"# text = {record.text}" if _TEXT.match(line) else line for line in record.comments]
    if not any(map(_SENTENCE_ID.match, lines)):
        lines.append(f"# sent_id = {identifier}")
    if not any(map(_TEXT.match, lines)):
        lines.append(f"# text = {record.text}")
    analyses = zip(sentence.words, sentence.tags, strict=True)
    links = iter(_links(sentence.tree)) if sentence.tree else None
    for row in record.rows:
        if row[0].isdigit():
            word, tag = next(analyses)
            link = [next(links)] if links else row[6:8]
            row = [*row[:2], word.lemma, word.upos, tag, word.feats, *link, *row[8:]]
        lines.append("\t".join(cell or "_" for cell in row))
    return "\n".join(lines) + "\n\n"
