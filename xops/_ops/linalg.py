"""NumPy names under `linalg`, beside the standard extension."""

__all__: list[str] = []
