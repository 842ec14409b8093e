"""Speed with gradients on PyTorch, and that of whole routines."""
