"""What every record is built from: frozen models, and arrays that travel as plain JSON."""

import base64
import hashlib
import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator

DTYPES = ("float32", "float64", "int64", "uint8", "bool")
MAX_AXES = 6
MAX_EMPTY = 10**6


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", ser_json_inf_nan="constants", defer_build=True)


def _read_array(value: object) -> NDArray[Any]:
    if isinstance(value, np.ndarray):
        if value.dtype.kind not in "biuf":
            raise ValueError("an array must hold numbers")
        if value.dtype.name in DTYPES:
            return value
        return value.astype("float64" if value.dtype.kind == "f" else "int64")
    match value:
        case {"dtype": str(dtype), "shape": list(shape), "data": str(data)} if dtype in DTYPES:
            if len(shape) > MAX_AXES or not all(type(n) is int and 0 <= n < 2**31 for n in shape):
                raise ValueError("not the shape of an array")
            flat = np.frombuffer(base64.b64decode(data, validate=True), np.dtype(dtype).newbyteorder("<"))
            if flat.size != math.prod(shape):
                raise ValueError("the array's data does not fill its shape")
            # An empty array costs nothing to send, but a loop over its other axes would.
            if not flat.size and math.prod(filter(None, shape)) > MAX_EMPTY:
                raise ValueError("an empty array of a huge shape")
            return flat.reshape(shape)
    raise ValueError("not an array")


def _write_array(array: NDArray[Any]) -> dict[str, object]:
    data = array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes()
    return {"dtype": array.dtype.name, "shape": list(array.shape), "data": base64.b64encode(data).decode()}


Array = Annotated[NDArray[Any], PlainValidator(_read_array), PlainSerializer(_write_array)]
"""In JSON: `{"dtype", "shape", "data"}`, the data being base64 of little-endian values, row by row."""


def digest(*parts: BaseModel | str | bytes | int | None) -> str:
    """A key for a stored product, from all that it was made from."""
    total = hashlib.sha256()
    for part in parts:
        plain = part.model_dump_json() if isinstance(part, BaseModel) else part
        data = plain if isinstance(plain, bytes) else str(plain).encode("utf-8", "surrogatepass")
        total.update(b"%d:" % len(data))
        total.update(data)
    return total.hexdigest()[:32]
