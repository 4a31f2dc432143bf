import re

import pytest

from lexmente.portuguese.foreign import is_foreign


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Finalmente li El amor en los tiempos del cólera.", False),
        ("Visitei finalmente Santiago del Estero y Mar del Plata.", False),
        ("Cantou lindamente Bésame mucho.", False),
        ("Li El llano en llamas y otros cuentos rapidamente.", False),
        ("Ha realmente duas opcoes para a votacao.", False),
        ("Finalmente Juan llegó a la casa.", True),
        ("Ayer vino finalmente Pedro con los niños.", True),
    ],
)
def test_a_title_or_a_lack_of_accents_makes_no_sentence_foreign(text, expected):
    assert is_foreign(text, *re.search(r"\w+mente", text).span()) is expected
