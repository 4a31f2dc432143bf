from lexmente.chinese import analysis as chinese
from lexmente.portuguese import analysis as portuguese
from lexmente.tasks.cues import Templates


def test_both_languages_give_words_with_their_spans_as_written():
    (hasty,), (traditional,) = portuguese.analyse(["vc saiu do bar"]), chinese.analyse(["他已經來"])
    assert [word.lemma for word in hasty.tokens] == ["você", "sair", "de", "o", "bar", "|"]
    assert (hasty.starts, hasty.ends) == ([0, 3, 8, 8, 11], [2, 7, 10, 10, 14])
    assert [word.lemma for word in traditional.tokens] == ["他", "已经", "来", "|"]
    assert (traditional.starts, traditional.ends) == ([0, 1, 3], [1, 3, 4])


def test_templates_read_the_neighbours_past_quotation_marks():
    (sentence,) = portuguese.analyse(['Bem, "ainda" chove.'])
    left, _, right = sentence.context(sentence.places(6, 11))
    templates = Templates(["before={l2.lemma} {l1.lemma}", "100% {r1.role},{r2.role}", "{own}"])
    assert templates.around(left, right, own="%s") == ["before=bem comma", "100% finite,edge", "%s"]
