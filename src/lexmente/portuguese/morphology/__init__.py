"""Portuguese inflection, in both directions and without context.

Tables under `lexicon/portuguese/morphology` are read on first use.
"""

from lexmente.portuguese.morphology.adverbs import adjectives_from, adverb_from, plain_adverb
from lexmente.portuguese.morphology.conjugator import conjugate
from lexmente.portuguese.morphology.declension import inflect
from lexmente.portuguese.morphology.inflector import agree
from lexmente.portuguese.morphology.lemma_checks import NotALemmaError, listed_lemmas
from lexmente.portuguese.morphology.nominal_analyser import analyse_nominal
from lexmente.portuguese.morphology.records import Analysis, Inflection, VerbForm
from lexmente.portuguese.morphology.verb_analyser import analyse_verb

__all__ = [
    "Analysis",
    "Inflection",
    "NotALemmaError",
    "VerbForm",
    "adjectives_from",
    "adverb_from",
    "agree",
    "analyse_nominal",
    "analyse_verb",
    "conjugate",
    "inflect",
    "listed_lemmas",
    "plain_adverb",
]
