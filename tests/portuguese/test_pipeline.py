import multiprocessing
import subprocess
import sys
import threading
import time
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

from lexmente.domain.errors import InputError
from lexmente.formats.shipped import data_path
from lexmente.portuguese.pipeline import Pipeline, load_pipeline

SENTENCES = [
    "A comissão respondeu às críticas dos vizinhos com calma.",
    "Não consigo dormir.",
    "",
    "Ela deu-lhe as florzinhas que trazia consigo.",
    "Os preços subiram 3% em março.",
]


def analyse(sentence):
    return load_pipeline().analyse([sentence])[0]


def word(sentence, form):
    return next(word for word in analyse(sentence) if word.form == form)


def readings(words):
    return [(word.lemma, word.upos, word.feats) for word in words]


def test_words_of_a_contraction_share_its_span():
    assert [(w.form, w.lemma, w.upos, w.start, w.end) for w in analyse("Saiu da sala.")] == [
        ("Saiu", "sair", "VERB", 0, 4),
        ("de", "de", "ADP", 5, 7),
        ("a", "o", "DET", 5, 7),
        ("sala", "sala", "NOUN", 8, 12),
        (".", ".", "PUNCT", 12, 13),
    ]


@pytest.mark.parametrize(
    ("sentence", "form", "lemma", "upos", "feats"),
    [
        ("Fá-lo-ei amanhã.", "Farei", "fazer", "VERB", "Person=1|Tense=Fut"),
        ("Quis fazê-lo.", "fazê", "fazer", "VERB", "VerbForm=Inf"),
        ("Respondeu que não.", "Respondeu", "responder", "VERB", "Tense=Past"),
        ("Tu falaste bem.", "falaste", "falar", "VERB", "Person=2|Tense=Past"),
        ("Tu falaste bem.", "Tu", "tu", "PRON", "Person=2"),
        ("Ele foi ao cinema.", "foi", "ir", "VERB", "Tense=Past"),
        ("Ele foi buscar pão.", "foi", "ir", "AUX", "Tense=Past"),
        ("Ele foi preso ontem.", "foi", "ser", "AUX", "Tense=Past"),
        ("Ela tuitou a notícia.", "tuitou", "tuitar", "VERB", "Tense=Past"),
        ("Falei com o ermita.", "ermita", "ermita", "NOUN", "Gender=Masc"),
        ("Falei com a ermita.", "ermita", "ermita", "NOUN", "Gender=Fem"),
        (
            "Colheu as florzinhas.",
            "florzinhas",
            "flor",
            "NOUN",
            "Degree=Dim|Gender=Fem|Number=Plur",
        ),
        ("São torres altíssimas.", "altíssimas", "alto", "ADJ", "Degree=Abs|Gender=Fem"),
        ("Vendeu dois guarda-chuvas.", "guarda-chuvas", "guarda-chuva", "NOUN", "Number=Plur"),
        ("Perdeu os óculos.", "óculos", "óculos", "NOUN", "Number=Plur"),
        ("— Vem cá — disse ela.", "—", "—", "PUNCT", "_"),
        ("Disse “talvez”…", "“", "“", "PUNCT", "_"),
    ],
)
def test_readings(sentence, form, lemma, upos, feats):
    found = word(sentence, form)
    assert (found.lemma, found.upos) == (lemma, upos)
    assert feats in found.feats


@pytest.mark.parametrize(
    ("form", "lemma", "whole", "contracted"),
    [
        ("nos", "nós", "Ninguém nos avisou.", "Pensou nos filhos."),
        ("consigo", "conseguir", "Não consigo dormir.", "Levou o cão consigo."),
        ("deste", "dar", "Tu não me deste o livro.", "Gosto deste livro."),
        ("desse", "dar", "Pediu que lhe desse o livro.", "Depois desse dia, saiu."),
        ("pelo", "pelo", "O pelo do gato caiu.", "Passou pelo jardim."),
    ],
)
def test_ambiguous_strings_are_decided_in_context(form, lemma, whole, contracted):
    assert word(whole, form).lemma == lemma
    start = contracted.index(form)
    assert next(w.upos for w in analyse(contracted) if w.start == start) == "ADP"
    assert form not in [w.form for w in analyse(contracted)]


@pytest.mark.parametrize(
    "change",
    [
        str.upper,
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace(" ", "\r\n"),
        lambda text: text.replace(" ", "\xa0\u2009"),
        lambda text: text.replace("respondeu", "res\xadpon\xad\ndeu"),
        lambda text: text.replace("respondeu", "respon-\ndeu"),
    ],
)
def test_typography_changes_no_reading(change):
    text = change(SENTENCES[0])
    words = analyse(text)
    assert readings(words) == readings(analyse(SENTENCES[0]))
    assert text[words[-2].start : words[-2].end].lower() == "calma"


def test_batches_threads_and_a_full_cache_change_nothing():
    expected = [analyse(sentence) for sentence in SENTENCES]
    forgetful = Pipeline(data_path("lexicon", "portuguese"), cache_limit=5)
    assert forgetful.analyse(SENTENCES * 100) == expected * 100
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(forgetful.analyse, [SENTENCES] * 40)) == [expected] * 40


def test_retagging_our_own_words_gives_them_back():
    analysed = load_pipeline().analyse(SENTENCES)
    bare = [[w._replace(lemma="_", upos="_", feats="_") for w in words] for words in analysed]
    assert load_pipeline().retag(list(zip(SENTENCES, bare, strict=True))) == analysed


def test_a_bare_string_is_refused():
    with pytest.raises(InputError, match="list of sentences"):
        load_pipeline().analyse("Choveu.")


def test_tagging_imports_no_training_library():
    script = (
        "import sys; from lexmente.portuguese.pipeline import load_pipeline;"
        "load_pipeline().analyse(['Choveu.']);"
        "sys.exit(bool({'sklearn', 'scipy', 'pandas'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_process_forked_while_another_thread_tags_can_tag():
    pipeline, busy = load_pipeline(), threading.Event()

    def hold():
        with pipeline._lock:
            busy.set()
            time.sleep(0.2)

    threading.Thread(target=hold).start()
    busy.wait()
    child = multiprocessing.get_context("fork").Process(target=pipeline.analyse, args=(SENTENCES,))
    child.start()
    child.join(20)
    child.kill()
    assert child.exitcode == 0
