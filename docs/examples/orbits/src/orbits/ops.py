import xops


@xops.primitive
def kepler(m, e, *, steps=12):
    """The eccentric anomaly z that solves z - e sin(z) = m, for an eccentricity 0 <= e < 1."""
    xp = xops.namespace(m, e)
    z = m + 0.85 * e * xp.sign(xp.sin(m))
    for _ in range(steps):
        z = z - (z - e * xp.sin(z) - m) / (1 - e * xp.cos(z))
    return z


@kepler.vjp
def _(g, z, m, e, *, steps=12):
    """From the equation itself, so that no step of the iteration is differentiated."""
    xp = xops.namespace(z)
    of_m = g / (1 - e * xp.cos(z))
    return of_m, of_m * xp.sin(z)


def position(t, e, period=1.0):
    """Where a body is at time t, in units of its semi-major axis, as (x, y) on a last axis."""
    xp = xops.namespace(t, e)
    t, e = xops.promote(t, e, floating=True)
    z = kepler(2 * xp.pi / period * t, e)
    return xp.stack([xp.cos(z) - e, xp.sqrt(1 - e * e) * xp.sin(z)], axis=-1)
