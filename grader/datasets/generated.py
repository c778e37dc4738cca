"""Synthetic sets. Their hidden rows are drawn afresh, and none equals a served one."""

import numpy as np
from numpy.typing import NDArray

from grader.datasets.records import About, Rows, Whole
from grader.datasets.writing import as_table

NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
GRID = (9, 7)
NUMERALS_SERVED, NUMERALS_FRESH = 144, 900
FLIPPED = 0.02
TELEMETRY_SERVED, TELEMETRY_FRESH = 4000, 4000

# Seven rows of each numeral; a number is a row's pixels in binary. VIII has no room for gaps.
_V = (0b101,) * 5 + (0b010,) * 2
_X = (0b101,) * 2 + (0b010,) * 3 + (0b101,) * 2
_GLYPHS = (
    (1,) * 7,
    (0b101,) * 7,
    (0b10101,) * 7,
    tuple(0b10000 | row for row in _V),
    (0b10001,) * 3 + (0b01010,) * 3 + (0b00100,),
    tuple(row << 2 | 0b01 for row in _V),
    tuple(row << 4 | 0b0101 for row in _V),
    tuple(row << 4 | 0b0111 for row in _V),
    tuple(0b10000 | row for row in _X),
)


def _numeral(index: int, shift: int, random: np.random.RandomState) -> NDArray[np.float64]:
    glyph = np.array(_GLYPHS[index])
    width = int(glyph.max()).bit_length()
    picture = np.zeros(GRID, bool)
    left = np.clip((GRID[1] - width) // 2 + shift % 3 - 1, 0, GRID[1] - width)
    top = shift // 3 % 3
    picture[top : top + len(glyph), left : left + width] = glyph[:, None] >> np.arange(width)[::-1] & 1
    return np.logical_xor(picture, random.random_sample(GRID) < FLIPPED).ravel().astype(np.float64)


def roman_numerals(seed: int, fresh: int | None) -> Whole:
    random = np.random.RandomState(seed)
    fresh = fresh or NUMERALS_FRESH
    targets = np.arange(NUMERALS_SERVED + fresh) % len(NUMERALS)
    rows, served = [], set()
    for place, target in enumerate(targets.tolist()):
        # The shifts take turns, so that the few served samples show every one.
        while (row := _numeral(target, place // len(NUMERALS), random)).tobytes() in served:
            continue
        if place < NUMERALS_SERVED:
            served.add(row.tobytes())
        rows.append(row)
    columns = tuple(f"p{n + 1}" for n in range(len(rows[0])))
    about = About(columns=columns, target="numeral", classes=NUMERALS, image=GRID)
    return as_table("roman-numerals.csv", Rows(np.array(rows), targets), about, fresh=fresh)


def telemetry(seed: int, fresh: int | None) -> Whole:
    """Readings of network equipment. Voltage and optical power fail both high and low, so no line divides."""
    random = np.random.RandomState(seed)
    fresh = fresh or TELEMETRY_FRESH
    n = TELEMETRY_SERVED + fresh
    load = 100 * random.beta(2, 3, n)
    readings = {
        "cpu_load": load,
        "temperature": 38 + 0.2 * load + random.normal(0, 5, n),
        "fan_rpm": random.normal(4200, 600, n),
        "voltage": random.normal(12, 0.2, n),
        "optical_power": random.normal(-9, 2, n),
        "traffic_mbps": np.abs(8 * load + random.normal(0, 90, n)),
        "crc_errors": random.poisson(3, n).astype(float),
        "uptime_days": random.uniform(0, 700, n),
    }
    heat = (readings["temperature"] - 46) / 6.4 - (readings["fan_rpm"] - 4200) / 600
    strain = np.maximum.reduce(
        [np.abs(readings["voltage"] - 12) / 0.2, np.abs(readings["optical_power"] + 9) / 2, heat / 1.6]
    )
    failed = strain + random.normal(0, 0.06, n) > 2.25
    rows = Rows(np.column_stack(list(readings.values())).round(2), failed.astype(np.int64))
    about = About(columns=tuple(readings), target="state", classes=("ok", "failure"))
    return as_table("telemetry.csv", rows, about, fresh=fresh)
