"""Arrays inside nested tuples, lists and dicts, as users' functions take and return them."""

from collections.abc import Callable, Iterable
from typing import Any


def map_leaves(change: Callable[[Any], Any], tree: Any, chosen: Callable[[Any], bool]) -> Any:
    """The same nesting, with `change` applied to each chosen leaf."""
    if chosen(tree):
        return change(tree)
    if isinstance(tree, dict):
        return {key: map_leaves(change, item, chosen) for key, item in tree.items()}
    if isinstance(tree, (list, tuple)):
        rebuild = getattr(tree, "_make", type(tree))
        return rebuild([map_leaves(change, item, chosen) for item in tree])
    return tree


def leaves(tree: Any, chosen: Callable[[Any], bool]) -> list[Any]:
    found: list[Any] = []
    map_leaves(found.append, tree, chosen)
    return found


def with_leaves(tree: Any, replacements: Iterable[Any], chosen: Callable[[Any], bool]) -> Any:
    remaining = iter(replacements)
    return map_leaves(lambda _: next(remaining), tree, chosen)
