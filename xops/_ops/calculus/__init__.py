from .derivatives import ediff1d, gradient
from .integrals import trapezoid, unwrap
from .interpolation import interp

__all__ = ["ediff1d", "gradient", "interp", "trapezoid", "unwrap"]
