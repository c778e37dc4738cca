"""click's own words, in the language that we chose. By itself click follows only the environment."""

import click

from grader.i18n import _


def adopt() -> None:
    for module in (click.core, click.decorators, click.exceptions, click.formatting, click.types):
        vars(module)["_"] = _


def _for_the_catalogue() -> tuple[str, ...]:
    """Those that our users meet. Any other stays English."""
    return (
        _("Usage:"),
        _("Options"),
        _("Commands"),
        _("default: {default}"),
        _("Aborted!"),
        _("Error: {message}"),
        _("Try '{command} {option}' for help."),
        _("Missing argument"),
        _("Missing option"),
        _("No such command {name!r}."),
        _("No such option {name!r}."),
        _("Invalid value for {param_hint}: {message}"),
        _("{value} is not in the range {range}."),
    )
