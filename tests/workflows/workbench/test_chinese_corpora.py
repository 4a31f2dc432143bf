"""The workbench on Chinese text, beside a Portuguese corpus."""

import pytest

from lexmente.chinese.segmenting import words
from lexmente.domain.errors import InputError
from lexmente.formats import charts

pytestmark = pytest.mark.filterwarnings("error:Glyph")


@pytest.fixture
def both(lexicon, write):
    lexicon.add_corpus("pt", write("pt.txt", "A casa caiu rapidamente."))
    text = "老师十分重视阅读。校长十分重视体育。\n\n家長十分重視睡眠。"
    lexicon.add_corpus("zh", write("zh.txt", text), task="chinese")
    return lexicon


def test_a_word_that_is_no_target_is_counted_in_the_tasks_corpora(both):
    assert list(both.stats("casa")["corpus"]) == ["pt"]
    assert list(both.stats("阅读", task="chinese")["corpus"]) == ["zh"]


def test_its_lines_come_from_any_corpus(both):
    assert [line.form for line in both.concordance("阅读")] == ["阅读"]
    assert [line.form for line in both.concordance("casa", task="chinese")] == ["casa"]


def test_collocates_are_words(both):
    assert words("２０个 ＡＢＣ，好") == ["２０", "个", "ａｂｃ", "好"]
    table = both.collocates("十分", task="chinese", left=0, right=1, at_least=1)
    assert table[["collocate", "together", "total"]].to_numpy().tolist() == [
        ["重视", 2, 2],
        ["重視", 1, 1],
    ]


def test_an_adverb_takes_only_its_own_usages(both, write):
    key = next(both.concordance(task="chinese")).id
    own = "choose from shifen_adjective, shifen_verb, none"
    with pytest.raises(InputError, match=own):
        both.label(key, "jiu_then", "ana")
    path = write("a.csv", "text,lemma,label\n水十分凉。,十分,jiu_then\n")
    with pytest.raises(InputError, match=own):
        both.import_instances(path, task="chinese")


def test_a_chart_never_shows_boxes_for_characters(tmp_path, monkeypatch):
    monkeypatch.setattr("matplotlib.font_manager.fontManager.get_font_names", list)
    charts.draw_bars(tmp_path / "a.svg", ["十分"], {"a": [1]}, "", "")
    assert "十分" in (tmp_path / "a.svg").read_text("utf-8")
    with pytest.raises(InputError, match="SVG"):
        charts.draw_bars(tmp_path / "a.png", ["十分"], {"a": [1]}, "", "")
    assert not (tmp_path / "a.png").exists()
