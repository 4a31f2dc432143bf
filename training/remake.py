"""Remake the shipped files that are computed from others.

python training/remake.py frequencies --sources DATA
"""

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import click
import numpy as np
from adverb_vectors import AdverbVectors

from lexmente.api import Lexicon
from lexmente.domain.adverb_kinds import MENTE
from lexmente.domain.lexicon import THESIS_CORPUS
from lexmente.formats.files import read_text
from lexmente.formats.rows import write_rows
from lexmente.formats.shipped import read_tsv
from lexmente.learning.corpus_measures import PARTS, evenness
from lexmente.vectors.recipes import RECIPES
from lexmente.vectors.training import fit
from lexmente.workflows.coverage import statuses
from lexmente.workflows.embeddings.vector_text import forms_for, tokenized
from lexmente.workflows.entries.compare import GROUPINGS, WITH_SHARES, Comparison
from lexmente.workflows.entries.dictionaries import Headwords, read_headwords
from lexmente.workflows.reading import in_batches, read_files
from lexmente.workflows.shipped_data.thesis import DICTIONARIES

ROOT = Path(__file__).parent.parent
LEXICON = ROOT / "lexicon"

sources_option = click.option(
    "--sources",
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder with corpora/ and reference/; see docs/data.md.",
)


@click.group()
@click.pass_context
def remake(context: click.Context) -> None:
    """Remake shipped files, from a fresh database."""
    folder = context.with_resource(tempfile.TemporaryDirectory())
    context.obj = Lexicon(Path(folder, "fresh.db"))


@remake.command()
@sources_option
@click.pass_obj
def frequencies(lexicon: Lexicon, sources: Path) -> None:
    """Each entry's tokens and dispersion, as `annotate` finds them."""
    corpora, rows = read_tsv(LEXICON / "adverbs/corpora.tsv"), []
    for corpus in (row for row in corpora if row["name"] != THESIS_CORPUS):
        words, places = count_corpus(lexicon, corpus_files(sources, corpus["name"]))
        corpus["words"] = str(words)
        rows += [
            {"entry_id": entry_id, "corpus": corpus["name"], "tokens": len(found)}
            | {"dispersion": dispersion(found)}
            for entry_id, found in places.items()
        ]
    write_table("adverbs/frequencies", sorted(rows, key=lambda row: row["entry_id"]))
    write_table("adverbs/corpora", corpora)


@remake.command()
@sources_option
@click.option("--share", default="/usr/share", type=Path, help="Where Debian's dictionaries are.")
@click.pass_obj
def coverage(lexicon: Lexicon, sources: Path, share: Path) -> None:
    """Each entry's status in the open dictionaries."""

    def first_column(name: str) -> Headwords:
        lines = read_text(sources / "reference" / name).splitlines()
        return Headwords.of(line.split("\t")[0] for line in lines)

    found = {
        "Hunspell-BR": read_headwords(share / "hunspell/pt_BR.dic"),
        "Hunspell-PT": read_headwords(share / "hunspell/pt_PT.dic"),
        "FreeDict": read_headwords(share / "dictd/freedict-por-eng.index"),
        "MorphoBr": first_column("morphobr-adverbs.tsv.gz"),
        "PortiLexicon": first_column("portilexicon-adverbs.tsv"),
    }
    rows = {entry.id: {"entry_id": entry.id} for entry in lexicon.index.entries}
    dictionaries = read_tsv(LEXICON / "dictionaries/dictionaries.tsv")
    for dictionary in (row for row in dictionaries if row["name"] in found):
        headwords = found[dictionary["name"]]
        dictionary["headwords"] = str(headwords.count)
        checked = statuses(lexicon.index, headwords.forms)
        for entry_id, row in rows.items():
            row[dictionary["name"]] = checked.get(entry_id, "unchecked")
    write_table("dictionaries/coverage", rows.values())
    write_table("dictionaries/dictionaries", dictionaries)


@remake.command()
@sources_option
@click.pass_obj
def vectors(lexicon: Lexicon, sources: Path) -> None:
    """Similar adverbs, the map, drift and class guesses, from vectors of all the corpora."""
    recipe = RECIPES["words"]
    with tokenized(lexicon.database, corpus_files(sources, "")) as corpus:
        forms = forms_for(corpus, recipe)
        space, counts = fit(corpus, forms, recipe), corpus.counts(forms, corpus.blocks)
    derived = AdverbVectors(lexicon.index, space, counts)
    guesses, accuracy = derived.guesses()
    write_table("vectors/similar", derived.neighbours())
    write_table("vectors/map", derived.places())
    write_table("vectors/guesses", guesses)
    click.echo("Class guess: {endings} by endings, {vectors} with vectors".format_map(accuracy))


@remake.command()
@click.option("--to", "folder", default=ROOT / "exports", type=Path)
@click.pass_obj
def exports(lexicon: Lexicon, folder: Path) -> None:
    """The comparison tables that people cite."""
    every = lexicon.index.entries[0].dictionaries
    open_ones = [name for name in every if name not in DICTIONARIES]
    tables = {
        "dictionaries": Comparison(lexicon),
        "open": Comparison(lexicon, open_ones, kind=MENTE),
        "thesis": Comparison(lexicon, published=True),
    }
    for prefix, compared in tables.items():
        for by in WITH_SHARES if prefix == "open" else GROUPINGS:
            write_rows(compared.rows(by), output=folder / f"{prefix}-by-{by}.tsv")


def corpus_files(sources: Path, prefix: str) -> list[Path]:
    found = sorted(sources.glob(f"corpora/*/{prefix}*"))
    if not found:
        raise click.ClickException(f"no file {prefix}* under {sources / 'corpora'}")
    return found


def count_corpus(lexicon: Lexicon, files: list[Path]) -> tuple[int, dict[str, list[float]]]:
    """The corpus's words, and where each entry occurs, as fractions of its length."""
    words = length = 0
    places = defaultdict(list)
    for batch in in_batches(read_files(files)):
        for passage, hits in zip(batch, lexicon.annotator().annotate(batch), strict=True):
            for hit in hits:
                if entry := lexicon.index.by_lemma.get(hit.lemma):
                    places[entry.id].append(length + hit.start - passage.offset)
            words += len(passage.text.split())
            length += len(passage.text)
    return words, {key: [place / length for place in found] for key, found in places.items()}


def dispersion(places: list[float]) -> float:
    counts = np.bincount([int(place * PARTS) for place in places], minlength=PARTS)
    return round(float(evenness(counts.astype(float), np.ones(PARTS))), 2)


def write_table(name: str, rows: Iterable[Mapping[str, Any]]) -> None:
    write_rows(rows, output=LEXICON / f"{name}.tsv")


if __name__ == "__main__":
    remake()
