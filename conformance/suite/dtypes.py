"""Groups of dtypes, by name."""

SIGNED = ("int8", "int16", "int32", "int64")
INTEGERS = (*SIGNED, "uint8", "uint16", "uint32", "uint64")
FLOATS = ("bfloat16", "float16", "float32", "float64")
COMPLEX = ("complex64", "complex128")
INEXACT = FLOATS + COMPLEX
REAL = INTEGERS + FLOATS
ORDERED = ("bool", *REAL)
NUMERIC = REAL + COMPLEX
ALL = ("bool", *NUMERIC)

# What a device without 64-bit types gives instead.
CAPPED = {"int64": "int32", "uint64": "uint32", "float64": "float32", "complex128": "complex64"}
