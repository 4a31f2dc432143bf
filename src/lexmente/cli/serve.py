"""The `serve` command."""

import getpass
import os
from typing import Any

import click

from lexmente.cli.options import note, number_option, open_lexicon


@click.command()
@number_option(
    "--port", default=8001, least=0, most=65535, help="The port to listen on; 0 picks a free one."
)
@click.option(
    "--annotator",
    "names",
    multiple=True,
    metavar="NAME",
    help="Print a sign-in link for someone who labels blind; repeat it for a team.",
)
@click.option(
    "--adjudicator",
    "adjudicators",
    multiple=True,
    metavar="NAME",
    help="Print a link for someone who sees every label.  [default: you, if nobody is named]",
)
@click.option("--host", metavar="ADDRESS", help="Listen here; 0.0.0.0 is every address.")
@click.option("--url", metavar="URL", help="Where visitors reach the site, as behind a proxy.")
@click.option(
    "--snapshot",
    type=click.Path(exists=True, dir_okay=False),
    help="Show this file from `export sqlite` to visitors who are not signed in.",
)
@click.option("--no-browser", is_flag=True, help="Only print the links; open no browser.")
def serve(
    names: tuple[str, ...], adjudicators: tuple[str, ...], no_browser: bool, **options: Any
) -> None:
    """Start the site, by default for this machine only, and open it in the browser.

    Your own data needs a sign-in link. Visitors without one see only the shipped lexicon.
    """
    from lexmente.web import server
    from lexmente.web.signing_in import Annotators

    if not (names or adjudicators):
        adjudicators = (getpass.getuser(),)
    annotators = Annotators(names, os.environ.get("LEXMENTE_SECRET"), adjudicators)

    def announce(address: str) -> None:
        note(f"Serving on {address}/ (Ctrl-C to stop)")
        for name, link in annotators.links(address).items():
            note(f"Sign in as {name}: {link}")

    open_as = None if no_browser else (*adjudicators, *names)[0].strip()
    server.serve(open_lexicon(), annotators, announce, open_as=open_as, **options)
