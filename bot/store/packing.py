"""Large JSON values, such as a game's state, as the compressed bytes that a column holds.

Rows keep the bytes, so that a damaged value spoils only the call that unpacks it.
"""

import zlib
from typing import Any

from pydantic_core import from_json, to_json


def pack(data: object) -> bytes:
    return zlib.compress(to_json(data), level=1)


def unpack(packed: bytes) -> Any:
    return from_json(zlib.decompress(packed))
