import numpy as np
import pytest

from lexmente.domain.errors import InputError
from lexmente.formats.word2vec import read_vectors, write_vectors
from lexmente.formats.word_tests import read_test_set

WORDS = ["</s>", "ação", "R$\xa000", "100%", "好", "NA"]
MATRIX = np.random.default_rng(0).normal(size=(6, 5)).astype(np.float32)


@pytest.mark.parametrize("name", ["v.txt", "v.bin", "v.vec.gz", "v.bin.gz"])
def test_we_and_gensim_read_each_others_files(tmp_path, name):
    keyed = pytest.importorskip("gensim.models").KeyedVectors
    path, binary = tmp_path / name, ".bin" in name
    write_vectors(path, WORDS, MATRIX)
    theirs = keyed.load_word2vec_format(str(path), binary=binary)
    assert theirs.index_to_key == read_vectors(path)[0] == WORDS
    theirs.save_word2vec_format(str(path), binary=binary)
    words, matrix = read_vectors(path)
    assert words == WORDS
    assert np.array_equal(matrix, MATRIX)


@pytest.mark.parametrize("name", ["v.txt", "v.bin"])
def test_a_file_cut_anywhere_is_refused(tmp_path, name):
    path = tmp_path / name
    write_vectors(path, WORDS, np.full((6, 3), 0.125, np.float32))
    whole = path.read_bytes()
    for size in range(len(whole) - 1):
        path.write_bytes(whole[:size])
        with pytest.raises(InputError, match=name):
            read_vectors(path)


def test_binary_records_may_straddle_blocks(tmp_path):
    matrix = np.random.default_rng(1).normal(size=(3000, 300)).astype(np.float32)
    write_vectors(tmp_path / "v.bin", [f"w{n}" for n in range(3000)], matrix)
    assert np.array_equal(read_vectors(tmp_path / "v.bin")[1], matrix)


def test_a_repeated_word_keeps_its_first_vector(write):
    words, matrix = read_vectors(write("v.txt", "\ufeff3 2\r\na 1 2 \r\nb 3 4\r\na 5 6"))
    assert (words, matrix.tolist()) == (["a", "b"], [[1, 2], [3, 4]])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a 1 2\n", "not a word2vec header"),
        ("0 2\n", "0 words"),
        ("99999999999 300\n", "numbers in all"),
        ("1 2\na 1\n", "line 2"),
        ("1 2\na 1 2 3\n", "line 2"),
        ("2 2\na 1 2\nb 1.5 2 3\n", "line 3"),
        ("2 2\na 1 2\n 3 4\n", "line 3: the word is empty"),
        ("%PDF-1.4\n", "is a PDF document, not word vectors"),
        ("1 2\na 1 nan\n", "NaN"),
        ("1 2\na 1 1e99\n", "infinity"),
        ("1 2\na 1 2\nb 1 2\n", "damaged"),
    ],
)
def test_bad_vector_files_are_explained(write, text, cause):
    with pytest.raises(InputError, match=cause):
        read_vectors(write("v.txt", text))


@pytest.mark.parametrize(
    "text",
    [
        "sol lua 7.5\nmar rio 2\n",
        "one\tother\tclass\tscore\nsol\tlua\tN\t7.50\nmar \trio\tN\t2\n",
        "# relation first\n#\t\nS\tsol\tlua\t7,5\r\nt\tmar\trio\t2.00\r\n",
    ],
)
def test_rated_pairs_in_each_layout(write, text):
    assert read_test_set(write("p.txt", text)).pairs == [("sol", "lua", 7.5), ("mar", "rio", 2)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no question"),
        (": s\na b c\n", "line 2"),
        ("a b 1\nc d x\n", "line 2"),
        ("a\tb\t1\nTotal\t\t1\n", "line 2"),
    ],
)
def test_bad_test_sets_are_explained(write, text, cause):
    with pytest.raises(InputError, match=cause):
        read_test_set(write("q.txt", text))


def test_a_word_may_hold_spaces_in_the_text_format(write, tmp_path):
    words, matrix = read_vectors(write("v.txt", "3 2\nde repente 1 2\ncopa 2014 3 4\n\xa0 5 6\n"))
    assert (words, matrix[1].tolist()) == (["de repente", "copa 2014", "\xa0"], [3, 4])
    write_vectors(tmp_path / "again.txt", words, matrix)
    assert read_vectors(tmp_path / "again.txt")[0] == words
    with pytest.raises(InputError, match="cannot hold the space in 'de repente'"):
        write_vectors(tmp_path / "v.bin", words, matrix)


@pytest.mark.parametrize("word", [b"", b"de repente"])
@pytest.mark.parametrize("end", [b"", b"\n"])
def test_a_binary_word_that_is_empty_or_holds_a_space(tmp_path, word, end):
    vector = b" " + np.ones(2, "<f4").tobytes() + end
    (tmp_path / "v.bin").write_bytes(b"2 2\n" + word + vector + b"sol" + vector)
    with pytest.raises(InputError, match="is empty or holds a space"):
        read_vectors(tmp_path / "v.bin")
