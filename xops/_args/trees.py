"""Arguments that are nested containers of arrays, and checks on a user function's results."""

from collections.abc import Mapping, Sequence
from typing import Any

from .._backends import NUMPY, Backend
from .._call import Call
from .._dtypes import KIND_RANK
from .._primitives.transformations import is_borrowing
from .._shapes import could_be_equal
from .._trees import is_branch, map_leaves, matched, with_leaves
from .._types import Array
from .arrays import convert
from .placement import Place, arrays_in, locate
from .scalars import describe


class Nest:
    """The arrays of a tree, and its outline. A list of numbers is one array.

    None, strings and functions are not arrays, and stay in the outline.
    """

    def __init__(self, call: Call, name: str, tree: Any) -> None:
        def is_data(x: Any) -> bool:
            if not isinstance(x, list):
                return not (x is None or isinstance(x, str) or callable(x) or is_branch(x))
            holds_numbers = all(isinstance(item, list) or is_data(item) for item in x)
            return bool(x) and holds_numbers and not any(arrays_in(call, name, x))

        self._call, self._name = call, name
        self.parts: list[Any] = []
        """The array leaves, before conversion."""
        self._outline = map_leaves(self._slot_for, tree, is_data)

    def _slot_for(self, part: Any) -> Any:
        self.parts.append(part)
        return ...

    def named(self) -> dict[str, Any]:
        name = self._name
        return {f"part {n + 1} of {name}" if n else name: x for n, x in enumerate(self.parts)}

    def arrays(self, place: Place) -> list[Array]:
        if all(place.backend.is_clean(x) for x in self.parts):
            return self.parts
        return [convert(self._call, name, x, place) for name, x in self.named().items()]

    def filled(self, arrays: Sequence[Any]) -> Any:
        return arrays[0] if self._outline is ... else with_leaves(self._outline, arrays, _is_slot)

    def conforming(
        self, source: str, result: Any, given: Sequence[Array], place: Place
    ) -> list[Array]:
        """The leaves of a function's result, which must keep the shapes and dtypes of `given`."""
        if self._outline is ...:
            return [self._conformed(source, result, given[0], place.backend)]
        if (found := matched(result, self._outline, _is_slot)) is None:
            raise self._renested(source, result)
        pairs = zip(found, given, strict=True)
        return [self._conformed(source, new, old, place.backend) for new, old in pairs]

    def _conformed(self, source: str, new: Any, old: Array, backend: Backend) -> Array:
        if backend.is_clean(new) and new.dtype == old.dtype and new.shape == old.shape:
            return new
        call, name = self._call, f"the result of {source}"
        if is_branch(new) and not isinstance(new, list):
            raise self._renested(source, new)
        new = convert(call, name, new, locate(call, {self._name: old, name: new}))
        rank, most = [KIND_RANK[backend.traits[x.dtype].kind] for x in (new, old)]
        if rank > most or not could_be_equal(new.shape, old.shape):
            raise call.type_error(
                f"{source} must keep the shapes and dtypes of {self._name}, but returned "
                f"{describe(new)} in place of {describe(old)}"
            )
        return backend.cast(new, old.dtype)

    def _renested(self, source: str, result: Any) -> Exception:
        return self._call.type_error(
            f"{source} must keep the nesting of {self._name}, got {describe(result)}"
        )


def place_of(call: Call, *nests: Nest) -> Place:
    return place_of_callback(call, {name: x for nest in nests for name, x in nest.named().items()})


def place_of_callback(call: Call, arguments: Mapping[str, Any]) -> Place:
    """Like `locate`, but NumPy gives way to a backend that is differentiating on its behalf.

    A function that is given only NumPy arrays may still close over that backend's arrays.
    """
    place = locate(call, arguments)
    if place.backend is NUMPY and (engine := is_borrowing.get()):
        return Place(engine, engine.resolve_device("cpu"))
    return place


def check_callable(call: Call, **functions: object) -> None:
    for name, function in functions.items():
        if not callable(function):
            raise call.type_error(f"{name} must be a function, got {describe(function)}")


def _is_slot(x: object) -> bool:
    return x is ...
