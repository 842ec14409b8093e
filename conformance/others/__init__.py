"""The records on libraries that xops has no backend for, and on MLX."""
