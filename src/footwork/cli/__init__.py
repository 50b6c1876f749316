"""The `footwork` command."""

import sys
from importlib.metadata import version as installed_version
from io import TextIOWrapper
from typing import Annotated

import typer

from footwork import COMPILED
from footwork.cli.check import check
from footwork.cli.join import join
from footwork.cli.play import play
from footwork.cli.relay import relay
from footwork.cli.replay import replay
from footwork.cli.serve import serve
from footwork.cli.solve import solve
from footwork.cli.starters import new, sample
from footwork.cli.web import web
from footwork.errors import FootworkError, printable

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for command in (play, serve, join, relay, check, solve, replay, web, new):
    app.command()(command)
app.command(context_settings={"allow_interspersed_args": False})(sample)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"footwork {installed_version('footwork')} ({'compiled' if COMPILED else 'interpreted'})")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Say which build runs.")
    ] = False,
) -> None:
    """Character movement for Python games."""


def main() -> None:
    # On Windows, redirected output has the system's code page, which lacks most names.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="footwork")
    except FootworkError as error:
        sys.exit(f"footwork: {printable(str(error))}")
