import pytest


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("大会今天开幕\n代表们一到会场就开始了讨论。", "代表们一到会场就开始了讨论。"),
        ("代表们一到会场\n就开始了讨论。", "代表们一到会场\n就开始了讨论。"),
    ],
)
def test_a_heading_is_a_sentence_but_a_wrapped_line_is_not(shipped, text, sentence):
    assert [hit.sentence for hit in shipped.annotate(text, task="chinese")] == [sentence]
