"""Bytes that a person saved, as text."""

import codecs

# Left to choose among all code pages, the detector takes a short Russian text for Greek or Hebrew.
_LIKELY = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1251", "cp1252", "cp866"]


def encoding_of(data: bytes) -> str:
    """The codec that reads `data`, and that writes it again with its byte-order mark."""
    if data.startswith(codecs.BOM_UTF8):
        return "utf_8_sig"
    if b"\0" not in data and data.decode("utf_8", "ignore").encode() == data:
        return "utf_8"
    from charset_normalizer import from_bytes  # Its import costs more than reading a class does.

    best = from_bytes(data, cp_isolation=_LIKELY, threshold=1, preemptive_behaviour=False).best()
    return best.encoding if best else "utf_8"


def decode(data: bytes) -> str:
    """The text, with `\\n` for every kind of line end."""
    return data.decode(encoding_of(data), "replace").replace("\r\n", "\n").replace("\r", "\n")
