"""The times in an LMS's sheet."""

import re
from datetime import datetime
from functools import cache
from typing import Any

from grader.i18n import LANGUAGES


def read_time(text: str) -> datetime | None:
    """With no zone unless the text has one; `None` if it is no time, or could be either of two."""
    from dateutil import parser

    text = re.sub(r"\s*г\.", "", " ".join(text.split()))
    slashes = re.search(r"\b(\d\d?)[/-](\d\d?)[/-]\d{2,4}\b", text)
    if slashes and slashes[1] != slashes[2] and max(int(slashes[1]), int(slashes[2])) <= 12:
        return None
    try:
        # Two defaults show up a date with a part missing, which the parser would fill in.
        one, other = (
            parser.parse(text, _words(), dayfirst=not re.match(r"\d{4}", text), default=datetime(y, n, n))  # noqa: DTZ001
            for y, n in ((2000, 1), (2004, 3))
        )
    except (ValueError, OverflowError):
        return None
    return one if one == other else None


@cache
def _words() -> Any:
    from babel import dates
    from dateutil import parser

    def spellings(lookup: Any, keys: range) -> list[tuple[str, ...]]:
        forms = [
            lookup(width, context, language)
            for language in LANGUAGES
            for width in ("wide", "abbreviated")
            for context in ("format", "stand-alone")
        ]
        return [tuple(form[key].rstrip(".") for form in forms) for key in keys]

    names = {
        "MONTHS": spellings(dates.get_month_names, range(1, 13)),
        "WEEKDAYS": spellings(dates.get_day_names, range(7)),
    }
    return type("Words", (parser.parserinfo,), names)()
