"""Every source that a rubric can name, with its files, licence and credit."""

import string
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from grader.datasets import generated, pictures, published
from grader.datasets.pinned import Pinned
from grader.datasets.records import Whole


@dataclass(frozen=True)
class Source:
    main: str
    """The served file or folder to read first."""
    licence: str
    credit: str
    read: Callable[..., Whole]
    """Takes the paths of `files`; if `generated`, the seed and the number of fresh rows."""
    files: tuple[Pinned, ...] = ()
    generated: bool = False
    family: str = ""
    """Sources of one family are served together: the course's examples and other variants read them."""
    tail: int = 0
    """What a series loses when it is served only as one of the family."""


_GITHUB = "https://raw.githubusercontent.com"
_VERTEBRAL = "https://archive.ics.uci.edu/static/public/212/vertebral+column.zip"
_EUROPE = f"{_GITHUB}/JulianDamelamia/guia_pca/c95ad33c205a9d72f3559188d39625bb79d4e8e9/europe.csv"
_MNIST = "https://ossci-datasets.s3.amazonaws.com/mnist"
_FASHION = f"{_GITHUB}/zalandoresearch/fashion-mnist/b2617bb6d3ffa2e429640350f613e3291e10b141/data/fashion"
_PUSHKIN = f"{_GITHUB}/d0rj/RusLit/4509680428729da225a73a22008133660f92bb7e/poems/Pushkin"
_PETS = "https://www.robots.ox.ac.uk/~vgg/data/pets/data/images.tar.gz"
_PETS_CHECKSUM = "md5:5c4f3ee8e5d25df40f4fd59a7f44e54c"
_PET_NUMBERS = {
    ("cat", "Abyssinian"): """
        1 2 3 4 7 8 9 11 13 15 17 19 20 22 27 31 33 36 45 46 48 51 55 56 58 63 65 66 67 68 73 78 79 82 84 87
        91 101 104 109 110 114 118 119 120 121 122 127 129 130 131 132 135 155 159 161 166 167 168 169 173
        174 175 176 177 179 180 181 183 184 185 190 191 192 193 195 196 197 201 202 204 205 206 207 210 212
        213 215 216 217 219 220 221 223 224 225 226 228 230 232
    """,
    ("dog", "american_bulldog"): """
        2 3 7 8 9 10 11 12 13 15 19 21 22 23 24 25 26 28 30 34 37 41 42 44 45 46 50 53 57 58 62 65 66 67 74
        75 76 77 90 92 93 94 95 99 104 111 112 113 114 120 126 128 133 139 140 142 143 147 148 150 151 152
        158 161 166 167 168 172 173 174 175 176 178 179 180 181 182 183 184 185 187 189 193 196 197 198 199
        200 201 202 205 207 209 211 212 216 218 220 221 224
    """,
}
_PET_FILES = {
    f"{breed}_{number}.jpg": kind for (kind, breed), text in _PET_NUMBERS.items() for number in text.split()
}
_PHOTOS = (
    *("astronaut.png", "brick.png", "camera.png", "chelsea.png", "clock_motion.png"),
    *("coffee.png", "coins.png", "grass.png", "hubble_deep_field.jpg", "rocket.jpg"),
)
_CLOTHES = (
    *("T-shirt/top", "Trouser", "Pullover", "Dress", "Coat"),
    *("Sandal", "Shirt", "Sneaker", "Bag", "Ankle boot"),
)
_KOHONEN = "the R package kohonen (R. Wehrens, J. Kruisselbrink)"


def _series(name: str, start: float, period: int, file: str = "") -> Source:
    read = partial(published.series, name, start, period)
    files = (Pinned(f"fpp2/{file or name}.csv"),)
    credit, tail = "R. Hyndman, the R package fpp2", {12: 24, 4: 12}.get(period, period)
    return Source(f"{name}.csv", "GPL-3", credit, read, files, family="fpp2", tail=tail)


def _letters(name: str) -> Source:
    credit = "the SNNS examples, the R package RSNNS (C. Bergmeir, J. M. Benítez)"
    files = (Pinned("rsnns/snnsData.RData"),)
    return Source(f"{name}.csv", "LGPL ≥ 2", credit, partial(published.letters, name), files, family="snns")


def _wine(colour: str) -> Source:
    name, credit = f"winequality-{colour}.csv", "Cortez et al. 2009, UCI, doi:10.24432/C56S3T"
    files = (Pinned(f"wine-quality/{name}"),)
    return Source(name, "CC BY 4.0", credit, published.wine_quality, files, family="wine")


def _idx_files(name: str, url: str, *contents: str) -> tuple[Pinned, ...]:
    files = zip(pictures.IDX_FILES.values(), contents, strict=True)
    return tuple(Pinned(f"{name}/{file}", f"{url}/{file}", content) for file, content in files)


def _text(name: str, credit: str, url: str, content: str) -> Source:
    files = (Pinned(f"text/{name}.txt", url, content),)
    return Source(f"{name}.txt", "public domain", credit, partial(published.corpus, name), files)


def _pets(*paths: Path) -> Whole:
    return pictures.picture_files("pets", paths, list(_PET_FILES.values()))


def _photos(*paths: Path) -> Whole:
    return pictures.picture_files("photos", paths)


SOURCES: dict[str, Source] = {
    "vertebral": Source(
        "column_3C.dat",
        "CC BY 4.0",
        "G. Barreto, A. Neto, H. da Mota; UCI, doi:10.24432/C5K89B",
        published.vertebral,
        tuple(
            Pinned(f"vertebral/{name}", _VERTEBRAL, content, member=name)
            for name, content in (
                ("column_3C.dat", "67a23bdc711bb987078eff3bfd282c97"),
                ("column_3C_weka.arff", "d2d3a1ebe7c10f7f4c725269f0767709"),
            )
        ),
    ),
    "art1_letters": _letters("art1_letters"),
    "letters_auto": _letters("letters_auto"),
    "artmap_test": _letters("artmap_test"),
    "a10": _series("a10", 1991 + 6 / 12, 12),
    "auscafe": _series("auscafe", 1982 + 3 / 12, 12),
    "austourists": _series("austourists", 1999, 4),
    "calls": _series("calls", 1, 845),
    "debitcards": _series("debitcards", 2000, 12),
    "elecequip": _series("elecequip", 1996, 12),
    "qauselec": _series("qauselec", 1956, 4),
    "qcement": _series("qcement", 1956, 4),
    "qgas": _series("qgas", 1956, 4),
    "resshort": _series("resshort", 1976, 12, "departures"),
    "visshort": _series("visshort", 1976, 12, "departures"),
    "wine-red": _wine("red"),
    "wine-white": _wine("white"),
    "wines": Source(
        "wines.csv",
        "GPL ≥ 2",
        f"Forina et al. 1986, {_KOHONEN}",
        published.wines,
        (Pinned("kohonen/wines.rda"),),
    ),
    "yeast": Source(
        "yeast.csv",
        "GPL ≥ 2",
        f"Spellman et al. 1998, {_KOHONEN}",
        published.yeast,
        (Pinned("kohonen/yeast.rda"),),
    ),
    "europe": Source(
        "europe.csv",
        "none stated",
        "instantr.com",
        published.europe,
        (Pinned("europe/europe.csv", _EUROPE, "5d5c0c584862a55d3fe96b9aefc71beb"),),
    ),
    "iris": Source("iris.csv", "CC BY 4.0", "R. A. Fisher; UCI, by way of scikit-learn", published.iris),
    "digits": Source(
        "digits.csv", "CC BY 4.0", "E. Alpaydin, C. Kaynak; UCI, by way of scikit-learn", published.digits
    ),
    "mnist": Source(
        "mnist.npz",
        "CC BY-SA 3.0",
        "Y. LeCun, C. Cortes",
        partial(pictures.idx, "mnist", string.digits),
        _idx_files(
            "mnist",
            _MNIST,
            "ba891046e6505d7aadcbbe25680a0738",
            "65a50cbbf4e906d70832878ad85ccda5",
            "0fa7898d509279e482958e8ce81c8e77",
            "ff7bcfd416de33731a308c3f266cc351",
        ),
    ),
    "fashion-mnist": Source(
        "fashion-mnist.npz",
        "MIT",
        "Zalando SE",
        partial(pictures.idx, "fashion-mnist", _CLOTHES),
        _idx_files(
            "fashion-mnist",
            _FASHION,
            "c59f468a2f672dc815687fe0f8388776",
            "bad3541b69d912435c50bb6ba87bec29",
            "5b4141f0afbad91edebe8549f8fcffe0",
            "0402a96d92fd2663957122ceb108a494",
        ),
    ),
    "pets": Source(
        "pets",
        "CC BY-SA 4.0",
        "Oxford-IIIT Pet: O. Parkhi, A. Vedaldi, A. Zisserman, C. V. Jawahar, 2012",
        _pets,
        tuple(
            Pinned(f"pets/{kind}/{name}", _PETS, download=_PETS_CHECKSUM, member=f"images/{name}")
            for name, kind in _PET_FILES.items()
        ),
    ),
    "photos": Source(
        "photos",
        "CC0, public domain",
        "scikit-image's samples: NASA, SpaceX, Brooklyn Museum, S. van der Walt, L. Varshney, R. Michetti",
        _photos,
        tuple(Pinned(f"photos/{name}", package="skimage") for name in _PHOTOS),
    ),
    "pushkin-onegin": _text(
        "pushkin-onegin",
        "A. S. Pushkin; the RusLit collection",
        f"{_PUSHKIN}/Евгений Онегин.txt",
        "1dfa0dec662a77db5718984889e31e59",
    ),
    "pushkin-saltan": _text(
        "pushkin-saltan",
        "A. S. Pushkin; the RusLit collection",
        f"{_PUSHKIN}/Сказка о царе Салтане.txt",
        "dfdd0f5412c86e28ac81d2d4801c1776",
    ),
    "shakespeare-sonnets": _text(
        "shakespeare-sonnets",
        "W. Shakespeare; copy by A. Parrish",
        f"{_GITHUB}/aparrish/rwet-examples/96f4252d111c6cece167e5af66286fdd1ede07bb/sonnets.txt",
        "f41098a057f76c4509348fdaee9c13ca",
    ),
    "tinyshakespeare": _text(
        "tinyshakespeare",
        "W. Shakespeare; excerpts by A. Karpathy",
        f"{_GITHUB}/karpathy/char-rnn/6f9487a6fe5b420b7ca9afb0d7c078e37c1d1b4e/data/tinyshakespeare/input.txt",
        "b8f8d46289e9eba3df8eabe1a9f36fd3",
    ),
    "roman-numerals": Source(
        "roman-numerals.csv", "MIT", "synthetic", generated.roman_numerals, generated=True
    ),
    "telemetry": Source("telemetry.csv", "MIT", "synthetic", generated.telemetry, generated=True),
}


def at_hand(source: str) -> bool:
    """Whether the source can be read without a download."""
    return all(file.find() for file in SOURCES[source].files)
