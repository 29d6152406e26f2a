"""Large JSON values, such as a game's state, as the compressed bytes that a column holds.

Rows keep the bytes, so that a damaged value spoils only the call that unpacks it.
"""

from typing import Any

from isal import isal_zlib
from pydantic_core import from_json, to_json


def pack(data: object) -> bytes:
    return isal_zlib.compress(to_json(data), level=1)


def unpack(packed: bytes) -> Any:
    return from_json(isal_zlib.decompress(packed))
