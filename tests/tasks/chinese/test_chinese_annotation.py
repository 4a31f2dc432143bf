import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexmente.portuguese.sentences import sentences_at, split_sentences
from lexmente.tasks.chinese.constructions import constructions


def labels(lexicon, text):
    return [(hit.form, hit.label) for hit in lexicon.annotate(text, task="chinese")]


@pytest.mark.parametrize(
    ("text", "form", "label"),
    [
        ("他一到家就睡了。", "就", "jiu_then"),
        ("如果明天下雨，比赛就改期。", "就", "jiu_consequence"),
        ("这就是我们的学校。", "就", "jiu_emphasis"),
        ("她八岁便学会了游泳。", "便", "bian_early"),
        ("话音刚落，对方便挂了电话。", "便", "bian_then"),
        ("他一退休便携家人回了乡下。", "便", "bian_then"),
        ("省委副书记、省长王某分别看望了两位老人。", "分别", "fenbie_one_to_many"),
        ("大豆和水稻分别增产5％和8％。", "分别", "fenbie_respectively"),
        ("他爱吃水果，特别是葡萄。", "特别", "tebie_especially"),
        ("参观者已达３０００人。", "已", "yi_quantity"),
        ("校长十分重视体育。", "十分", "shifen_verb"),
        ("先后有五位厂长来过。", "先后", "xianhou_many_subjects"),
        ("他先後在三個國家工作過。", "先後", "xianhou_one_subject"),
        ("這件事特\n別重要。", "特\n別", "tebie_degree"),
    ],
)
def test_usages(shipped, text, form, label):
    assert labels(shipped, text) == [(form, label)]


@pytest.mark.parametrize(
    "text",
    [
        "这是一项了不起的成就。",
        "政府努力扩大就业。",
        "政府努力擴大就業。",
        "两国就渔业问题交换了意见。",
        "这里买菜很方便。",
        "这里买菜很方\n便。",
        "走过去要十分钟。",
        "走過去要十分鐘。",
        "客人已经到了。",
        "这是一台便携设备。",
        "就是天上下刀子，我们也要去。",
        "她获得了评委会特别贡献奖。",
        "他访问了香港特别行政区。",
    ],
)
def test_what_is_no_target(shipped, text):
    assert labels(shipped, text) == []


@pytest.mark.parametrize(
    "text",
    [
        "这一部分别人写过。",
        "這一部分別人寫過。",
        "这一部分\n别人写过。",
        "这些成分别名很多。",
        "他的祖先后来搬到了南方。",
        "他的祖先後來搬到了南方。",
        "他先后悔，然后道歉。",
        "请你先后退一步。",
        "取得领先后，他们放松了。",
        "这是独特别致的设计。",
        "这个模特别墅很大。",
        "第十分队到了。",
        "我们八点十分出发。",
        "这道题扣了十分。",
        "这份便当很好吃。",
        "她激动得难以自已。",
    ],
)
def test_characters_of_other_words_are_no_candidate(shipped, text):
    assert shipped.annotate(text, task="chinese", rejected=True) == []


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("干部分别发言。", "分别"),
        ("排名前十分别是这些国家。", "分别"),
        ("他先后来到北京和上海。", "先后"),
        ("他先后退出两个组织。", "先后"),
        ("她特别致电感谢。", "特别"),
        ("这件衣服十分别致。", "十分"),
        ("他们十分钟爱这里。", "十分"),
        ("这一点十分重要。", "十分"),
        ("张三十分高兴。", "十分"),
        ("他便当上了厂长。", "便"),
    ],
)
def test_an_adverb_is_kept_beside_characters_that_could_join_it(shipped, text, form):
    assert [found for found, _ in labels(shipped, text)] == [form]


@pytest.mark.parametrize(
    ("group", "side", "clause", "main"),
    [
        ("linking", 0, "他一进门", "as soon as"),
        ("linking", 0, "只要早在春天播种", "condition"),
        ("linking", 1, "是整整三年", "be an amount"),
        ("aspect", 1, "建成0座", "amount at the end"),
        ("distributive", 0, "中国、日本和韩国", "subject is a long list"),
        ("distributive", 0, "市委常委、副市长李某", "single subject"),
    ],
)
def test_a_clause_has_its_main_construction(group, side, clause, main):
    assert constructions(group)[side].found_in(clause)[0] == main


def test_offsets_count_characters_and_sentences_end_at_wide_stops(command, write):
    text = "😀他说：“我马上就到。”路上十分拥挤！\r\n车已开走"
    rows = command("annotate", "--task", "chinese", write("a.txt", text), "--format", "json").rows
    assert [(text[row["start"] : row["end"]], row["sentence"]) for row in rows] == [
        ("就", "😀他说：“我马上就到。”"),
        ("十分", "路上十分拥挤！"),
        ("已", "车已开走"),
    ]


@given(st.text("就便已十分特別先後成业。”！ \n\x00\ud8001a，", max_size=30))
def test_any_text_gives_hits_at_their_offsets(shipped, text):
    for hit in shipped.annotate(text, task="chinese", rejected=True):
        assert text[hit.start : hit.end] == hit.form
        assert hit.form in hit.sentence


@given(st.text("雨。！”」， \na.", max_size=20))
def test_a_sentence_is_the_same_however_it_is_found(text):
    for start, end in split_sentences(text):
        inside = [place for place in range(start, end) if text[place] == "雨"]
        assert sentences_at(text, inside) == [(start, end)] * len(inside)


def test_given_words_and_tags_are_believed(command):
    text = "他/r 就/p 来/v 。/w 有/v 成就/n ，/w 早就/d 知道/v 。/w 写/v 成/v 就/d 寄/v 十/m 分/q"
    arguments = ("annotate", "--task", "chinese", "--input", "tagged", "-", "--format", "json")
    rows = command(*arguments, stdin=text).rows
    assert [(row["sentence"], row["start"], row["line"]) for row in rows] == [
        ("有成就，早就知道。", 5, 1),
        ("写成就寄十分", 2, 1),
    ]


def test_portuguese_tokens_are_not_written_for_chinese(command):
    result = command("annotate", "--task", "chinese", "-", "--format", "conllu", stdin="就", code=2)
    assert "Portuguese only" in result.stderr


def test_a_word_inside_a_longer_one_can_be_labelled(lexicon, write):
    rows = "text\tstart\tend\tlabel\n很有成就的人\t3\t4\tnone\n他一来就走\t3\t4\tjiu_then\n"
    report = lexicon.evaluate(write("a.tsv", rows), task="chinese")
    assert (report["n"], report["accuracy"]) == (2, 1)


def test_only_annotation_needs_the_extra(db):
    program = """
import sys, lexmente
sys.modules.update(rjieba=None, opencc=None, pycrfsuite=None)
lexicon = lexmente.open(sys.argv[1])
print(lexicon.lookup("就").id, len(list(lexicon.concordance("就", task="chinese"))))
lexicon.annotate("他就来。", task="chinese")"""
    result = subprocess.run([sys.executable, "-X", "utf8", "-c", program, db], capture_output=True)
    assert result.stdout.split() == [b"jiu", b"0"]
    assert b"pip install 'lexmente[chinese]'" in result.stderr
