"""Primitives as steps of PyTorch's autograd, whose derivative is their rule."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.autograd import forward_ad
from torch.overrides import handle_torch_function

from ..._primitives.backend import Backend
from ..._primitives.primitive import Primitive
from ..._trees import leaves, with_leaves
from . import modes

ByPosition = dict[int, Tensor]


def adapt(
    backend: Backend,
    primitive: Primitive[..., Any],
    args: Sequence[Any],
    options: Mapping[str, Any],
) -> Any:
    if modes.needs_plain_operators():
        return None
    if torch.compiler.is_dynamo_compiling():
        # Imported late, because it loads the compiler, which is slow.
        from .graph import as_one_node

        return as_one_node(primitive.name, *args, **options)
    if primitive.rule is None:
        return None
    step = _Step(backend, primitive, args, options)
    return _applied(step, *[args[position] for position in step.positions])


def _applied(step: "_Step", *tensors: Tensor) -> Any:
    # An active `TorchFunctionMode` would otherwise see only the operators inside the step.
    if modes.has_function_mode():
        return handle_torch_function(_applied, (), step, *tensors)
    function: Any = _Transformed if modes.has_transform() else _Eager
    return function.apply(step, *tensors)


class _Step:
    """A call of a primitive without its tensors, which autograd needs as separate arguments."""

    def __init__(
        self, backend: Backend, primitive: Primitive[..., Any], args: Sequence[Any], options: Any
    ) -> None:
        self.backend, self.primitive, self.options = backend, primitive, options
        self.positions = [position for position, x in enumerate(args) if isinstance(x, Tensor)]
        self._others = [None if isinstance(x, Tensor) else x for x in args]

    def args(self, tensors: Sequence[Tensor]) -> list[Any]:
        args = self._others.copy()
        for position, x in zip(self.positions, tensors, strict=False):
            args[position] = x
        return args

    def value(self, tensors: Sequence[Tensor]) -> Any:
        # Autograd forbids writing into a result that is a view, even of a temporary.
        return _each(
            Tensor.detach, self.primitive.run(self.backend, self.args(tensors), self.options)
        )

    def portable(self, args: Sequence[Any]) -> Any:
        return self.primitive.portable(self.backend, *args, **self.options)

    def gradients(self, g: Any, y: Any, args: Sequence[Any], wanted: Sequence[int]) -> ByPosition:
        if not self.primitive.is_elementwise:
            return self.gradients_by_rule(g, y, args, wanted)
        found = elementwise_gradients(self.backend, self.primitive, tuple(wanted), g, y, *args)
        return {n: x for n, x in zip(wanted, found, strict=True) if x is not None}

    def gradients_by_rule(
        self, g: Any, y: Any, args: Sequence[Any], wanted: Sequence[int]
    ) -> ByPosition:
        grads = [grad for grad in (g if isinstance(g, tuple) else [g]) if grad is not None]
        found = {}
        # PyTorch's legacy vmap, which `is_grads_batched` uses, lacks many operators that rules
        # need.
        if self.primitive.is_elementwise or not any(map(modes.is_in_older_vmap, grads)):
            found = self.primitive.gradients(self.backend, g, y, args, self.options, wanted)
        if left := {position: args[position] for position in wanted if position not in found}:
            found |= pulled_back(
                lambda own: self.portable([own.get(n, x) for n, x in enumerate(args)]), left, g
            )
        return found


class _MappedStep(_Step):
    """A step mapped over the first axis of all its tensors.

    The body of a user's primitive may not be differentiable, so its rule must still apply under
    `vmap`.
    """

    def __init__(self, step: _Step) -> None:
        super().__init__(step.backend, step.primitive, step.args(()), step.options)
        self._step, self.positions = step, step.positions

    def value(self, tensors: Sequence[Tensor]) -> Any:
        return _each(Tensor.detach, torch.vmap(self._step.value)(list(tensors)))

    def gradients(self, g: Any, y: Any, args: Sequence[Any], wanted: Sequence[int]) -> ByPosition:
        def of_one(tensors: list[Tensor]) -> ByPosition:
            g, y, args = with_leaves(given, tensors, torch.is_tensor)
            return self._step.gradients(g, y, args, wanted)

        given = g, y, list(args)
        found: ByPosition = torch.vmap(of_one)(leaves(given, torch.is_tensor))
        return found


@Primitive
def elementwise_gradients(
    backend: Backend, function: Primitive[..., Any], wanted: tuple[int, ...], *tensors: Any
) -> tuple[Tensor | None, ...]:
    """The gradients of an elementwise primitive. `tensors` holds `g`, `y` and its arguments.

    This is a primitive so that a kernel can compute the whole derivative as one formula.
    """
    g, y, *args = tensors
    found = _Step(backend, function, args, {}).gradients_by_rule(g, y, args, wanted)
    return tuple(map(found.get, wanted))


class _Rule(torch.autograd.Function):
    @staticmethod
    def backward(ctx: Any, *grads: Any) -> Any:
        step, needs = ctx.step, ctx.needs_input_grad[1:]
        if all(g is None for g in grads):
            return (None,) * (1 + len(needs))
        wanted = [position for position, need in zip(step.positions, needs, strict=True) if need]
        g = grads if ctx.is_tuple else grads[0]
        found = step.gradients(g, *_result_and_args(ctx, ctx.saved_tensors), wanted)
        return None, *map(found.get, step.positions)

    @staticmethod
    def jvp(ctx: Any, _: None, *tangents: Any) -> Any:
        """The rule is linear in `g`, so differentiating it by `g` gives the forward derivative."""
        pairs = zip(ctx.step.positions, tangents, strict=True)
        steps = {position: tangent for position, tangent in pairs if tangent is not None}
        # PyTorch turns forward mode off here, which would lose the derivatives of outer levels.
        with modes.forward_mode_on():
            saved = [forward_ad.unpack_dual(x).primal for x in ctx.saved_tensors]  # type: ignore[no-untyped-call]
            y, args = _result_and_args(ctx, saved)
            zeros = {
                n: torch.zeros(shape, dtype=dtype, device=saved[0].device)
                for n, (shape, dtype) in enumerate(ctx.outlines)
                if dtype.is_floating_point or dtype.is_complex
            }

            def gradients(grads: ByPosition) -> tuple[Tensor, ...]:
                g = tuple(map(grads.get, range(len(ctx.outlines)))) if ctx.is_tuple else grads[0]
                found = ctx.step.gradients(g, y, args, list(steps))
                return tuple([found[position] for position in steps])

            changes = pulled_back(gradients, zeros, tuple(steps.values()))
        return tuple(map(changes.get, range(len(ctx.outlines)))) if ctx.is_tuple else changes[0]


class _Eager(_Rule):
    """The form for eager calls. With `setup_context`, PyTorch inspects a signature each time."""

    @staticmethod
    def forward(ctx: Any, step: _Step, *tensors: Tensor) -> Any:
        y = step.value(tensors)
        _save(ctx, (step, *tensors), y)
        return y


def _save(ctx: Any, inputs: Sequence[Any], output: Any) -> None:
    ctx.step, ctx.is_tuple = inputs[0], isinstance(output, tuple)
    results = output if ctx.is_tuple else (output,)
    saved = (*inputs[1:], *results) if ctx.step.primitive.needs_result else inputs[1:]
    ctx.save_for_backward(*saved)
    ctx.set_materialize_grads(False)
    # Inside a compiled `jvp`, `has_forward_mode` is false, so any transform counts.
    if modes.has_forward_mode() or modes.has_transform():
        ctx.save_for_forward(*saved)
        ctx.outlines = [(y.shape, y.dtype) for y in results]


class _Transformed(_Rule):
    """The form that `torch.func` demands."""

    setup_context = staticmethod(_save)

    @staticmethod
    def forward(step: _Step, *tensors: Tensor) -> Any:
        return step.value(tensors)

    @staticmethod
    def vmap(info: Any, in_dims: Any, step: _Step, *tensors: Tensor) -> Any:
        """An elementwise primitive takes the batch as one more axis, and so keeps its kernels."""
        dims = in_dims[1:]
        if step.primitive.is_authors:
            batches = [
                x.expand(info.batch_size, *x.shape) if dim is None else x.movedim(dim, 0)
                for x, dim in zip(tensors, dims, strict=True)
            ]
            y = _applied(_MappedStep(step), *batches)
            return y, _each(lambda _: 0, y)
        if not step.primitive.is_elementwise:
            y = torch.vmap(lambda *xs: step.portable(step.args(xs)), dims)(*tensors)
            return y, _each(lambda _: 0, y)
        rank = max([x.ndim + (dim is None) for x, dim in zip(tensors, dims, strict=True)])
        lined_up = [
            x if dim is None else x.movedim(dim, 0)[(slice(None), *[None] * (rank - x.ndim))]
            for x, dim in zip(tensors, dims, strict=True)
        ]
        return step.primitive(step.backend, *step.args(lined_up)), 0


def _result_and_args(ctx: Any, saved: Sequence[Tensor]) -> tuple[Any, list[Any]]:
    results = tuple(saved[len(ctx.step.positions) :])
    y = (results if ctx.is_tuple else results[0]) if results else None
    return y, ctx.step.args(saved)


def _each(change: Callable[[Any], Any], y: Any) -> Any:
    return tuple(map(change, y)) if isinstance(y, tuple) else change(y)


def pulled_back(function: Callable[[ByPosition], Any], point: ByPosition, g: Any) -> ByPosition:
    """The gradients of the arguments at `point`, given those of the results in `g`.

    An entry of `g` is None for a result that has no gradient.
    """
    grads = g if isinstance(g, tuple) else (g,)

    def used(point: ByPosition) -> list[Tensor]:
        y = function(point)
        results = y if isinstance(y, tuple) else (y,)
        return [result for result, grad in zip(results, grads, strict=True) if grad is not None]

    given = [grad for grad in grads if grad is not None]
    if modes.is_transformed() or any(map(modes.is_wrapped, [*point.values(), *given])):
        found: ByPosition = torch.func.vjp(used, point)[1](given)[0]
        return found
    # Plain autograd is quicker, and allows hooks on saved tensors.
    keeps_graph = torch.is_grad_enabled()
    inputs = {n: x if keeps_graph else x.detach().requires_grad_() for n, x in point.items()}
    with torch.enable_grad():
        inputs = {n: x.view_as(x) for n, x in inputs.items()}  # one tensor may be given twice
        pairs = [pair for pair in zip(used(inputs), given, strict=True) if pair[0].requires_grad]
    if not pairs:
        return {}
    results, weights = zip(*pairs, strict=True)
    gradients = torch.autograd.grad(
        results, list(inputs.values()), weights, create_graph=keeps_graph, materialize_grads=True
    )
    return dict(zip(point, gradients, strict=True))
