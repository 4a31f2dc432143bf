import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexmente.domain.errors import InputError
from lexmente.formats.toml_files import TomlFile, toml_text

KEYS = {"note": str, "words": [str], "parts": [{"code!": str, "size": int}]}
keys = st.sampled_from(["a", "b", "long_key"])
values = st.recursive(
    st.text() | st.booleans() | st.integers(0, 99),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner),
    max_leaves=8,
)


@given(st.dictionaries(keys, values))
def test_what_is_written_reads_back(table):
    assert tomllib.loads(toml_text(table)) == table


@given(st.dictionaries(keys, values))
def test_no_value_hides_the_line_of_a_later_fault(tmp_path_factory, table):
    path, text = tmp_path_factory.getbasetemp() / "any.toml", toml_text(table) + "note = 1\n"
    path.write_bytes(text.encode())
    with pytest.raises(InputError, match=f"line {text.count(chr(10))}: note is 1"):
        TomlFile(path, KEYS).require_faultless()


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_every_fault_has_its_line(write, line_end):
    text = '''# code = "a comment"
note = """three
lines = "with" [signs] #
"""
words = [
    'fine',  # 3
    4,
]
"odd key".more = 1979-05-27 07:32:00
other = [  # nothing
]

[[parts]]
code = "a"

[[parts]]
size = -1
'''
    with pytest.raises(InputError) as raised:
        TomlFile(write("a.toml", text.replace("\n", line_end)), KEYS).require_faultless()
    *faults, _ = (
        line.split("a.toml, ")[-1].split(";")[0] for line in str(raised.value).split("\n")
    )
    assert faults == [
        "line 7: words holds 4",
        "line 9: unknown key 'odd key'",
        "line 10: unknown key 'other'",
        "line 17: code is missing",
        "line 17: size is -1",
    ]
