"""A restricted Boltzmann machine, or a stack of them, that squeezes a few pictures through a narrow code.

The pictures are the student's own, so the floor is taken from them too.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import ClassVar, Literal, Self

import numpy as np
from pydantic import Field

from grader import datasets
from grader.datasets import DataSet
from grader.evidence import Evidence, Value
from grader.i18n import _
from grader.job import Language, Request
from grader.measurements import TaskMeasurement
from grader.message import Message, msg
from grader.network.analysis import describe
from grader.network.format import Network
from grader.network.replay import ReplayError, replay
from grader.pictures import Images, Strip
from grader.tasks import images, rbm_stack
from grader.tasks.base import Metric, Setting, Task
from grader.tasks.claims import Claims
from grader.tasks.contract import parts_contract
from grader.tasks.parts import Parts
from grader.tasks.rbm_stack import Stack
from grader.tasks.scaling import Rows, flat, pixels, spread
from grader.tasks.values import plain

MOST_PICTURES = 100
SHOWN = 10
BLOCK = 3
OVERSHOOT = 0.25
"""Resizing can leave pixels a little beyond black and white."""
ALIKE = 0.9
"""Pictures that correlate this well with their mean leave a machine nothing to tell apart."""


@cache
def _course_pictures(spec: DataSet, seed: int, side: int) -> Rows:
    return flat(datasets.picture_rows(datasets.load(spec, seed).public, side, side, grey=True)) / 255


def _rows(value: Value) -> Rows:
    with suppress(ValueError, TypeError):
        return images.levels(flat(plain(value).astype(float)))
    return np.empty((0, 0))


def _figures(pictures: Rows, rebuilt: Rows) -> dict[str, float]:
    alike = images.correlations(rebuilt, pictures)
    correlation = float(alike.diagonal().mean())
    by_mean = float(images.correlations(pictures.mean(0, keepdims=True), pictures).mean())
    return {
        "correlation": correlation,
        "gain": (correlation - by_mean) / max(1 - by_mean, 1e-9),
        "recognised": float(np.mean(alike.argmax(1) == np.arange(len(pictures)))),
        "mse": float(np.mean((rebuilt - pictures) ** 2)),
    }


def _blurred(pictures: Rows) -> Rows:
    """Sums over blocks: a dithered picture is noise from pixel to pixel, but not from block to block."""
    side = pictures.shape[1] // BLOCK
    whole = pictures[:, : side * BLOCK, : side * BLOCK]
    return np.asarray(whole.reshape(-1, side, BLOCK, side, BLOCK).sum((2, 4)))


def _floor(pictures: Rows) -> dict[str, float]:
    return _figures(pictures, np.broadcast_to(pictures.mean(0), pictures.shape)) | {"gain": 0.0}


@dataclass(frozen=True)
class Attempt:
    stack: Stack
    network: Network
    pictures: Rows
    rebuilt: Rows

    @classmethod
    def of(cls, stack: Stack, pictures: Rows) -> Self:
        network = rbm_stack.unrolled(stack)
        return cls(stack, network, pictures, flat(replay(network, pictures)[0]))

    def merit(self) -> tuple[bool, float]:
        compresses = len(self.stack[-1].hidden_bias) < self.pictures.shape[1]
        return compresses, _figures(self.pictures, self.rebuilt)["gain"]


class Rbm(Task):
    metrics: ClassVar = {
        "correlation": Metric(
            label=msg("correlation of a picture with its reconstruction"), higher_is_better=True
        ),
        "gain": Metric(
            label=msg("correlation with the original (from 0 for the mean picture to 1 for a copy)"),
            higher_is_better=True,
        ),
        "recognised": Metric(
            label=msg("share of reconstructions most like their own picture"), higher_is_better=True
        ),
        "mse": Metric(label=msg("mean squared error")),
    }
    claims: ClassVar = ("architecture", "loss")

    kind: Literal["rbm"]
    data: DataSet = Field(description="The pictures for students who bring none.")
    pictures: int = Field(10, ge=2, description="The fewest different pictures.")
    side: int = Field(100, ge=8, description="Of a picture, in pixels.")
    stack: bool = Field(False, description="Whether two machines or more are asked for, in place of one.")

    def data_sets(self) -> tuple[DataSet, ...]:
        return (self.data,)

    def request(self, setting: Setting) -> Request:
        return setting.request(parts=("rbm", "images"))

    def floor(self, setting: Setting) -> dict[str, float]:
        return _floor(_course_pictures(self.data, setting.seed, self.side))

    @np.errstate(all="ignore")
    def measure(self, evidence: Evidence, setting: Setting) -> TaskMeasurement:
        parts = Parts.of(evidence, setting, "rbm")
        marked = rbm_stack.marked(parts, self.side**2)
        stacks = [marked] if marked else rbm_stack.found(parts, self.side**2, several=self.stack)
        if not stacks:
            if problem := rbm_stack.oversized(parts):
                return TaskMeasurement(
                    doubt=msg(
                        "A machine could not be read: {problem}. Try fewer hidden units.", problem=problem
                    )
                )
            return TaskMeasurement(failure=self._missing(setting))
        try:
            sets = self._sets(parts, setting)
            usable = [pictures for pictures in sets if not isinstance(pictures, Message)]
            if not usable and isinstance(sets[0], Message):
                return TaskMeasurement(failure=sets[0], structure=describe(rbm_stack.unrolled(stacks[0])))
            attempts = (Attempt.of(stack, pictures) for stack in stacks for pictures in usable)
            return self._assess(max(attempts, key=Attempt.merit), evidence, setting)
        except ReplayError as error:
            return TaskMeasurement(doubt=error.message)

    def _sets(self, parts: Parts, setting: Setting) -> list[Rows | Message]:
        """The pictures that were marked, else those found that are of the right size, else the course's."""
        given = [_rows(value) for value in parts.values("images")]
        if "images" not in parts.marked:
            given = [rows for rows in given if rows.shape[1] == self.side**2]
        return [self._pictures(rows) for rows in given] or [
            _course_pictures(self.data, setting.seed, self.side)
        ]

    def _missing(self, setting: Setting) -> Message:
        if self.stack:
            return msg(
                "No stack of machines over {pixels} pixels was found. "
                "Put the list of them, the lowest first, under `rbm` in `{answer}`. "
                "Each is a BernoulliRBM or `(weights, visible_bias, hidden_bias)`.",
                pixels=self.side**2,
                answer=setting.marker("answer"),
            )
        return msg(
            "No machine over {pixels} pixels was found. Put it under `rbm` in `{answer}`, "
            "as a BernoulliRBM or as `(weights, visible_bias, hidden_bias)`.",
            pixels=self.side**2,
            answer=setting.marker("answer"),
        )

    def _pictures(self, rows: Rows) -> Rows | Message:
        """The different pictures among those given, or why they will not do."""
        if rows.shape[1] != self.side**2 or not (np.abs(rows - 0.5) <= 0.5 + OVERSHOOT).all():
            return msg(
                "`images` must hold grey pictures of {side}×{side} pixels from 0 to 1, one to a row.",
                side=self.side,
            )
        rows = spread(rows, MOST_PICTURES)
        rows = rows[rows.std(1) > 0.01]
        rows = rows[~np.triu(images.correlations(rows, rows) > 0.99, 1).any(0)]
        if len(rows) < self.pictures:
            return msg(
                "Different pictures in `images`, blank ones aside: {found}; {needed} are needed.",
                found=len(rows),
                needed=self.pictures,
            )
        if images.noise(_blurred(rows.reshape(-1, self.side, self.side))):
            return msg("`images` holds noise, not pictures. Check how they were reshaped.")
        if _floor(rows)["correlation"] > ALIKE:
            return msg(
                "The pictures are nearly the same, so their mean would do for all. Take more varied ones."
            )
        return np.asarray(rows)

    def _assess(self, attempt: Attempt, evidence: Evidence, setting: Setting) -> TaskMeasurement:
        structure = describe(attempt.network)
        widths = (self.side**2, *(len(machine.hidden_bias) for machine in attempt.stack))
        failure = None
        if not np.isfinite(attempt.rebuilt).all():
            failure = msg("The machine answers NaN. Try a smaller learning rate.")
        elif widths[-1] >= widths[0]:
            failure = msg(
                "The code has {code} numbers for {pixels} pixels, so nothing is compressed.",
                code=widths[-1],
                pixels=widths[0],
            )
        elif (len(attempt.stack) > 1) != self.stack:
            failure = self._missing(setting)
        if failure:
            return TaskMeasurement(failure=failure, structure=structure)
        figures = _figures(attempt.pictures, attempt.rebuilt)
        # A student names the machines' layers, not those of the way up and back down.
        claims = Claims.of(evidence, setting, structure.model_copy(update={"widths": widths}))
        return TaskMeasurement(
            structure=structure,
            metrics=figures,
            floor=_floor(attempt.pictures),
            claims=claims.verdicts(self.claims, lambda: {"loss": claims.loss(figures["mse"])}),
            pictures=(
                Images(title=msg("Pictures and their reconstructions"), strips=tuple(self._strips(attempt))),
            ),
        )

    def _strips(self, attempt: Attempt) -> Iterator[Strip]:
        pictures, rebuilt, shape = attempt.pictures[:SHOWN], attempt.rebuilt[:SHOWN], (self.side, self.side)
        psnr = tuple(
            f"{-10 * math.log10(max(error, 1e-10)):.1f}" for error in ((pictures - rebuilt) ** 2).mean(1)
        )
        yield Strip(label=msg("original"), images=pixels(pictures, shape, 1))
        yield Strip(
            label=msg("reconstruction, with its PSNR in dB"), images=pixels(rebuilt, shape, 1), captions=psnr
        )

    def contract(self, setting: Setting, language: Language) -> str:
        one = _("a BernoulliRBM, or (weights, visible_bias, hidden_bias)")
        parts = {
            "rbm": _("the list of machines, the lowest first") if self.stack else one,
            "images": _("the pictures, one to a row"),
        }
        claims = {
            "architecture": _("the number of pixels, then the width of each hidden layer"),
            "loss": _(
                "the mean squared error of the reconstructions, made from probabilities without sampling"
            ),
        }
        return parts_contract(setting, language, parts, claims)
