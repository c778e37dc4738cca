"""A student's Markdown and HTML, made inert: no script, style, form or remote load survives."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

import nh3
from markupsafe import Markup, escape

from grader.reports.escaping import printable

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MATH = (
    "math mrow mi mn mo mtext mspace msub msup msubsup mfrac msqrt mroot mover munder munderover "
    "mtable mtr mtd mstyle mpadded mphantom"
)
_TAGS = (nh3.ALLOWED_TAGS - {"area", "map", "article", "aside", "header", "footer", "nav"}) | set(
    _MATH.split()
)
_ATTRIBUTES = {
    "a": {"href", "title"},
    "img": {"src", "alt", "width"},
    "ol": {"start"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
    "math": {"display"},
    "mi": {"mathvariant"},
    "mo": {"stretchy", "fence", "form"},
    "mover": {"accent"},
    "mfrac": {"linethickness"},
}
_PICTURE = re.compile(r"data:image/(?:png|jpeg|jpg|gif|webp);base64,[A-Za-z0-9+/=]+")
_STAND_IN = "data:image/png;"
LONGEST_FORMULA = 2000
# An HTML parser's time grows with the square of the nesting depth.
MOST_TAGS = 10_000


def _formula(latex: str, options: dict[str, Any]) -> str:
    """MathML, which browsers draw with no script or font to load; what cannot be converted stays as typed."""
    from latex2mathml.converter import convert

    # A macro can expand without bound.
    if len(latex) <= LONGEST_FORMULA and not re.search(r"\\(def|(re)?new|Declare)", latex):
        try:
            return convert(latex, display="block" if options["display_mode"] else "inline")
        except Exception:  # The library's errors have no common base.
            pass
    return f"<code>{escape(latex)}</code>"


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return parser.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_formula)


def _inert(text: str, to_html: Callable[[str], str]) -> Markup:
    # Pictures pasted into a cell take megabytes, which the Markdown parser would read a letter at a time.
    pictures: dict[str, str] = {}

    def set_aside(picture: re.Match[str]) -> str:
        pictures[stand_in := f"{_STAND_IN}{len(pictures)}"] = picture[0]
        return stand_in

    def keep(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "src":
            return pictures.pop(value, None)
        return None if attribute == "href" and not re.match(r"https?://", value) else value

    text = printable(_PICTURE.sub(set_aside, text))
    html = to_html(text)
    if html.count("<") > MOST_TAGS:
        return Markup("<pre>{}</pre>").format(text)
    schemes = {"http", "https", "data"}
    return Markup(nh3.clean(html, _TAGS, attributes=_ATTRIBUTES, attribute_filter=keep, url_schemes=schemes))


def from_html(text: str) -> Markup:
    return _inert(text, str)


@lru_cache(maxsize=64)
def _short_markdown(text: str) -> Markup:
    """A class's notebooks all hold the starter's cells."""
    return _inert(text, _markdown().render)


def from_markdown(text: str) -> Markup:
    return (_short_markdown if len(text) < 20_000 else _short_markdown.__wrapped__)(text)
