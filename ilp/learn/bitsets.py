"""Between an array of flags and a bitset, in which bit n is flag n."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def bitset_of(flags: NDArray[Any]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def flags_of(bits: int, size: int) -> NDArray[np.uint8]:
    data = np.frombuffer(bits.to_bytes(size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(data, count=size, bitorder="little")
