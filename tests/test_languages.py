"""Every message exists in Russian, with the values that the English one has."""

import re
from pathlib import Path
from string import Formatter

from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import read_po
from click.testing import CliRunner

from grader import i18n
from grader.cli import cli

ROOT = Path(__file__).parent.parent


def fields(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def test_every_message_is_translated(tmp_path):
    options = [
        "--mapping-file",
        ROOT / "pyproject.toml",
        "--keyword",
        "msg",
        "--output",
        tmp_path / "all.pot",
    ]
    CommandLineInterface().run(["pybabel", "--quiet", "extract", *map(str, options), str(ROOT / "grader")])
    with (tmp_path / "all.pot").open("rb") as file:
        english = {message.id for message in read_po(file) if message.id}
    with (i18n.CATALOGUES / "ru/LC_MESSAGES/grader.po").open("rb") as file:
        russian = {message.id: message.string for message in read_po(file) if message.id and message.string}
    assert len(english) > 900
    assert set(russian) == english, "Run `make catalogue`, and translate what it adds."
    assert [text for text in english if fields(text) != fields(russian[text])] == []


def test_the_flag_chooses_the_language_of_help_and_errors():
    for words in (["--help"], ["grade", "--help"], ["labs", "nothing"], ["labs"]):
        output = CliRunner().invoke(cli, ["--lang", "ru", *words]).output
        assert re.search("[а-я]{5}", output), output
