"""Arrays inside nested tuples, lists, dicts and dataclasses, as users' functions take them."""

import dataclasses
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any


def is_branch(x: object) -> bool:
    return isinstance(x, (tuple, list, dict)) or _is_dataclass(x)


def _is_dataclass(x: object) -> bool:
    return hasattr(type(x), "__dataclass_fields__")


def children(branch: Any) -> dict[Any, Any]:
    """The items of a branch, keyed by position, key or field name."""
    if isinstance(branch, dict):
        return branch
    if isinstance(branch, (tuple, list)):
        return dict(enumerate(branch))
    return {field.name: getattr(branch, field.name) for field in dataclasses.fields(branch)}


def with_children(branch: Any, items: dict[Any, Any]) -> Any:
    if isinstance(branch, dict):
        return {key: items[key] for key in branch}
    if isinstance(branch, (tuple, list)):
        return getattr(branch, "_make", type(branch))([items[n] for n in range(len(branch))])
    # Skip `__init__`, since `__post_init__` may run checks that a gradient or a tracer would fail.
    twin = object.__new__(branch.__class__)
    for name, item in {**getattr(branch, "__dict__", {}), **items}.items():
        object.__setattr__(twin, name, item)
    return twin


def map_leaves(change: Callable[[Any], Any], tree: Any, chosen: Callable[[Any], bool]) -> Any:
    """The same nesting, with `change` applied to each chosen leaf."""
    if chosen(tree):
        return change(tree)
    if type(tree) in (tuple, list):
        return type(tree)([map_leaves(change, item, chosen) for item in tree])
    if not is_branch(tree):
        return tree
    items = {key: map_leaves(change, item, chosen) for key, item in children(tree).items()}
    return with_children(tree, items)


def leaves(tree: Any, chosen: Callable[[Any], bool]) -> list[Any]:
    found: list[Any] = []
    map_leaves(found.append, tree, chosen)
    return found


def with_leaves(tree: Any, replacements: Iterable[Any], chosen: Callable[[Any], bool]) -> Any:
    remaining = iter(replacements)
    return map_leaves(lambda _: next(remaining), tree, chosen)


def matched(tree: Any, outline: Any, is_leaf: Callable[[Any], bool]) -> Sequence[Any] | None:
    """What `tree` has in place of each of the outline's leaves; None if it is nested otherwise."""
    if is_leaf(outline):
        return [tree]
    if not is_branch(outline):
        return []
    if not is_branch(tree) or children(tree).keys() != children(outline).keys():
        return None
    own = children(tree)
    found: list[Any] = []
    for key, part in children(outline).items():
        if (more := matched(own[key], part, is_leaf)) is None:
            return None
        found += more
    return found


def fingerprint(tree: Any, of_leaf: Callable[[Any], Hashable]) -> Hashable:
    """A hashable key, equal for trees with the same nesting and the same `of_leaf` values."""
    if not is_branch(tree):
        return of_leaf(tree)
    return type(tree), *[(key, fingerprint(x, of_leaf)) for key, x in children(tree).items()]
