"""Large JSON values, such as a game's state, as the compressed bytes that a column holds.

Rows keep the bytes, so that a damaged value spoils only the call that unpacks it.
"""

import json
import zlib
from typing import Any


def pack(data: object) -> bytes:
    return zlib.compress(json.dumps(data, separators=(",", ":")).encode(), level=1)


def unpack(packed: bytes) -> Any:
    return json.loads(zlib.decompress(packed))
