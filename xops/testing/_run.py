"""The checks of one function on one backend."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from .._interop import backend_name, to_numpy
from .._primitives.tuning import disabled
from .._types import Array, Device, Namespace
from ._autograd import AUTOGRADS, Autograd, varies
from ._compare import Comparison, Difference
from ._compilers import COMPILERS, WatchedCompilation
from ._gradients import GradientCheck
from ._laziness import ComputedEarlyError, never_computing
from ._subject import Subject

_MESSAGE_LENGTH = 200

Findings = dict[str, list[Difference]]
"""For each of the report's aspects that was checked, what is wrong with it."""


class Plan(NamedTuple):
    order: int
    """The highest order of derivative to check, or 0 for none."""
    compile: bool | str
    vmap: bool
    reference: Callable[..., Any] | None


@dataclass(frozen=True)
class Run:
    subject: Subject
    comparison: Comparison
    xp: Namespace
    device: Device
    errors: list[Exception]

    @cached_property
    def library(self) -> str:
        return backend_name(self.xp)

    def findings(self, plan: Plan, expected: Any) -> Findings:
        """Run the planned checks against `expected`, which is NumPy's result."""
        found = {"values": self._attempt("kernel", self._kernels())}
        if self.library == "numpy":
            found["values"] += self._attempt("reference", self._reference(plan.reference, expected))
            return found
        found["values"] = found["values"] or self._attempt("error", self._eager(expected))
        if found["values"]:
            return found  # the other checks would only repeat this failure
        if self.library in ("torch", "array_api_strict"):
            found["device"] = self._attempt("device", self._on_another_device(expected))
        if self.library not in AUTOGRADS:
            return found
        if plan.order:
            found["gradient"] = self._attempt("gradient", self._slopes(plan.order))
        if plan.compile or plan.vmap:
            order = 0 if found.get("gradient") else plan.order
            found["compile"] = self._transformed(plan._replace(order=order), expected)
        return found

    def _transformed(self, plan: Plan, expected: Any) -> list[Difference]:
        found = []
        if plan.compile:
            found = self._attempt("compile", self._compiled(expected))
        if plan.compile and plan.order and not found:
            found = self._attempt("compile", _under("compile", self._slopes(1, compile=True)))
        if plan.compile == "dynamic" and self.library == "torch" and not found:
            found = self._attempt("compile", self._with_other_sizes())
        if plan.vmap:
            found += self._attempt("vmap", _under("vmap", self._mapped(plan.order)))
        return found

    def _attempt(self, aspect: str, differences: Iterator[Difference]) -> list[Difference]:
        try:
            return list(differences)
        except ComputedEarlyError as error:
            self.errors.append(error)
            return [Difference("lazy", str(error))]
        except Exception as error:
            self.errors.append(error)
            message = str(error).strip().partition("\n")[0][:_MESSAGE_LENGTH]
            return [Difference(aspect, f"{type(error).__name__}: {message}")]

    def _copies(self) -> list[Array]:
        return self.subject.copies(self.xp, self.device)

    def _differences(self, actual: Any, expected: Any) -> Iterator[Difference]:
        comparison = replace(self.comparison, place=(self.library, self.device))
        return comparison.differences(actual, expected)

    def _eager(self, expected: Any) -> Iterator[Difference]:
        arrays = self._copies()
        with never_computing() if self.library == "dask" else nullcontext():
            result = self.subject(arrays)
        yield from self._differences(result, expected)
        yield from changed_inputs(self.subject, arrays)

    def _reference(self, reference: Any, expected: Any) -> Iterator[Difference]:
        """Compare NumPy's result with the reference's, ignoring dtypes.

        A reference may well give a wider dtype, or a Python number.
        """
        if reference is not None:
            wanted = reference(*self.subject.args_with(self._copies()))
            found = self.comparison.differences(expected, wanted)
            yield from _under("reference", [x for x in found if x.aspect != "dtype"])

    def _kernels(self) -> Iterator[Difference]:
        """Compare each kernel, by itself, with the body on the same backend."""
        primitive = self.subject.primitive
        if primitive is None or not (kernels := primitive.kernels.get(self.library)):
            return
        try:
            primitive.kernels[self.library] = []
            expected = self.subject(self._copies())
            for kernel in kernels:
                primitive.kernels[self.library] = [kernel]
                found = self.comparison.differences(self.subject(self._copies()), expected)
                yield from _under("kernel", found)
        finally:
            primitive.kernels[self.library] = kernels

    def _on_another_device(self, expected: Any) -> Iterator[Difference]:
        if self.library == "array_api_strict":
            other = replace(self, device=self.xp.__array_namespace_info__().devices()[1])
            yield from other._differences(self.subject(other._copies()), expected)
        elif self.device.type == "cpu":
            from ._devices import wrong_device

            # An author's kernel for the CPU would not be called on a GPU.
            with disabled("kernels") if self.subject.primitive else nullcontext():
                if problem := wrong_device(self.subject):
                    yield Difference("device", f"simulated: {problem}")

    def _compiled(self, expected: Any) -> Iterator[Difference]:
        result = COMPILERS[self.library](self.subject)(self._copies())
        yield from _under("compile", self._differences(result, expected))

    def _with_other_sizes(self) -> Iterator[Difference]:
        """Check that one compiled graph also serves other sizes.

        Axes of equal length are resized together. A length is skipped if the function fails on
        NumPy once it changes.
        """
        subject, arrays = self.subject, self._copies()
        compiled = WatchedCompilation(subject.function, dynamic=True, backend="aot_eager")
        compiled.function(*subject.args_with(arrays))
        for length in sorted({n for x in arrays for n in x.shape if n > 1}):
            if not (resized := subject.resized(length)).runs_on_numpy():
                continue
            for n, x in enumerate(arrays, 1):
                for axis in [axis for axis in compiled.fixed_axes(x) if x.shape[axis] == length]:
                    detail = f"it compiles again for each length of axis {axis} of array {n}"
                    yield Difference("compile", detail)
                    return
            result = compiled.function(*resized.args_with(resized.copies(self.xp, self.device)))
            found = self._differences(result, resized(resized.copies(np, None)))
            yield from _under("compile", found, "with other sizes, ")

    def _mapped(self, order: int) -> Iterator[Difference]:
        batch = replace(self, subject=self.subject.batched())
        expected = batch.subject(batch.subject.copies(np, None))
        found = list(batch._differences(batch.subject(batch._copies()), expected))
        yield from found or (batch._slopes(1) if order else ())

    def _slopes(self, order: int, *, compile: bool = False) -> Iterator[Difference]:
        inputs = self.subject.inputs
        # PyTorch compiles the backward pass along with the function. On JAX, it is the gradient
        # function that must be compiled.
        jit = compile and self.library == "jax"
        function = COMPILERS[self.library](self.subject) if compile and not jit else self.subject
        autograd = Autograd(function, inputs, self.xp, self.device, order=order, jit=jit)
        floats = {f"array {n}": x for n, x in enumerate(inputs, 1) if varies(x)}
        point = [x.astype(np.result_type(x, np.float64)) for x in floats.values()]
        for slope in GradientCheck(autograd, point).wrong_slopes():
            yield Difference("gradient", slope.describe(list(floats)))


def _under(aspect: str, found: Iterable[Difference], setting: str = "") -> Iterator[Difference]:
    return (Difference(aspect, f"{setting}{own}: {detail}") for own, detail in found)


def changed_inputs(subject: Subject, arrays: Sequence[Array]) -> Iterator[Difference]:
    for position, (before, after) in enumerate(zip(subject.inputs, arrays, strict=True), 1):
        if not np.array_equal(to_numpy(after), before, equal_nan=True):
            yield Difference("input", f"array {position} was changed")
