"""Every method, attribute and operator of the drop-in's arrays and scalars.

They call NumPy's functions, which make arrays in turn. So `_storage/array.py` defines the classes
with their state alone, and the modules here add the rest with `members_of`.
"""

from . import conversions as conversions
from . import methods as methods
from . import protocols as protocols
