"""Philox4x32-10 and the numbers that xops makes of it, in Python's integers."""

import math


def block(counter, key):
    (a, b, c, d), (first, second) = counter, key
    for _ in range(10):
        (p_high, p_low), (q_high, q_low) = [
            divmod(x, 2**32) for x in (0xD2511F53 * a, 0xCD9E8D57 * c)
        ]
        a, b, c, d = q_high ^ b ^ first, q_low, p_high ^ d ^ second, p_low
        first, second = (first + 0x9E3779B9) % 2**32, (second + 0xBB67AE85) % 2**32
    return [a, b, c, d]


def words(key, count, stream=0):
    key = [int(word) % 2**32 for word in key]
    return [w for n in range(-(-count // 4)) for w in block([n, 0, stream, 0], key)][:count]


def wholes(key, count, width, stream=0):
    """Integers of `width` words each."""
    flat = words(key, width * count, stream)
    runs = [flat[at : at + width] for at in range(0, len(flat), width)]
    return [sum(word << 32 * n for n, word in enumerate(reversed(run))) for run in runs]


def uniforms(key, count, stream=0, digits=53):
    return [(whole >> 64 - digits) / 2**digits for whole in wholes(key, count, 2, stream)]


def exponentials(key, count, stream=0):
    return [-math.log(u + 2**-53) for u in uniforms(key, count, stream)]


def normals(key, count, stream=0):
    lengths, turns = exponentials(key, count + 1, stream), uniforms(key, count + 1, stream)
    waves = [(math.cos, math.sin)[n % 2](math.tau * turns[n | 1]) for n in range(count)]
    return [math.sqrt(2 * lengths[n & ~1]) * wave for n, wave in enumerate(waves)]
