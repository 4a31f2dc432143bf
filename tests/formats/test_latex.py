import random

import pytest
from typesetting import typeset

from lexmente.formats import latex_text
from lexmente.formats.rows import write_rows

CHINESE = "他十分钟以后就来了，真的！"
TEXTS = {
    "prose": "Francamente, a reunião de amanhã já não interessa à direção. " * 9,
    "signs": r"""-- --- ,, !` ?` '' "a" <<a>> 50% $x$ #1 {~^\} [x] * a_b & \input{x} | 2.º € «—»""",
    "address": "https://exemplo.pt/" + "uma_pasta/" * 60,
    "unbroken": "W" * 700,
    "longer than a page": "palavra comprida " * 1500,
    "chinese": CHINESE * 40,
    "chinese marks": "！" * 300,
    "other scripts": "λόγος Привет ʃɐ ≥ ✓ 한국어 ẽ",
    "emoji": "😀👍🎉" * 90,
}


@pytest.fixture
def source(tmp_path):
    def written(rows, columns=()):
        write_rows(rows, output=tmp_path / "table.tex", columns=columns)
        return tmp_path / "table.tex"

    return written


def letters(text):
    return "".join(text.split())


@pytest.mark.parametrize(
    ("text", "engine"),
    [
        ("«Ação» — 2.º, 5 €…", "pdflatex"),
        ("ac\u0327a\u0303o\u00a0bem\u2011feita\u200b\ufe0f", "pdflatex"),
        ("\ud800\ufffe\x1b", "pdflatex"),
        (CHINESE, "xelatex"),
        ("λόγος", "xelatex"),
        ("😀", "xelatex"),
    ],
)
def test_the_first_line_names_the_engine(source, text, engine):
    rows = [{"text": "sim"}] * 1500 + [{"text": text}]
    assert source(rows).read_text("utf-8").startswith(f"% !TeX program = {engine}\n")


def test_columns_that_do_not_fit_go_on_beside_what_tells_the_rows_apart(source):
    row = {"lemma": "só"} | {f"test{number}": "doubtful" for number in range(40)}
    tables = source([row, row]).read_text("utf-8").split(r"\begin{longtable}")[1:]
    assert len(tables) == 3
    assert all("\n\\# & lemma & test" in table and "\n2 & só & " in table for table in tables)
    assert sum(table.count("doubtful") for table in tables) == 80


@pytest.mark.slow
@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_any_text_is_printed_whole(source, text):
    printed = typeset(source([{"Ξ": text}] if latex_text.needs_xelatex(text) else [{"Z": text}]))
    body = [line for line in printed.splitlines() if not (line.isdigit() or line in "ZΞ")]
    assert letters("".join(body)) == letters(text)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_tables_of_any_shape_fit(source, seed):
    chance = random.Random(seed)
    texts = [t for t in TEXTS.values() if seed % 2 or not latex_text.needs_xelatex(t)]

    def cell(longest):
        return chance.choice(texts)[: chance.randint(0, longest)]

    lengths = chance.choices([3, 12, 60, 900], k=chance.choice([3, 9, 50]))
    columns = {f"{n}{cell(length)}": length for n, length in enumerate(lengths)}
    rows = [{name: cell(length) for name, length in columns.items()} for _ in range(8)]
    assert typeset(source(rows))


@pytest.mark.slow
@pytest.mark.parametrize("other", ["", "λ"], ids=["pdflatex", "xelatex"])
def test_no_character_is_wider_than_we_reckon(source, other):
    characters = [c for c in map(chr, range(0x21, 0x2200)) if not latex_text.needs_xelatex(c)]
    rows = [{"a": character * 300} for character in characters]
    assert "ããã" in typeset(source([*rows, {"a": other}]))


@pytest.mark.slow
def test_a_character_that_no_font_has_is_printed_as_its_code(source, monkeypatch):
    monkeypatch.setitem(latex_text.TEMPLATES, "borrowed_fonts", ["No Such Font"])
    printed = typeset(source([{"a": "U+5C31"}, {"a": "就" * 900}]))
    assert printed.count("U+5C31") == 901


@pytest.mark.slow
@pytest.mark.parametrize(
    ("columns", "shown"), [((), "No rows."), (["left", "right"], "left right")]
)
def test_no_rows(source, columns, shown):
    assert shown in typeset(source([], columns))
