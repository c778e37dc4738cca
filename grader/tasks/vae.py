"""A variational autoencoder of small grey pictures: it rebuilds them, keeps to the prior, and draws more."""

from contextlib import suppress
from functools import cache
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from grader import datasets
from grader.datasets import Data, DataSet
from grader.errors import GraderError
from grader.evidence import Evidence, Items, Value
from grader.i18n import _
from grader.job import Language, Request
from grader.measurements import TaskMeasurement, Verdict
from grader.message import Message, joined, msg
from grader.network.analysis import objection
from grader.network.replay import ReplayError, disagreement
from grader.pictures import Images, Strip
from grader.tasks import images
from grader.tasks.base import Metric, Setting, Task
from grader.tasks.candidates import USEFUL, origin, unreadable
from grader.tasks.claims import FEWEST_ROWS, Claims
from grader.tasks.contract import parts_contract
from grader.tasks.labels import NO_CLASS
from grader.tasks.parts import Parts
from grader.tasks.scaling import Rows, flat, pixels, spread
from grader.tasks.vae_coder import Coder, coders, prior_gap
from grader.tasks.vae_halves import Half, halves, pairs, sampled_widths
from grader.tasks.vae_judge import Judge, generation
from grader.tasks.values import number, plain

RANKED_ROWS = 48
MEASURED_ROWS = 600
CLAIMED_ROWS = 10_000
RANKED_DRAWN = 100
DRAWN = 1000
SHOWN = 10
MOST_PAIRS = 40
LIKE_THE_PRIOR, FAR = 0.5, 4.0
"""Distances from the prior. At `FAR` the codes spread three times as wide as it does."""
LATENT_SIZES = (2, 3, 4, 5, 8, 10, 12, 16, 20, 32, 50, 64, 100, 128)


@cache
def _judge(spec: DataSet, seed: int) -> Judge:
    rows = datasets.load(spec, seed).public
    return Judge.of(rows.inputs, np.asarray(rows.targets), _top(rows.inputs))


def _top(inputs: Rows) -> float:
    return float(spread(inputs, 500).max())


def _levels(rows: Rows, most: int, data: Data) -> Rows:
    return spread(rows, most).astype(np.float32) / _top(data.public.inputs)


class Vae(Task):
    metrics: ClassVar = {
        "reconstruction": Metric(label=msg("squared error (as a share of the mean picture's)")),
        "prior_gap": Metric(label=msg("distance of the codes from the prior")),
        "recognisable": Metric(
            label=msg("share of generated pictures that can be read"), higher_is_better=True
        ),
        "coverage": Metric(label=msg("share of the classes that are generated"), higher_is_better=True),
        "generation": Metric(
            label=msg("share of generated pictures that are readable and varied"),
            higher_is_better=True,
        ),
    }
    claims: ClassVar = ("latent", "loss")

    kind: Literal["vae"]
    data: DataSet
    max_latent: int = Field(128, ge=1, description="The widest code allowed.")

    def data_sets(self) -> tuple[DataSet, ...]:
        return (self.data,)

    def _data(self, setting: Setting) -> Data:
        data = datasets.load(self.data, setting.seed)
        if len(data.image or ()) != 2 or not data.classes or not len(data.hidden):
            raise GraderError(
                _(
                    "Task {task} needs grey pictures with classes, and `withhold`, under `data`.",
                    task=setting.task,
                )
            )
        return data

    def request(self, setting: Setting) -> Request:
        data = self._data(setting)
        image = data.image or ()
        shapes = [
            (data.public.inputs.shape[1],),
            (1, *image),
            (*image, 1),
            image,
            *((n,) for n in LATENT_SIZES),
        ]
        return setting.request(shapes=shapes)

    def floor(self, setting: Setting) -> dict[str, float]:
        """Every code gives the mean picture, and nothing holds the codes to the prior."""
        judge = _judge(self.data, setting.seed)
        drawn = generation(judge.read(np.tile(judge.mean, (DRAWN, 1))), len(self._data(setting).classes))
        return {"reconstruction": 1.0, "prior_gap": FAR, **drawn}

    @np.errstate(all="ignore")
    def measure(self, evidence: Evidence, setting: Setting) -> TaskMeasurement:
        data = self._data(setting)
        levels = _levels(data.public.inputs, RANKED_ROWS, data)
        fitting, problems = _found(Parts.of(evidence, setting, "model"), levels.shape[1])
        if not fitting:
            # What was marked may be a frame with no `call`, or only the trunk of the encoder.
            fitting, problems = _found(Parts(evidence, setting.task, {}), levels.shape[1])
        widths, judge = sampled_widths(evidence.snapshots, levels.shape[1]), _judge(self.data, setting.seed)
        ranked = []
        for encoder, decoder in fitting[:MOST_PAIRS]:
            try:
                sampled = encoder.doubled or encoder.width in widths
                error, coder = min(coders(encoder, decoder, sampled, levels), key=lambda found: found[0])
                # Beside a VAE there is often a plain autoencoder, or a wider VAE that cannot draw.
                unfit = not (coder.sampled and _near_prior(coder, levels))
                drawn = generation(judge.read(coder.dream(RANKED_DRAWN, 0)), len(data.classes))
                ranked.append((error >= USEFUL, unfit, error - drawn["generation"], coder))
            except ReplayError as fault:
                problems.append(unreadable(encoder.snapshot, fault.message))
        best = min(ranked, key=lambda found: found[:3], default=None)
        if problems and (best is None or best[0]):
            return TaskMeasurement(doubt=problems[0])
        if best is None:
            failure = msg(
                "No encoder and decoder for pictures of {pixels} pixels were found. Keep them in global "
                'variables, or set `{answer} = {{"encoder": encoder, "decoder": decoder}}`.',
                pixels=levels.shape[1],
                answer=setting.marker("answer"),
            )
            return TaskMeasurement(failure=failure)
        try:
            return self._assess(best[3], evidence, setting)
        except ReplayError as fault:
            return TaskMeasurement(doubt=unreadable(best[3].decoder.snapshot, fault.message))

    def _assess(self, coder: Coder, evidence: Evidence, setting: Setting) -> TaskMeasurement:
        data, judge = self._data(setting), _judge(self.data, setting.seed)
        both, width = (coder.encoder, coder.decoder), coder.decoder.width
        snapshots = {half.snapshot.id: half.snapshot for half in both}.values()
        source = joined(*(origin(snapshot, evidence) for snapshot in snapshots), separator="; ")
        structure = coder.structure()
        if not structure.nonlinear:
            linear = msg("No activation stands between its layers, so it is linear. Add one, such as tanh.")
            return TaskMeasurement(failure=linear, faults=(linear,), origin=source, structure=structure)
        hidden = _levels(data.hidden.inputs, MEASURED_ROWS, data)
        codes = coder.encode(hidden)
        rebuilt = coder.draw(codes)
        if not (np.isfinite(codes).all() and np.isfinite(rebuilt).all()):
            failure = msg(
                "The model answers NaN or infinity. Try a smaller learning rate, and scale the pixels."
            )
            return TaskMeasurement(failure=failure, origin=source, structure=structure)
        drawn = coder.dream(DRAWN, setting.seed + 1)
        read = judge.read(drawn)
        metrics = {
            "reconstruction": float(np.mean((rebuilt - hidden) ** 2) / np.mean((judge.mean - hidden) ** 2)),
            "prior_gap": prior_gap(codes.astype(float)),
            **generation(read, len(data.classes)),
        }
        faults = []
        if width > self.max_latent:
            faults.append(
                msg(
                    "The code has {found} numbers; at most {most} are allowed.",
                    found=width,
                    most=self.max_latent,
                )
            )
        doubts = [objection(half.network) or disagreement(half.snapshot) for half in both]
        if not coder.sampled:
            faults.append(
                msg(
                    "No spread of the code was found, so this is a plain autoencoder. The encoder must "
                    "also give a log-variance, and the code be drawn from it."
                )
            )
            # Either its codes were normalised, or it samples only where we cannot see: while it trains.
            if metrics.pop("prior_gap") < LIKE_THE_PRIOR and metrics["reconstruction"] < USEFUL:
                doubts.append(msg("The codes keep to the prior, but no sampling was found. Is it a VAE?"))
        claims = Claims.of(evidence, setting, structure)
        return TaskMeasurement(
            doubt=next(filter(None, doubts), None),
            origin=source,
            snapshot=coder.decoder.snapshot.id,
            structure=structure,
            faults=tuple(faults),
            notes=() if coder.sampled else (faults[-1],),
            metrics=metrics,
            claims=claims.verdicts(self.claims, lambda: _verdicts(claims, coder, data)),
            pictures=_pictures(coder, drawn, read, data),
        )

    def contract(self, setting: Setting, language: Language) -> str:
        parts = {
            "encoder": _("the model that gives the mean of a picture's code, or the whole VAE"),
            "decoder": _("the model that turns a code into a picture, or the whole VAE"),
        }
        claims = {
            "latent": _("the length of the code"),
            "loss": _(
                "the mean squared error of pixels from 0 to 1, each picture decoded from its mean code"
            ),
            "test": _("the pictures on which you got that figure"),
        }
        return parts_contract(setting, language, parts, claims)


def _found(parts: Parts, size: int) -> tuple[list[tuple[Half, Half]], list[Message]]:
    encoders, decoders, problems = [], [], []
    for part in ("encoder", "decoder"):
        for snapshot in parts.snapshots(part if part in parts.marked else "model", "network"):
            try:
                if snapshot.network is None:
                    problems.append(unreadable(snapshot, snapshot.problem))
                elif part == "encoder":
                    encoders += halves(snapshot, size).encoders
                else:
                    decoders += halves(snapshot, size).decoders
            except ReplayError as error:
                problems.append(unreadable(snapshot, error.message))
    return pairs(encoders, decoders), problems


def _near_prior(coder: Coder, levels: Rows) -> bool:
    """Roughly, for so few rows cannot show the spread in every direction."""
    return bool(np.mean(coder.encode(levels) ** 2) < FAR)


def _inputs(test: Value | None) -> Rows:
    """The pictures alone, or the first of the pair that other tasks ask for. Raises `ValueError`."""
    found = plain(test.items[0] if isinstance(test, Items) and test.items else test).astype(np.float32)
    return np.asarray(found[0]) if found.ndim > 2 and len(found) == 2 else found


def _verdicts(claims: Claims, coder: Coder, data: Data) -> dict[str, Verdict]:
    width, latent = coder.decoder.width, number(claims.fields.get("latent"))
    text = msg(
        "`latent`: you report {claimed}, we read {ours}.",
        claimed="—" if latent is None else f"{latent:g}",
        ours=width,
    )
    needed = msg(
        "To be checked, `loss` needs `test`: {rows} or more pictures on which it was obtained.",
        rows=FEWEST_ROWS,
    )
    loss = Verdict(true=False, message=needed)
    with suppress(ValueError, TypeError):
        rows = flat(_inputs(claims.fields.get("test")))
        if len(rows) >= FEWEST_ROWS and rows.shape[1] == data.public.inputs.shape[1]:
            rows = spread(rows, CLAIMED_ROWS)
            loss = claims.loss(coder.error(coder.scale.undo(rows) if rows.min() < 0 else images.levels(rows)))
    return {"latent": Verdict(true=latent == width, message=text), "loss": loss}


def _pictures(coder: Coder, drawn: Rows, read: Rows, data: Data) -> tuple[Images, Images]:
    shape, given = data.image or (), _levels(data.public.inputs[-SHOWN:], SHOWN, data)
    captions = tuple("?" if label == NO_CLASS else data.classes[label] for label in read[: 2 * SHOWN])
    strips = (
        Strip(label=msg("original"), images=pixels(given, shape, 1)),
        Strip(label=msg("reconstruction"), images=pixels(coder.draw(coder.encode(given)), shape, 1)),
    )
    new = Strip(
        label=msg("as the grader reads them"), images=pixels(drawn[: 2 * SHOWN], shape, 1), captions=captions
    )
    return (
        Images(title=msg("Pictures and their reconstructions"), strips=strips),
        Images(title=msg("Pictures generated from the prior"), strips=(new,)),
    )
