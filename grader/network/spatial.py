"""Convolution and pooling over `(lanes, batch, channels, *space)`, with one or two axes of space."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from grader.network.elementwise import Attrs, Tensor

Pair = tuple[int, int]


@dataclass(frozen=True)
class Window:
    """A kernel's geometry on a plane. A line is a plane of height 1."""

    size: Pair
    kernel: Pair
    strides: Pair
    dilations: Pair
    before: Pair
    after: Pair

    @classmethod
    def read(cls, attrs: Attrs, x: Tensor, kernel: tuple[int, ...]) -> "Window":
        axes = x.ndim - 3

        def pair(values: tuple[int, ...], least: int) -> Pair:
            if axes not in (1, 2) or len(values) != axes or min(values) < least:
                raise ValueError("the window does not fit the input")
            return (least, int(values[0])) if axes == 1 else (int(values[0]), int(values[1]))

        pads, ones = attrs.get("pads", (0,) * 2 * axes), (1,) * axes
        steps = (pair(attrs.get(name, ones), 1) for name in ("strides", "dilations"))
        return cls(
            pair(x.shape[3:], 1),
            pair(kernel, 1),
            next(steps),
            next(steps),
            pair(pads[:axes], 0),
            pair(pads[axes:], 0),
        )

    def reach(self, axis: int) -> int:
        return (self.kernel[axis] - 1) * self.dilations[axis] + 1

    def padded(self, axis: int) -> int:
        return self.size[axis] + self.before[axis] + self.after[axis]

    def spread(self, axis: int) -> int:
        """The length that a transposed convolution writes to, before it is cropped."""
        return self.size[axis] * self.strides[axis] + self.reach(axis) - 1

    def views(self, planes: Tensor, fill: float) -> Tensor:
        """Every place of the kernel, as `(batch, height, width, channels, *kernel)`; nothing is copied."""
        if any(self.before + self.after):
            margins = ((0, 0), *zip(self.before, self.after, strict=True), (0, 0))
            planes = np.pad(planes, margins, constant_values=fill)
        views = sliding_window_view(planes, (self.reach(0), self.reach(1)), axis=(1, 2))
        return views[:, :: self.strides[0], :: self.strides[1], :, :: self.dilations[0], :: self.dilations[1]]


def _planes(x: Tensor, window: Window) -> Tensor:
    # Channels go last, so that a convolution is one product of matrices.
    return x.reshape(x.shape[0] * x.shape[1], x.shape[2], *window.size).transpose(0, 2, 3, 1)


def _like(x: Tensor, planes: Tensor) -> Tensor:
    y = planes.transpose(0, 3, 1, 2)
    return y.reshape(*x.shape[:2], y.shape[1], *y.shape[7 - x.ndim :])


def _biased(y: Tensor, bias: Tensor | None) -> Tensor:
    if bias is not None:
        y += bias.reshape(y.shape[-1])
    return y


def conv(attrs: Attrs, x: Tensor, weights: Tensor, bias: Tensor | None = None) -> Tensor:
    window = Window.read(attrs, x, weights.shape[3:])
    groups, (filters, depth) = int(attrs.get("group", 1)), weights.shape[1:3]
    if groups < 1 or depth * groups != x.shape[2] or filters % groups:
        raise ValueError("the filters do not fit the channels")
    views = window.views(_planes(x, window), 0)
    places, taps = math.prod(views.shape[:3]), depth * math.prod(window.kernel)
    patches = views.reshape(*views.shape[:3], groups, depth, *window.kernel).transpose(3, 0, 1, 2, 5, 6, 4)
    kernels = weights.reshape(groups, filters // groups, depth, *window.kernel).transpose(0, 3, 4, 2, 1)
    y = patches.reshape(groups, places, taps) @ kernels.reshape(groups, taps, filters // groups)
    return _like(x, _biased(y.transpose(1, 0, 2).reshape(*views.shape[:3], filters), bias))


def conv_transpose(attrs: Attrs, x: Tensor, weights: Tensor, bias: Tensor | None = None) -> Tensor:
    window = Window.read(attrs, x, weights.shape[3:])
    if attrs.get("group", 1) != 1 or weights.shape[1] != x.shape[2]:
        raise ValueError("the filters do not fit the channels")
    planes, filters = _planes(x, window), weights.shape[2]
    kernels = weights.reshape(x.shape[2], filters, *window.kernel)
    y = np.zeros((len(planes), window.spread(0), window.spread(1), filters), x.dtype)
    (height, width), (down, across) = window.size, window.strides
    flat = planes.reshape(len(planes) * height * width, x.shape[2])
    for i, j in np.ndindex(window.kernel) if len(planes) else ():
        part = y[:, i * window.dilations[0] :: down, j * window.dilations[1] :: across]
        part[:, :height, :width] += (flat @ kernels[:, :, i, j]).reshape(len(planes), height, width, filters)
    extra = (0, 0, *attrs.get("output_padding", ()))[-2:]
    ends = [window.spread(n) - window.strides[n] + 1 + extra[n] - window.after[n] for n in (0, 1)]
    return _like(x, _biased(y[:, window.before[0] : ends[0], window.before[1] : ends[1]], bias))


def _fold(combine: np.ufunc, views: Tensor) -> Tensor:
    total = views[..., 0, 0].copy()
    for i, j in list(np.ndindex(views.shape[-2:]))[1:] if len(views) else ():
        combine(total, views[..., i, j], out=total)
    return total


def max_pool(attrs: Attrs, x: Tensor) -> Tensor:
    window = Window.read(attrs, x, attrs["kernel_shape"])
    return _like(x, _fold(np.maximum, window.views(_planes(x, window), -np.inf)))


def average_pool(attrs: Attrs, x: Tensor) -> Tensor:
    window = Window.read(attrs, x, attrs["kernel_shape"])
    total = _fold(np.add, window.views(_planes(x, window), 0))
    ones = np.ones((min(len(total), 1), *window.size, 1), x.dtype)
    return _like(x, total / _fold(np.add, window.views(ones, bool(attrs.get("count_include_pad")))))
