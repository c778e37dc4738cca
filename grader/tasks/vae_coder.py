"""An encoder and a decoder used together, on pixels from 0 to 1."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from grader.network.analysis import describe
from grader.network.structure import Structure
from grader.tasks.scaling import Affine, Rows
from grader.tasks.vae_halves import Half

USED = 0.3
"""A direction in which the codes spread less than this is one that the model does not use."""
SCALES = (Affine(), Affine(2.0, -1.0), Affine(1 / 0.3081, -0.1307 / 0.3081), Affine(255.0))
"""From [0, 1] to what networks are fed. The third is torchvision's example for MNIST."""


def _sigmoid(logits: Rows) -> Rows:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


def prior_gap(codes: Rows) -> float:
    """How far the means are from what a standard normal prior allows, per direction in use.

    The means spread no wider than the prior, the encoder's noise making up the rest; and in some direction
    nearly as wide. So no convention for that noise needs to be known.
    """
    sizes = np.linalg.svd(codes - codes.mean(0), compute_uv=False) / np.sqrt(len(codes))
    gap = (codes.mean(0) ** 2).sum() + (np.maximum(sizes - 1, 0) ** 2).sum() + max(1 - sizes[0], 0) ** 2
    return float(gap / max((sizes > USED).sum(), 1))


@dataclass(frozen=True)
class Coder:
    encoder: Half
    decoder: Half
    scale: Affine
    unscale: Callable[[Rows], Rows]
    sampled: bool
    """Whether the code has a spread, as a plain autoencoder's has not."""

    def structure(self) -> Structure:
        """Raises `ReplayError`."""
        encoder, decoder, width = (
            describe(self.encoder.network),
            describe(self.decoder.network),
            self.decoder.width,
        )
        first = len(encoder.layers)
        after = (
            d.model_copy(update={"sources": tuple(s + first for s in d.sources)}) for d in decoder.layers
        )
        return Structure(
            shape=encoder.shape,
            layers=(*encoder.layers, *after),
            parameters=encoder.parameters + decoder.parameters,
            widths=(*encoder.widths, *decoder.widths[1:]),
            hidden_layers=encoder.hidden_layers + decoder.hidden_layers + 1,
            nonlinear=encoder.nonlinear or decoder.nonlinear,
            code_width=width,
        )

    def encode(self, levels: Rows) -> Rows:
        return self.encoder.encode(self.scale(levels))

    def draw(self, codes: Rows) -> Rows:
        return np.clip(self.unscale(self.decoder.decode(codes)), 0, 1)

    def dream(self, count: int, seed: int) -> Rows:
        """Pictures of codes drawn from the prior."""
        return self.draw(np.random.default_rng(seed).standard_normal((count, self.decoder.width)))

    def error(self, levels: Rows) -> float:
        return float(np.nan_to_num(np.mean((self.draw(self.encode(levels)) - levels) ** 2), nan=np.inf))


def coders(encoder: Half, decoder: Half, sampled: bool, levels: Rows) -> Iterator[tuple[float, Coder]]:
    """In each usual scaling, with its error as a share of the mean picture's."""
    for scale in SCALES:
        given = decoder.decode(encoder.encode(scale(levels)))
        for unscale in (SCALES[0].undo, scale.undo, _sigmoid):
            error = np.mean((np.clip(unscale(given), 0, 1) - levels) ** 2) / levels.var(0).mean()
            yield float(np.nan_to_num(error, nan=np.inf)), Coder(encoder, decoder, scale, unscale, sampled)
