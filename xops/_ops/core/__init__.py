from .differences import diff
from .membership import isin
from .ranges import logspace
from .views import diagonal, flip

__all__ = ["diagonal", "diff", "flip", "isin", "logspace"]
