"""The `grader` command. Each public module here is one subcommand, held in its `command`.

A subcommand's module imports only click and `grader.i18n` at the top, so that `--help` is instant.
"""

import importlib
import pkgutil
import sys
from typing import Any

import click

from grader import i18n
from grader.cli import _words
from grader.errors import GraderError
from grader.i18n import _

_words.adopt()


class Failure(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(m.name for m in pkgutil.iter_modules(__path__) if not m.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        # Subcommands are imported once --lang is known, but the group was made before.
        self.help = _("Grade neural-network labs.")
        helps = {
            "--lang": _("The language of messages and reports; by default the course's, else the locale's."),
            "--version": _("Show the version and exit."),
            "--help": _("Show this message and exit."),
        }
        for option in self.get_params(ctx):
            if isinstance(option, click.Option):
                option.help = helps[option.opts[0]]
        super().format_help(ctx, formatter)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except GraderError as error:
            raise Failure(str(error)) from error


def _choose_language(ctx: click.Context, param: click.Parameter, code: str | None) -> None:
    ctx.meta["language"] = code
    i18n.set_language(code)


@click.group(cls=Commands)
@click.option(
    "--lang",
    type=click.Choice(i18n.LANGUAGES),
    is_eager=True,
    expose_value=False,
    callback=_choose_language,
)
@click.version_option(package_name="grader")
def cli() -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A console that cannot show a student's name must not lose the rest of the table.
        getattr(stream, "reconfigure", lambda **options: None)(errors="replace")
    cli(prog_name="grader")
