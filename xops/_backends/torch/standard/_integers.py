"""Kernels that PyTorch lacks for integers. Each takes tensors of one dtype.

PyTorch 2.13 has few for uint16, uint32 and uint64 (pytorch#58734), and no integer matrix product on
CUDA.
"""

from collections.abc import Callable

import torch
from torch import Tensor

from ..modes import has_float64
from ..unsigned import as_signed, from_keys, from_signed, to_keys
from ._promotion import INTEGER_RANGE

Kernel = Callable[..., Tensor]

# Integers are cut into limbs of a few bits. For each float dtype, this gives the bits in a limb,
# and how many products of limbs add up exactly.
_LIMBS = {torch.float64: (16, 2 ** (53 - 32)), torch.float32: (8, 2 ** (24 - 16))}


def wrapping(native: Kernel) -> Kernel:
    """Adapt a function whose result has the same bits whether they are read as signed or not."""
    return lambda *xs: from_signed(native(*[as_signed(x) for x in xs]), xs[0].dtype)


def testing_bits(native: Kernel) -> Kernel:
    """Adapt a predicate that the sign does not affect."""
    return lambda *xs: native(*[as_signed(x) for x in xs])


def testing_order(native: Kernel) -> Kernel:
    return lambda x1, x2: native(to_keys(x1), to_keys(x2))


def choosing_by_order(native: Kernel) -> Kernel:
    return lambda x1, x2: from_keys(native(to_keys(x1), to_keys(x2)), x1.dtype)


def _halve(bits: Tensor) -> Tensor:
    return (bits >> 1) & INTEGER_RANGE[bits.dtype][1]


def right_shift(x: Tensor, count: Tensor) -> Tensor:
    # After one logical shift the sign bit is clear, so arithmetic shifts can do the rest.
    bits, count = as_signed(x), as_signed(count)
    return from_signed(torch.where(count == 0, bits, _halve(bits) >> (count - 1)), x.dtype)


def floor_divide(x1: Tensor, x2: Tensor) -> Tensor:
    if x1.dtype is not torch.uint64:
        return (x1.long() // x2.long()).to(x1.dtype)
    # Half the dividend fits int64, and twice its quotient falls short by one at most.
    a, b = as_signed(x1), as_signed(x2)
    quotient = torch.where(b < 0, 0, (_halve(a) // b) << 1)
    rest = from_signed(a - quotient * b, torch.uint64)
    return from_signed(quotient + (to_keys(rest) >= to_keys(x2)), torch.uint64)


def remainder(x1: Tensor, x2: Tensor) -> Tensor:
    return from_signed(as_signed(x1) - as_signed(floor_divide(x1, x2)) * as_signed(x2), x1.dtype)


def power(base: Tensor, exponent: Tensor) -> Tensor:
    # Modulo 2**w, odd powers repeat every 2**(w-2) steps and even ones have long reached 0,
    # so an exponent's top bit can be traded for the next one.
    bits = as_signed(exponent)
    largest = INTEGER_RANGE[bits.dtype][1]
    bits = torch.where(bits < 0, (bits & largest) | (largest // 2 + 1), bits)
    return from_signed(torch.pow(as_signed(base), bits), base.dtype)


def matmul_by_limbs(x1: Tensor, x2: Tensor) -> Tensor:
    """Multiply integer matrices exactly with floating products, which is all that a GPU offers."""
    dtype = torch.float64 if has_float64(x1.device) else torch.float32
    bits, terms = _LIMBS[dtype]
    total = x1.new_zeros((), dtype=torch.int64)
    # The loop runs once even for an empty inner axis, which gives the total its shape.
    for start in range(0, max(x1.shape[-1], 1), terms):
        span = slice(start, start + terms)
        part1, part2 = x1[..., span], x2[..., span, :] if x2.ndim > 1 else x2[span]
        limbs1, limbs2 = _limbs(part1, bits, dtype), _limbs(part2, bits, dtype)
        for i, limb1 in enumerate(limbs1):
            for j, limb2 in enumerate(limbs2[: len(limbs2) - i]):  # higher ones overflow the dtype
                total = total + ((limb1 @ limb2).long() << (bits * (i + j)))
    return total.to(x1.dtype)


def _limbs(x: Tensor, bits: int, dtype: torch.dtype) -> list[Tensor]:
    shifts = range(0, 8 * x.element_size(), bits)
    return [((x.long() >> shift) & (2**bits - 1)).to(dtype) for shift in shifts]
