"""IPython without a kernel: its syntax, magics and rich display, with outputs sent as events."""

import __future__

import ast
import base64
import builtins
import io
import linecache
import subprocess
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from matplotlib.figure import Figure
from PIL import Image
from traitlets.config import Config

from grader.worker import figures, habits
from grader.worker.channel import Channel
from grader.worker.protocol import MAX_TEXT, shortened
from grader.worker.statements import Statement

FORMATS = ["text/plain", "text/html", "text/markdown", "image/png", "image/jpeg"]
MAX_DISPLAYS = 2000
FUTURES = sum(getattr(__future__, name).compiler_flag for name in ("annotations", "barry_as_FLUFL"))


class Publisher(DisplayPublisher):
    def publish(self, data: Any, *args: Any, **kwargs: Any) -> None:
        Shell.instance().show(data)

    def clear_output(self, wait: bool = False) -> None:
        Shell.instance().clear()


class LastValue(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        Shell.instance().show(format_dict)

    def quiet(self) -> bool:
        # IPython 7, which Colab has, lacks the method.
        ends = getattr(self, "semicolon_at_end_of_expression", lambda text: text.rstrip().endswith(";"))
        return bool(ends(Shell.instance().source))

    def finish_displayhook(self) -> None:
        self._is_active = False


class Shell(InteractiveShell):
    cell_names: ClassVar[dict[str, str]] = {}
    source = ""
    _channel: Channel | None = None
    _raised: BaseException | None = None
    _number = _displays = _flags = 0

    def __init__(self) -> None:
        config = Config()
        config.HistoryManager.enabled = False
        config.DisplayFormatter.active_types = FORMATS
        super().__init__(  # type: ignore[no-untyped-call]
            config=config,
            displayhook_class=LastValue,
            display_pub_class=Publisher,
            colors="nocolor",
            cache_size=3,
        )
        formatter: Any = self.display_formatter
        formatter.ipython_display_formatter.for_type(Figure, figures.album.add)

    def attach(self, channel: Channel, script: Path | None) -> None:
        self._channel = channel
        # In a kernel these two only ask it to stop; a script expects them to raise.
        self.user_ns["exit"] = self.user_ns["quit"] = sys.exit
        if script is not None:
            self.user_ns["__file__"] = str(script)
            builtins.__dict__.update(get_ipython=self.get_ipython)
            linecache.checkcache()

    def run_notebook_cell(self, source: str, number: int) -> None:
        """Raises the cell's first error."""
        self.source, self._number, self._raised = source, number, None
        result = self.run_cell(source, store_history=False)  # type: ignore[no-untyped-call]
        if error := self._raised or result.error_before_exec or result.error_in_exec:
            raise error

    def run_statement(self, statement: Statement, path: str) -> None:
        if isinstance(statement.tree, Exception):
            raise statement.tree
        code = compile(statement.tree, path, "exec", self._flags, dont_inherit=True)
        self._flags |= code.co_flags & FUTURES
        exec(code, self.user_ns)

    def to_python(self, source: str) -> str:
        source = habits.clean(source)
        try:
            with warnings.catch_warnings(action="ignore"):
                ast.parse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            # A cell magic in a script, as Colab exports it, has no cell to act on.
            source = source.removeprefix("%") if source.startswith("%%") else source
            try:
                return str(self.transform_cell(source))  # type: ignore[no-untyped-call]
            except Exception:
                return source
        return source

    async def run_code(self, code_obj: Any, result: Any = None, *, async_: bool = False) -> bool:
        """Run one statement of a cell, and say whether the cell stops."""
        self.cell_names[code_obj.co_filename] = f"In [{self._number}]"
        try:
            outcome = eval(code_obj, self.user_global_ns, self.user_ns)
            if async_:
                await outcome
        except BaseException as error:
            self._raised = self._raised or error
            # An import that is never used must not take the cell's other imports with it.
            return not isinstance(error, ImportError)
        return False

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """Errors travel as events, and IPython's own rendering of one takes longer than a light cell."""
        self._raised = self._raised or sys.exception()

    showsyntaxerror = showindentationerror = showtraceback

    def system(self, cmd: str) -> None:
        sys.stdout.flush()
        command = self.var_expand(cmd, depth=1)  # type: ignore[no-untyped-call]
        self.user_ns["_exit_code"] = subprocess.call(command, shell=True)

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def enable_matplotlib(self, gui: Any = None) -> tuple[None, str]:
        return None, "inline"

    def ask_exit(self) -> None:
        pass

    def show(self, data: dict[str, Any]) -> None:
        self._displays += 1
        if self._channel is None or self._displays > MAX_DISPLAYS:
            return
        if picture := data.get("image/png") or data.get("image/jpeg"):
            # As in a notebook, a picture that cannot be shown does not stop its cell.
            with suppress(OSError, ValueError, Image.DecompressionBombError):
                content = base64.b64decode(picture) if isinstance(picture, str) else picture
                figures.album.add_picture(Image.open(io.BytesIO(content)))
        elif (html := data.get("text/html")) and len(html) <= MAX_TEXT:
            self._channel.output("html", str(html))
        elif text := data.get("text/markdown") or data.get("text/plain"):
            self._channel.output("text", shortened(f"{text}\n"))

    def clear(self) -> None:
        self._displays += 1
        if self._channel is not None and self._displays <= MAX_DISPLAYS:
            self._channel.clear()
