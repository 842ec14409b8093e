import torch

__all__ = ["isneginf", "isposinf"]

isneginf = torch.isneginf
isposinf = torch.isposinf
