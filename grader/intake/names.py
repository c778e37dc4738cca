"""People's names, compared across case, order, ё and Unicode forms."""

import re
import unicodedata
from functools import lru_cache
from itertools import permutations

_LOOKALIKES = str.maketrans("aeopcxykmthb", "аеорсхукмтнв")
_LABEL = re.compile(
    r" (?:lab\w*|лаб\w*|лр|lr|pra[ck]t\w*|практ\w*|пр|var\w*|вар\w*)(?: (?:work|работа))?(?: no)? \d+(?= )"
)


@lru_cache(maxsize=1 << 14)
def words(name: str) -> tuple[str, ...]:
    text = unicodedata.normalize("NFKD", name).casefold()
    # Accents go, and with them the dots of ё; but й is a letter of its own.
    text = re.sub(r"[\u0300-\u036f\u00ad\u200b-\u200f'’ʼ`]", "", text.replace("и\u0306", "й"))
    found = re.findall(r"[^\W\d_]+|\d+", text)
    return tuple(word.translate(_LOOKALIKES) if re.search("[а-я]", word) else word for word in found)


def in_order(name: str) -> str:
    """Equal for two spellings of one name."""
    found = words(name)
    return " ".join(found if any(map(str.isdigit, found)) else sorted(found))


def run_together(name: str) -> set[str]:
    """The name without spaces, as Canvas and many students write it."""
    found = words(name)
    if len(found) > 4 or any(map(str.isdigit, found)):
        return {"".join(found)}
    return {"".join(order) for order in permutations(found)}


def bare(name: str, group: str) -> str:
    """A file's name without that group, and without the number of the lab or the variant."""
    text = f" {' '.join(words(name))} "
    return _LABEL.sub("", text.replace(f" {' '.join(words(group))} ", " "))


def agree(one: str, other: str) -> bool:
    """Whether one name is the other with a patronymic left out, with initials, or with words added."""
    short, long = sorted((words(one), words(other)), key=lambda found: (len(found), len("".join(found))))
    return _within(short, long) or _within(long, short)


def _within(part: tuple[str, ...], whole: tuple[str, ...]) -> bool:
    left = list(whole)
    for word in sorted(part, key=len, reverse=True):
        initial = len(word) == 1 and word.isalpha()
        twin = next((w for w in left if w == word or (initial and w.startswith(word))), None)
        if twin is None:
            return False
        left.remove(twin)
    return len(part) > 1 and any(len(word) > 1 for word in part)


def numbered_apart(one: str, other: str) -> bool:
    """As `student-01` and `student-02`, which are no misprint of each other."""
    numbers = [{word.lstrip("0") for word in words(name) if word.isdigit()} for name in (one, other)]
    return all(numbers) and numbers[0].isdisjoint(numbers[1])


def tidy(name: str) -> str:
    name = re.sub(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f]", " ", name)
    return " ".join(unicodedata.normalize("NFC", name).split())
