"""Many short rows, taken as columns: a pass along each row would be all overhead."""

from collections.abc import Iterator

import numpy as np

from .blocks import BLOCK_LENGTH, blocks
from .sort_keys import Values, sortable_dtype

_LONGEST, _FEWEST = 16, 256


def are_short(x: Values) -> bool:
    """Whether comparing each element of a row with every other pays."""
    length: int = x.shape[-1]
    return 0 < length <= _LONGEST and x.size >= _FEWEST * length


def column_blocks(rows: Values) -> Iterator[tuple[slice, Values]]:
    """Blocks of rows, transposed, as values that compare in the same way."""
    for block in blocks(len(rows), 2 * BLOCK_LENGTH // rows.shape[1]):
        values = rows[block]
        if values.dtype.kind in "iu" and int(values.max()) - int(least := values.min()) < 256:
            values = values.astype(np.uint8) - least.astype(np.uint8)
        yield block, np.ascontiguousarray(values.T, sortable_dtype(values))


def column_numbers(columns: Values) -> Values:
    return np.arange(len(columns), dtype=np.uint8)[:, None]
