import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexmente.portuguese.tokens import Tokenizer

TOKENIZER = Tokenizer()


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("O Dr. Matos (n.º 3) saiu.", "O Dr. Matos ( n.º 3 ) saiu ."),
        ("Trouxe pão, leite etc.", "Trouxe pão , leite etc ."),
        ("Pagou R$1.200,50, ou 3%...", "Pagou R$ 1.200,50 , ou 3 % ..."),
        ("Às 21h30 de 5/10/2005, ficou 2-1.", "Às 21h30 de 5/10/2005 , ficou 2-1 ."),
        ("«Sim»--disse J.R. Teles", "« Sim » -- disse J.R. Teles"),
        (
            "Ver https://a.example/b?c=1, ana@b.example.",
            "Ver https://a.example/b?c=1 , ana@b.example .",
        ),
        ("tod@s, amig@ e bem-vind@s @ana", "tod@s , amig@ e bem-vind@s @ana"),
        ("o guarda-chuva d'água e/ou ele/ela", "o guarda-chuva d'água e/ou ele / ela"),
        ("um\xa0dois\u200btrês\u2009👍🏽", "um dois três 👍🏽"),
    ],
)
def test_tokens(text, tokens):
    assert TOKENIZER.cut(text)[1::2] == tokens.split()


@pytest.mark.parametrize(
    ("token", "forms", "verb"),
    [
        ("Pela", "Por a", "por"),
        ("DAQUELES", "DE AQUELES", "de"),
        ("À", "A a", "a"),
        ("viu-o", "viu o", "viu"),
        ("fazê-lo", "fazê lo", "fazer"),
        ("fê-lo", "fê lo", "fez"),
        ("fi-lo", "fi lo", "fiz"),
        ("trá-la", "trá la", "traz"),
        ("mostrá-la", "mostrá la", "mostrar"),
        ("produ-lo", "produ lo", "produz"),
        ("pedi-lo", "pedi lo", "pedir"),
        ("vemo-nos", "vemo nos", "vemos"),
        ("deu-se-lhe", "deu se lhe", "deu"),
        ("Fá-lo-ei", "Farei lo", "farei"),
        ("DIR-SE-IA", "DIRIA SE", "diria"),
        ("pô-lo-emos", "poremos lo", "poremos"),
        ("bem-te-vi", "bem-te-vi", "bem-te-vi"),
        ("série-A", "série-A", "série-a"),
    ],
)
def test_pieces(token, forms, verb):
    pieces = TOKENIZER.pieces(token)
    assert [piece.form for piece in pieces] == forms.split()
    assert pieces[0].key == verb


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text() | st.text("aD.-1 @/\xad\n\u0301'"))
def test_nothing_visible_is_left_between_tokens(text):
    parts = TOKENIZER.cut(text)
    assert "".join(parts) == text
    assert not "".join(filter(str.isprintable, "".join(parts[::2]))).strip()
