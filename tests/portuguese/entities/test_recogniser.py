import random
import unicodedata
from itertools import pairwise

import pytest

from lexmente.portuguese.entities import LABELS, entities_in, find_entities, iob_tags
from lexmente.portuguese.entities.tables import CARDINALS
from lexmente.portuguese.pipeline import load_pipeline


def values(text):
    return [f"{entity.label} {entity.value}" for entity in find_entities(text)]


@pytest.mark.parametrize(
    ("before", "form", "label", "value"),
    [
        ("Contou", "1.500,25", "NUMBER", "1500.25"),
        ("Contou", "10 000", "NUMBER", "10000"),
        ("Contou", "2,5 milhões", "NUMBER", "2500000"),
        ("Contou", "três mil milhões", "NUMBER", "3000000000"),
        ("Contou", "mil novecentos e noventa e quatro", "NUMBER", "1994"),
        ("Contou", "dois milhões e meio", "NUMBER", "2500000"),
        ("Contou", "dezasseis", "NUMBER", "16"),
        ("Contou", "dois terços", "NUMBER", "2/3"),
        ("Ficou em", "vigésimo primeiro", "NUMBER", "21.º"),
        ("Leia o art.", "7°", "NUMBER", "7.º"),
        ("Saiu em", "05-10-2005", "DATE", "2005-10-05"),
        ("Saiu em", "5 de Outubro de 2005", "DATE", "2005-10-05"),
        ("Saiu em", "cinco de outubro de dois mil e cinco", "DATE", "2005-10-05"),
        ("Saiu em", "2005-10-05", "DATE", "2005-10-05"),
        ("Saiu em", "5/10/05", "DATE", "XX05-10-05"),
        ("Saiu em", "3 de jan. de 2022", "DATE", "2022-01-03"),
        ("Saiu em", "1º de abril", "DATE", "XXXX-04-01"),
        ("Saiu em", "março de 94", "DATE", "XX94-03"),
        ("Saiu em", "1999/00", "DATE", "1999/2000"),
        ("Saiu em", "44 a.C.", "DATE", "0044 BC"),
        ("Saiu no", "século XIX", "DATE", "18XX"),
        ("Saiu na", "década de 1980", "DATE", "198X"),
        ("Saiu às", "14h30", "TIME", "14:30"),
        ("Saiu às", "10:05:30", "TIME", "10:05:30"),
        ("Saiu às", "oito e meia da noite", "TIME", "20:30"),
        ("Saiu às", "doze e meia da madrugada", "TIME", "00:30"),
        ("Subiu", "três vírgula vinte e cinco por cento", "MEASURE", "3.25 %"),
        ("Andou", "três vírgula zero cinco metros", "MEASURE", "3.05 m"),
        ("Saiu às", "10 horas", "TIME", "10:00"),
        ("Saiu à", "meia-noite", "TIME", "00:00"),
        ("Andou", "10 horas", "MEASURE", "10 h"),
        ("Andou durante", "3h", "MEASURE", "3 h"),
        ("Andou", "10km", "MEASURE", "10 km"),
        ("Andou", "2000 metros", "MEASURE", "2000 m"),
        ("Andou", "dois anos e meio", "MEASURE", "2.5 year"),
        ("Andou", "30 (trinta) dias", "MEASURE", "30 day"),
        ("Fez", "-5 °C", "MEASURE", "-5 °C"),
        ("Subiu", "33,94%", "MEASURE", "33.94 %"),
        ("Subiu", "vinte por cento", "MEASURE", "20 %"),
        ("Custou", "R$ 1.500,50", "MEASURE", "1500.5 BRL"),
        ("Custou", "R $ 200 mil", "MEASURE", "200000 BRL"),
        ("Custou", "meio milhão de euros", "MEASURE", "500000 EUR"),
        ("Custou", "150$50", "MEASURE", "150.5 PTE"),
        ("Custou", "dois reais e dez centavos", "MEASURE", "2.1 BRL"),
        ("Custou", "12 M€", "MEASURE", "12000000 EUR"),
        ("Custou", "12M€", "MEASURE", "12000000 EUR"),
        ("Custou", "€3,5M", "MEASURE", "3500000 EUR"),
        ("Custou", "€ 3,5 M", "MEASURE", "3500000 EUR"),
        ("Custou", "40 EUR milhões", "MEASURE", "40000000 EUR"),
        ("Custou", "US$2bn", "MEASURE", "2000000000 USD"),
        ("Custou", "R$ 3,5bi", "MEASURE", "3500000000 BRL"),
        ("Custou", "R$ 20 MM", "MEASURE", "20000000 BRL"),
        ("Custou", "1,2 mM€", "MEASURE", "1200000000 EUR"),
        ("Custou", "50k€", "MEASURE", "50000 EUR"),
        ("Custou", "12 MEUR", "MEASURE", "12000000 EUR"),
        ("Custou", "12M de dólares", "MEASURE", "12000000 USD"),
        ("Custou", "£5m", "MEASURE", "5000000 GBP"),
        ("Custou", "10-15 M€", "MEASURE", "10000000-15000000 EUR"),
        ("Custou", "EUR40", "MEASURE", "40 EUR"),
        ("Custou", "US$ 1,500.50", "MEASURE", "1500.5 USD"),
        ("Custou", "150$", "MEASURE", "150 $"),
        ("Custou", "R$ 10 milhões de reais", "MEASURE", "10000000 BRL"),
        ("Custou", "3 milhoes de dolares", "MEASURE", "3000000 USD"),
        ("Custou", "dez euros e cinquenta", "MEASURE", "10.5 EUR"),
        ("Custou", "mil, duzentos e trinta reais", "MEASURE", "1230 BRL"),
        ("Custou", "2 milhões, 300 mil reais", "MEASURE", "2300000 BRL"),
        (
            "Custou",
            "um milhão, dois mil, cento e dez reais e vinte centavos",
            "MEASURE",
            "1002110.2 BRL",
        ),
        ("Saiu antes das", "9", "TIME", "09:00"),
        ("Saiu por volta das", "7 e meia", "TIME", "07:30"),
        ("Marcou para as", "10 horas", "TIME", "10:00"),
        ("São", "8 horas", "TIME", "08:00"),
        ("É", "uma e meia", "TIME", "01:30"),
        ("Saiu às", "quinze para as oito", "TIME", "07:45"),
        ("Saiu às", "dez para a uma", "TIME", "12:50"),
        ("São", "vinte para a meia-noite", "TIME", "23:40"),
        ("Saiu a", "um quarto para as nove da noite", "TIME", "20:45"),
        ("Saiu às", "oito menos um quarto", "TIME", "07:45"),
        ("Saiu às", "8:30 p.m", "TIME", "20:30"),
        ("Saiu às", "14 h 30", "TIME", "14:30"),
        ("Saiu às", "14.30", "TIME", "14:30"),
        ("Abre", "9h-18h", "TIME", "09:00/18:00"),
        ("Saiu a", "3 de março 85", "DATE", "XX85-03-03"),
        ("Saiu a", "3 de março, 1985", "DATE", "1985-03-03"),
        ("Saiu a", "3 de marco de '85", "DATE", "XX85-03-03"),
        ("Saiu em", "07-mar-1998", "DATE", "1998-03-07"),
        ("Saiu em", "07.MAR.1998", "DATE", "1998-03-07"),
        ("Saiu em", "07MAR98", "DATE", "XX98-03-07"),
        ("Saiu em", "7-III-1998", "DATE", "1998-03-07"),
        ("Saiu em", "1º/3/1998", "DATE", "1998-03-01"),
        ("Saiu em", "mar-1998", "DATE", "1998-03"),
        ("Saiu em", "2019-03", "DATE", "2019-03"),
        ("Saiu em", "2019-03-12T10:30", "DATE", "2019-03-12T10:30"),
        ("Saiu a", "3-5 de maio", "DATE", "XXXX-05-03/XXXX-05-05"),
        ("Saiu em", "dois mil e dezenove", "DATE", "2019"),
        ("Aos", "doze dias do mês de março de dois mil e dezenove", "DATE", "2019-03-12"),
        ("Aos", "12 (doze) dias de março do ano de 2019", "DATE", "2019-03-12"),
        ("Ao", "primeiro dia do mês de abril", "DATE", "XXXX-04-01"),
        ("Custou", "5 M de escudos", "MEASURE", "5000000 PTE"),
        ("Custou", "dez mil €", "MEASURE", "10000 EUR"),
        ("Andou", "mil, duzentos metros", "MEASURE", "1200 m"),
        ("Saiu à", "meia noite e meia", "TIME", "00:30"),
        ("Saiu às", "9 à noite", "TIME", "21:00"),
        ("Saiu a", "três de março de oitenta e cinco", "DATE", "XX85-03-03"),
        ("Durou", "2h30", "MEASURE", "150 min"),
        ("Contou", "20mil", "NUMBER", "20000"),
        ("Mora na", "Av. 5 de Outubro, 120", "ADDRESS", "Avenida 5 de Outubro, 120"),
        ("Mora na", "rua Sete, s/n", "ADDRESS", "Rua Sete, s/n"),
        (
            "Mora na",
            "R. das Flores, n.º 12, 3.º Esq., 1200-195 Lisboa",
            "ADDRESS",
            "Rua das Flores, 12, 3.º, esquerdo, 1200-195 Lisboa",
        ),
        (
            "Mora na",
            "Avenida Paulista, 1.578, apto. 42, São Paulo - SP, CEP 01310-200",
            "ADDRESS",
            "Avenida Paulista, 1578, apartamento 42, São Paulo, SP, 01310-200",
        ),
    ],
)
def test_values(before, form, label, value):
    found = find_entities(f"{before} {form}, disse ela.")
    assert [entity[2:] for entity in found] == [(form, label, value)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Vieram entre 2 mil e 3 mil pessoas.", ["NUMBER 2000", "NUMBER 3000"]),
        ("Vieram dois e três.", ["NUMBER 2", "NUMBER 3"]),
        ("Vieram 2000 pessoas.", ["NUMBER 2000"]),
        ("Abre a 5 e 6 de maio.", ["DATE XXXX-05-05", "DATE XXXX-05-06"]),
        ("Abre das 9 às 18 horas.", ["TIME 09:00", "TIME 18:00"]),
        ("Vieram mil, dois mil, três mil pessoas.", ["NUMBER 1000", "NUMBER 2000", "NUMBER 3000"]),
        ("Dos dois mil, trezentos e dez ficaram.", ["NUMBER 2000", "NUMBER 310"]),
        ("Pagou cem mil, vinte e cinco por cento do total.", ["NUMBER 100000", "MEASURE 25 %"]),
        ("Mede 12 m e custa € 5.", ["MEASURE 12 m", "MEASURE 5 EUR"]),
        ("Pagou em 2019 R$ 40.", ["DATE 2019", "MEASURE 40 BRL"]),
        ("Foi de $11 a $16.", ["MEASURE 11 USD", "MEASURE 16 USD"]),
        ("Tem 10k seguidores.", ["NUMBER 10000"]),
        ("São 8 horas de viagem.", ["MEASURE 8 h"]),
        ("A jornada são 8 horas.", ["MEASURE 8 h"]),
        ("Viveu antes das duas guerras.", ["NUMBER 2"]),
        ("Deu dez para as duas filhas.", ["NUMBER 10", "NUMBER 2"]),
        ("Abre das 2 às 4 da tarde.", ["TIME 14:00", "TIME 16:00"]),
        ("Abre entre as 9 e as 10.", ["TIME 09:00", "TIME 10:00"]),
        ("Vieram a 3 de março 85 pessoas.", ["DATE XXXX-03-03", "NUMBER 85"]),
        ("Choveu doze dias de março.", ["MEASURE 12 day", "DATE XXXX-03"]),
        (
            "Abre nos dias 3, 4 e 5 de maio.",
            ["DATE XXXX-05-03", "DATE XXXX-05-04", "DATE XXXX-05-05"],
        ),
        ("Estuda 3 horas à noite.", ["MEASURE 3 h"]),
        ("Cumpriu as 8 horas.", ["MEASURE 8 h"]),
        ("Falou às 12 que ficaram.", ["NUMBER 12"]),
        ("A BR Distribuidora cresceu.", ["ORG BR Distribuidora"]),
        ("Segundo ele, um gato dormia num quarto.", []),
        ("Venceu por 6/1 a 31/02/2005, às 25h70.", []),
        ("DOU PARCIAL PROVIMENTO AO RECURSO", []),
        (
            "O Dr. João da Silva deixou o Banco de Portugal.",
            ["PER João da Silva", "ORG Banco de Portugal"],
        ),
        ("Maria vive no Rio de Janeiro.", ["PER Maria", "LOC Rio de Janeiro"]),
        ("O São Paulo joga em São Paulo.", ["ORG São Paulo", "LOC São Paulo"]),
        ("Vive na rua Augusta desde Março.", ["LOC rua Augusta", "DATE XXXX-03"]),
        ("Viu o filme «Tudo por nada» em Três Lagoas.", ["WRK Tudo por nada", "LOC Três Lagoas"]),
        ("Lutou na Segunda Guerra Mundial.", ["EVT Segunda Guerra Mundial"]),
        ("Citou a Lei nº 8.666/93.", ["MSC Lei nº 8.666/93"]),
        ("Ouviu o Ministério da Ciência e Tecnologia.", ["ORG Ministério da Ciência e Tecnologia"]),
        ("O presidente do PSD, Zélio Brunato, saiu.", ["ORG PSD", "PER Zélio Brunato"]),
    ],
)
def test_sentences(text, expected):
    assert values(text) == expected


def test_offsets_hold_in_wrapped_and_decomposed_text():
    text = unicodedata.normalize(
        "NFD", "Olá.\r\n\r\nVive em São\r\nPaulo desde 5 de\r\nmarço de 2001."
    )
    assert values(text) == ["LOC São Paulo", "DATE 2001-03-05"]
    assert all(text[entity.start : entity.end] == entity.form for entity in find_entities(text))


def test_iob():
    sentence = "Saiu do Banco do Brasil 3 vezes"
    tags = iob_tags(sentence, load_pipeline().analyse([sentence])[0])
    assert [token for token, _ in tags] == sentence.split()
    assert [tag for _, tag in tags] == ["O", "O", "B-ORG", "I-ORG", "I-ORG", "B-NUMBER", "O"]


def spell(number):
    names = {int(value): word for word, value in reversed(CARDINALS.items())}
    for scale, name in ((10**6, "milhões"), (1000, "mil")):
        if number >= scale:
            rest = f" e {spell(number % scale)}" if number % scale else ""
            return f"{spell(number // scale)} {name}{rest}"
    head = number if number <= 20 else number - number % (100 if number > 100 else 10)
    word = "cento" if head == 100 and number > 100 else names[head]
    return word + (f" e {spell(number - head)}" if number > head else "")


def test_numbers_in_words_read_back():
    chooser = random.Random(0)
    for _ in range(300):
        number = chooser.randrange(2, 10 ** chooser.randint(1, 9))
        assert values(f"Contou {spell(number)}.") == [f"NUMBER {number}"]


def test_any_run_of_tokens_gives_ordered_entities():
    pieces = """0 5 31 000 1994 ² ٣ 1,5 1/3 14h 7º ° - $ R$ % e de da às dia mil um meio meia maio
    jan . , ( ) « » " / Rua r nº CEP 1200-195 s século anos a.C. Banco Ana Lei Dr. İ horas km o
    M M€ 3,5M EUR40 para as são menos quarto 9h-18h 3-5 07-mar-98 dias aos pm 14.30 marco"""
    chooser = random.Random(0)
    sentences = [
        " ".join(chooser.choices(pieces.split(), k=chooser.randint(1, 8))) for _ in range(4000)
    ]
    for sentence, words in zip(sentences, load_pipeline().analyse(sentences), strict=True):
        found = entities_in(sentence, words)
        assert all(one.form and one.value and one.label in LABELS for one in found), sentence
        assert all(left.end <= right.start for left, right in pairwise(found)), sentence


def test_a_currency_sign_without_an_amount_is_no_name():
    assert values("Os valores estão em R$ e em US$.") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Andou 10-15 km.", ["MEASURE 10-15 km"]),
        ("Andou 10–15km.", ["MEASURE 10-15 km"]),
        ("Subiu 1,5-2,5%.", ["MEASURE 1.5-2.5 %"]),
        ("Custa R$ 10–15 e pesa 2 kg.", ["MEASURE 10-15 BRL", "MEASURE 2 kg"]),
        ("Custa 10-15 mil euros.", ["MEASURE 10000-15000 EUR"]),
        ("Vieram 2-3 mil.", ["NUMBER 2000-3000"]),
        ("Vieram 10-15 pessoas.", ["NUMBER 10-15"]),
        ("Cresceu em 1990-1995.", ["DATE 1990/1995"]),
        ("Perdeu por 1-2.", []),
        ("Consta das folhas 98-99v do processo.", []),
        ("Venceu por 2-1 dias depois.", []),
        ("Ligue para 3456-7890.", []),
    ],
)
def test_ranges(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Em 3 de março 85 saiu.", ["XX85-03-03"]),
        ("Em 3 de março 85 saíram.", ["XXXX-03-03", "85"]),
        ("US$ 2 mi e 5 k€", ["2000000 USD", "5000 EUR"]),
        ("Pagou US$ 2 mil e 50 euros.", ["2000 USD", "50 EUR"]),
        ("Pagou R$ 2 mil e 50 reais.", ["2050 BRL"]),
        ("Subiu 2 mil e 500 m.", ["2500 m"]),
        ("Poder Judiciário é lento.", ["Poder Judiciário"]),
        ("Campo Alegre fica longe.", ["Campo Alegre"]),
        ("Mora em Coqueiro Seco.", ["Coqueiro Seco"]),
    ],
)
def test_where_a_date_a_sum_or_a_name_of_common_words_ends(text, values):
    assert [entity.value for entity in find_entities(text)] == values


def test_a_numeral_does_not_hide_the_word_that_classes_a_name():
    assert [one.label for one in find_entities("Falou no XX Encontro do Foro.")] == ["EVT"]
