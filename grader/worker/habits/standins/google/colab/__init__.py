"""Colab's own library. What only talks to Google or to the browser does nothing."""

import sys
from types import ModuleType
from typing import Any


def _nothing(*args: Any, **kwargs: Any) -> None:
    return None


def _idle(name: str, *functions: str) -> ModuleType:
    module = sys.modules[f"{__name__}.{name}"] = ModuleType(f"{__name__}.{name}")
    vars(module).update(dict.fromkeys(functions, _nothing))
    return module


auth = _idle("auth", "authenticate_user")
data_table = _idle("data_table", "enable_dataframe_formatter", "disable_dataframe_formatter")
drive = _idle("drive", "mount", "flush_and_unmount")
output = _idle("output", "clear", "eval_js", "enable_custom_widget_manager", "disable_custom_widget_manager")
runtime = _idle("runtime", "unassign")
userdata = _idle("userdata", "get")

from . import files, patches  # noqa: E402, F401
