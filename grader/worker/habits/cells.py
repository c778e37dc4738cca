"""Lines that mean something only in Colab or on a GPU. Every line keeps its number."""

import re

_IDLE = re.compile(
    r"""^([ \t]*)(?:
        (?:python3?[ ]-m[ ])?(?:pip3?|conda)[ ]+(?:-\S+[ ]+)*(?:install|uninstall|list|show|freeze)\b
      | %(?:pip|conda|mamba|uv|tensorflow_version|tensorboard)\b
      | %(?:re|un)?load_ext[ ]+(?:tensorboard|google\.colab)
    )(?:.*\\\n)*.*""",
    re.MULTILINE | re.VERBOSE,
)
_SHELL_CELL = re.compile(r"\s*%%(?:shell|bash|sh)\b.*\n")
# A device that is chosen, not one that is compared with: `device.type == "cuda"` must stay false.
_GPU = re.compile(r"""((?:\bto|\bdevice)\(\s*|(?<![=!])=\s*)(["'])(?:cuda|mps)(?::\d+)?\2""")


def clean(source: str) -> str:
    if magic := _SHELL_CELL.match(source):
        return f"get_ipython().system({source[magic.end() :]!r})"
    source = _IDLE.sub(lambda line: f"{line[1]}pass" + "\n" * line[0].count("\n"), source)
    return _GPU.sub(r"\1\2cpu\2", source)
