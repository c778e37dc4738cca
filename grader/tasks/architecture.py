"""The architecture that a task asks for, and how a network departs from it."""

from collections.abc import Iterator

from pydantic import Field

from grader.base import Frozen
from grader.message import Message, joined, msg
from grader.network.structure import LayerKind, Structure


def _listed(values: tuple[object, ...] | list[int], separator: str = "-") -> str:
    return separator.join(map(str, values)) or "—"


class Architecture(Frozen):
    min_hidden: int = Field(1, ge=0, description="The fewest hidden layers.")
    max_hidden: int | None = Field(None, ge=0, description="The most hidden layers.")
    hidden: tuple[int, ...] | None = Field(
        None, description="The exact widths of the hidden layers, in a chain."
    )
    blocks: tuple[int, ...] | None = Field(
        None, description="The widths of parallel blocks fed by the input."
    )
    allow: tuple[LayerKind, ...] = Field(("dense",), description="The kinds of layer that may be used.")
    require: tuple[LayerKind, ...] = Field((), description="Kinds of layer that must all be there.")
    require_one: tuple[LayerKind, ...] = Field((), description="Kinds of layer of which one must be there.")
    max_parameters: int | None = Field(None, gt=0)
    strict: bool = Field(False, description="Whether another architecture also forfeits the quality marks.")

    @property
    def kinds(self) -> set[LayerKind]:
        return {*self.allow, *self.require, *self.require_one}

    def faults(self, structure: Structure) -> tuple[Message, ...]:
        return (*self._kind_faults(structure), *self._depth_faults(structure), *self._size_faults(structure))

    def refusal(self, faults: tuple[Message, ...]) -> Message | None:
        """Why a network with these faults forfeits the quality marks, if it does."""
        if faults and self.strict:
            return joined(msg("The network is not of the kind that this task is about."), *faults)
        return None

    def _kind_faults(self, structure: Structure) -> Iterator[Message]:
        present = {layer.kind for layer in structure.layers}
        for kind in sorted(present - self.kinds):
            yield msg("It has a {kind} layer, which this task does not allow.", kind=kind)
        for group in (*((kind,) for kind in self.require), self.require_one):
            if group and not present.intersection(group):
                yield msg("It has no {kind} layer, which this task needs.", kind=_listed(group, " / "))

    def _depth_faults(self, structure: Structure) -> Iterator[Message]:
        depth = structure.hidden_layers
        if depth < self.min_hidden:
            yield msg(
                "Hidden layers: {found}; at least {needed} needed.", found=depth, needed=self.min_hidden
            )
        elif self.max_hidden is not None and depth > self.max_hidden:
            yield msg(
                "Hidden layers: {found}; at most {needed} allowed.", found=depth, needed=self.max_hidden
            )
        elif self.min_hidden and not structure.nonlinear:
            yield msg("No activation stands between its layers, so it is linear. Add one, such as tanh.")

    def _size_faults(self, structure: Structure) -> Iterator[Message]:
        hidden = structure.widths[1:-1]
        if self.hidden is not None and (hidden, structure.hidden_layers) != (self.hidden, len(self.hidden)):
            yield msg(
                "Its hidden layers are {found}; {needed} are needed, one after another.",
                found=_listed(hidden),
                needed=_listed(self.hidden),
            )
        if self.blocks is not None:
            feeding = {source for layer in structure.layers for source in layer.sources}
            blocks = [
                layer.width
                for index, layer in enumerate(structure.layers)
                if layer.sources == (-1,) and index in feeding
            ]
            if sorted(blocks) != sorted(self.blocks):
                yield msg(
                    "The hidden blocks fed by its input are {found}; {needed} are needed, side by side.",
                    found=_listed(blocks, " + "),
                    needed=_listed(self.blocks, " + "),
                )
        if self.max_parameters is not None and structure.parameters > self.max_parameters:
            yield msg(
                "It has {found} parameters; at most {needed} are allowed.",
                found=structure.parameters,
                needed=self.max_parameters,
            )
