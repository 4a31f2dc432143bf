import pytest

from lexmente.domain.errors import InputError
from lexmente.formats.component_cells import OFFSETS
from lexmente.formats.mmax2 import read_mmax2


@pytest.fixture
def project(write):
    def read(pointer, extra=""):
        levels = '<level name="modal">$_m.xml</level><level name="Args">$_a.xml</level>'
        write("common_paths.xml", f"<p>{levels}</p>")
        words = (f'<word id="w{n}">{w}</word>' for n, w in enumerate(["Rui", "quer", "vir"]))
        write("b_words.xml", f"<words>{''.join(words)}</words>")
        trigger = f'<markable id="m1" span="w1" label="volition" target="{pointer}"/>'
        write("b_m.xml", f'<m>{trigger}<markable id="m4" span="w0"/>{extra}</m>')
        write("b_a.xml", '<m><markable id="m4" span="w2"/></m>')
        ((_, row),) = read_mmax2(write("b.mmax", "<p><words>b_words.xml</words></p>"), ["target"])
        return row

    return read


@pytest.mark.parametrize(
    ("pointer", "span"), [("m4", "0..3"), ("modal:m4", "0..3"), ("args:m4", "9..12")]
)
def test_a_pointer_is_followed_into_its_own_level(project, pointer, span):
    assert project(pointer)["target" + OFFSETS] == span


def test_a_pointer_into_an_unknown_level(project):
    with pytest.raises(InputError, match="points to other:m4"):
        project("other:m4")


def test_an_id_used_twice(project):
    with pytest.raises(InputError, match="two markables have the id m4"):
        project("m4", '<markable id="m4" span="w2"/>')
