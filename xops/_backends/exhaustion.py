"""Recognising each library's error for running out of host memory."""

# A GPU's errors are left out: programs catch those by their own types, to retry with less.
_PHRASES = (
    "DefaultCPUAllocator",  # PyTorch
    "Storage size calculation overflowed",
    "numel: integer multiplication overflow",
    "std::bad_alloc",
    "Out of memory allocating",  # JAX
)


def is_out_of_memory(error: Exception) -> bool:
    return isinstance(error, MemoryError) or any(phrase in str(error) for phrase in _PHRASES)
