"""Joins networks that a student runs one after the other, such as an encoder and its decoder."""

from grader.network.format import Network, Op


def chain(first: Network, second: Network, between: str = "Identity") -> Network:
    """`second` on the first output of `first`, with the activation `between` them."""

    def renamed(network: Network, prefix: str) -> tuple[Op, ...]:
        def names(old: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(name and prefix + name for name in old)

        return tuple(
            op.model_copy(update={"inputs": names(op.inputs), "outputs": names(op.outputs)})
            for op in network.ops
        )

    link = (
        Op(op=between, inputs=tuple(f"a.{name}" for name in first.outputs[:1]), outputs=("link",)),
        Op(
            op="Reshape",
            inputs=("link",),
            outputs=(f"b.{second.input}",),
            attrs={"shape": (1, *second.shape)},
        ),
    )
    return Network(
        input=f"a.{first.input}",
        shape=first.shape,
        ops=renamed(first, "a.") + link + renamed(second, "b."),
        outputs=tuple(f"b.{name}" for name in second.outputs),
        arrays={
            p + name: array for p, n in (("a.", first), ("b.", second)) for name, array in n.arrays.items()
        },
    )
