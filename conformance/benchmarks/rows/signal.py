"""Convolution and windows."""

from ..data import N, ints_below, normal
from ..row import Row


def conv1d(torch, a, v):
    return torch.conv1d(a[None, None], v[None, None])[0, 0]


def flipped_conv1d(torch, a, v):
    return conv1d(torch, a, v.flip(0))


def window(name, torch_name, *others):
    def on_torch(torch, length, *others):
        function = getattr(torch, f"{torch_name}_window")
        return function(length, False, *others, dtype=torch.float64)

    def on_numpy(numpy, length, *others):
        return getattr(numpy, name)(length, *others)

    return Row(name, "", N, *others, dtype="float64", native=on_numpy, torch=on_torch, jax=on_numpy)


ROWS = [
    Row("convolve", "5 taps", normal(), normal(5), mode="valid", torch=flipped_conv1d),
    Row("convolve", "64 taps", normal(0.2), normal(64), torch=None),
    Row("convolve", "int64, 16 taps", ints_below(99), ints_below(99, 16), torch=None),
    Row("correlate", "16 taps", normal(), normal(16), torch=conv1d),
    Row("correlate", "float32", normal().float32(), normal(16).float32(), torch=conv1d),
    window("bartlett", "bartlett"),
    window("blackman", "blackman"),
    window("hamming", "hamming"),
    window("hanning", "hann"),
    window("kaiser", "kaiser", 8.6),
]
