"""Attaches primitives, kernels and shortcuts that the backend classes do not list yet."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator
from typing import Any


def _published(package: str) -> Iterator[tuple[str, Any]]:
    root = importlib.import_module(package, __package__)
    for found in pkgutil.iter_modules(root.__path__):
        module = importlib.import_module(f"{root.__name__}.{found.name}")
        for name in getattr(module, "__all__", ()):
            yield name, getattr(module, name)


def attach_portable(cls: type) -> None:
    for name, function in _published(".portable"):
        setattr(cls, name, function)


def attach_kernels(cls: Any, library: str, kernel: Callable[..., Any]) -> None:
    for name, function in _published(f".{library}.kernels"):
        if hasattr(cls, name):
            setattr(cls, name, kernel(function))
    cls.shortcuts = dict(_published(f".{library}.shortcuts"))
    if library == "torch":
        import torch

        standard: Any = importlib.import_module(".torch.standard", __package__)
        if standard.moveaxis is torch.moveaxis:
            standard.moveaxis = torch.movedim  # vmap cannot batch moveaxis
