"""How this release names itself in what it exports."""

VERSION = "0.2.0"
ABOUT = {
    "title": "lexmente: a lexicon of Portuguese -mente adverbs",
    "version": VERSION,
    "license": "https://creativecommons.org/licenses/by/4.0/",
    "citation": f"The lexmente contributors (2027). lexmente {VERSION}, after Fernandes (2011).",
}
