"""PyTorch kernels, one file per primitive. Each returns None to decline a call."""
