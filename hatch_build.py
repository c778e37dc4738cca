"""What a wheel carries beside the package's code: compiled catalogues, and three things from the tree's
top."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

CARRIED = {
    "rubrics": "grader/rubrics",
    "Dockerfile": "grader/sandbox/Dockerfile",
    "action.yml": "grader/platforms/action.yml",
}


def compile_catalogues() -> None:
    for source in Path(__file__).parent.glob("grader/locale/*/LC_MESSAGES/*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, read_po(text))


class Hook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_catalogues()
        # An editable install reads them where they are; a copy in site-packages would shadow the package.
        if version != "editable":
            build_data["force_include"] |= CARRIED
