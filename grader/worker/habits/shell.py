"""Shell lines that install, download or move files, done in Python so that their paths are understood."""
# ruff: noqa: PTH103, PTH109, PTH112, PTH113, PTH118, PTH119, PTH207, PTH208

import contextlib
import glob
import io
import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable
from typing import Any

import wrapt

from grader.worker.habits.files import copy
from grader.worker.habits.patching import Wrapper, wrap
from grader.worker.habits.paths import is_url, places
from grader.worker.habits.web import fetch

_IDLE = re.compile(r"pip[\d.]*|conda|mamba|uv|apt|apt-get|nvidia-smi|kaggle|tensorboard|git|grader")
_FETCHING = ("wget", "curl", "gdown", "unzip", "tar")


def install() -> None:
    wrap("os", "system", _os_system)
    wrap("subprocess", "Popen.__init__", _popen)
    wrapt.register_post_import_hook(_ipython, "IPython.core.interactiveshell")


def _ipython(module: Any) -> None:
    def system(wrapped: Wrapper, shell: Any, args: Any, kwargs: Any) -> Any:
        line = shell.var_expand(args[0] if args else kwargs["cmd"], depth=1)
        return None if run(line) else wrapped(_escaped(line))

    def getoutput(wrapped: Wrapper, shell: Any, args: Any, kwargs: Any) -> Any:
        line = shell.var_expand(args[0], depth=1)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            done = run(line)
        return module.SList(printed.getvalue().splitlines()) if done else wrapped(_escaped(line), **kwargs)

    for kind in (module.InteractiveShell, *module.InteractiveShell.__subclasses__()):
        for name, wrapper in (("system", system), ("getoutput", getoutput)):
            if name in vars(kind):
                wrapt.wrap_function_wrapper(kind, name, wrapper)


def _escaped(line: str) -> str:
    """IPython will expand the line again."""
    return line.replace("{", "{{").replace("}", "}}")


def _os_system(wrapped: Wrapper, /, command: str) -> Any:
    return 0 if run(command) else wrapped(command)


def _popen(wrapped: Wrapper, /, args: Any, *rest: Any, **kwargs: Any) -> Any:
    line = (
        args
        if isinstance(args, str)
        else shlex.join(map(str, args if isinstance(args, list | tuple) else ()))
    )
    # Libraries start programs too, and read what they print: only installs and downloads are taken over.
    names = [words[0] for words in _commands(line)]
    if names and (names[0] in _FETCHING or (_IDLE.fullmatch(names[0]) and "install" in line)) and run(line):
        args, kwargs = [sys.executable, "-S", "-c", ""], kwargs | {"shell": False}
    return wrapped(args, *rest, **kwargs)


def _commands(text: str) -> list[list[str]]:
    """The words of each command, its name bare. Empty if only a shell can tell."""
    commands = []
    text = re.sub(r"[\d&]?>\s*(/dev/null|&\d)", "", text.replace("\\\n", " "))
    for line in re.split(r"&&|[;\n]", text):
        try:
            words = shlex.split(line, comments=True)
        except ValueError:
            return []
        words = words[1:] if words[:1] == ["sudo"] else words
        words = words[2:] if words[1:2] == ["-m"] else words
        if words:
            commands.append([os.path.basename(words[0]).removesuffix(".exe"), *words[1:]])
    return commands


def run(text: str) -> bool:
    """Whether the text was understood and done. As in a shell, a command that fails only says so."""
    commands = _commands(text)
    wanted = [words for words in commands if not _IDLE.fullmatch(words[0])]
    if not commands or any(words[0] not in _ACTIONS or {"|", ">", ">>"} & set(words) for words in wanted):
        return False
    start = os.getcwd()
    for name, *words in wanted:
        try:
            _ACTIONS[name](words)
        except (OSError, ValueError, IndexError) as error:
            print(f"{name}: {error}", file=sys.stderr)
    os.chdir(start)
    return True


def _option(words: list[str], *names: str) -> str | None:
    """Takes the option and its value out of `words`. A short one may close a group, as in `-qO`."""
    for index, word in enumerate(words):
        flag, equals, value = word.partition("=")
        if flag in names or (re.fullmatch(r"-[A-Za-z]+", word) and f"-{word[-1]}" in names):
            value = value if equals else words.pop(index + 1)
            del words[index]
            return value
    return None


def _paths(words: list[str]) -> list[str]:
    named = [word for word in words if not word.startswith("-")]
    return [path for word in named for path in (sorted(glob.glob(word)) if "*" in word else [word])]


def save(url: str, target: str | None) -> None:
    """A file that is found by its name needs no copy, and a Drive link tells no name."""
    if target and not os.path.isfile(target):
        copy(fetch(url), target)


def _download(words: list[str], *flags: str) -> None:
    target = _option(words, *flags)
    for url in filter(is_url, words):
        save(url, target)


def _unpack(archive: str, folder: str | None) -> None:
    shutil.unpack_archive(places.reading(archive), places.writing(folder or ".", own=False))


def _unzip(words: list[str]) -> None:
    folder = _option(words, "-d")
    archive = _paths(words)[0]
    _unpack(archive if archive.lower().endswith(".zip") else f"{archive}.zip", folder)


def _tar(words: list[str]) -> None:
    folder = _option(words, "-C", "--directory")
    if "x" in words[0]:
        _unpack(_paths(words[1:])[0], folder)


def _transfer(words: list[str], action: Callable[[str, str], object]) -> None:
    *sources, target = _paths(words)
    into = target.endswith("/") or os.path.isdir(places.changing(target))
    for source in sources:
        action(source, os.path.join(target, os.path.basename(source.rstrip("/"))) if into else target)


def _make_folders(words: list[str]) -> None:
    for path in _paths(words):
        os.makedirs(path, exist_ok=True)


def _remove(words: list[str]) -> None:
    for path in filter(os.path.exists, _paths(words)):
        (shutil.rmtree if os.path.isdir(path) else os.remove)(path)


def _list(words: list[str]) -> None:
    for path in _paths(words) or ["."]:
        print(*([path] if os.path.isfile(path) else sorted(os.listdir(path))), sep="\n")


_ACTIONS: dict[str, Callable[[list[str]], object]] = {
    "wget": lambda words: _download(words, "-O", "--output-document"),
    "gdown": lambda words: _download(words, "-O", "--output"),
    "curl": lambda words: _download(words, "-o", "--output"),
    "unzip": _unzip,
    "tar": _tar,
    "cp": lambda words: _transfer(words, copy),
    "mv": lambda words: _transfer(words, os.replace),
    "mkdir": _make_folders,
    "rm": _remove,
    "ls": _list,
    "cd": lambda words: os.chdir(words[0]),
}
