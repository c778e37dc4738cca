"""Which of a run's networks is the answer to a task, and how its inputs and outputs are meant.

A task offers *readings* of each network (a scaling, a class order) and tells each one's error on public
rows. The choice never looks at a hidden row.
"""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from grader.evidence import Evidence, Fields, Function, Model, Other, Snapshot, Value
from grader.measurements import TaskMeasurement
from grader.message import Message, joined, msg, place
from grader.network import glue
from grader.network.analysis import describe, objection
from grader.network.replay import ReplayError, disagreement, replay
from grader.network.structure import Structure
from grader.tasks.architecture import Architecture
from grader.tasks.base import Setting, Task
from grader.tasks.claims import Claims
from grader.tasks.scaling import Rows, flat
from grader.tasks.values import blank, plain

MOST_SNAPSHOTS = 60
MOST_RIVALS, ABOUT_AS_WELL, TIED = 3, 0.15, 0.05
USEFUL = 0.9
"""A network has learnt something when its error is below this share of the floor's."""

Mapping = Callable[[Rows], Rows]


@dataclass(frozen=True)
class Reading:
    """One way to use a network."""

    answer: Mapping
    """From raw rows to answers in the task's terms."""
    into: Mapping
    """From raw rows to what enters the network."""
    blind: Mapping | None = None
    """`answer` with the network kept from seeing the rows, where the glue alone could answer."""


@dataclass(frozen=True)
class Candidate:
    snapshot: Snapshot
    structure: Structure
    faults: tuple[Message, ...]
    doubt: Message | None
    reading: Reading
    error: float
    """On public rows, as a share of the floor's."""
    rivals: tuple[Reading, ...] = ()
    """Readings that do about as well there."""


def inputs_of(snapshot: Snapshot) -> int:
    return math.prod(snapshot.network.shape) if snapshot.network else 0


def forward(snapshot: Snapshot, rows: Rows) -> Rows:
    """The network's first output, flat, for rows of any shape of the right size."""
    assert snapshot.network is not None
    return flat(replay(snapshot.network, rows.reshape(len(rows), *snapshot.network.shape))[0]).astype(float)


def origin(snapshot: Snapshot, evidence: Evidence) -> Message:
    return msg(
        "`{name}` ({framework}), as it was after {place}",
        name=snapshot.name,
        framework=snapshot.framework,
        place=place(snapshot.cell, script=evidence.script),
    )


def no_network(setting: Setting) -> Message:
    return msg(
        "No network was found. Train one and keep it in a global variable, or mark it as `{answer}`. "
        'For one written by hand, set `{answer} = {{"layers": [(weights, bias, "tanh"), ...]}}`, '
        'or in R `{answer} <- list(layers = list(list(weights, bias, "tanh"), ...))`.',
        answer=setting.marker("answer"),
    )


def unreadable(snapshot: Snapshot, problem: str | Message) -> Message:
    return msg("The network `{name}` could not be replayed: {problem}", name=snapshot.name, problem=problem)


class Supervised(Task):
    """A task answered by one network that maps rows to answers."""

    architecture: Architecture = Architecture()

    @abstractmethod
    def probes(self, setting: Setting) -> Rows:
        """Raw public rows for an `answer` function."""

    @abstractmethod
    def readings(self, snapshot: Snapshot, evidence: Evidence, setting: Setting) -> Iterable[Reading]:
        """The plausible ways to use a bare network; none if its sizes do not suit."""

    @abstractmethod
    def public_error(self, reading: Reading, setting: Setting) -> float:
        """As a share of the floor's. Raises `ValueError` for answers of another shape."""

    @abstractmethod
    def assess(self, candidate: Candidate, claims: Claims, setting: Setting) -> TaskMeasurement:
        """The metrics, pictures and verdicts on claims."""

    @abstractmethod
    def provisional(self, answers: Rows, setting: Setting) -> dict[str, float]:
        """The metrics of a function's own answers on the probes, which nobody has verified."""

    @abstractmethod
    def sizes(self, setting: Setting) -> Message:
        """What goes in and comes out, for a student whose networks do not suit."""

    def glued(self, function: Function, evidence: Evidence, probes: Rows) -> glue.Glued | Message:
        return glue.fit(probes, function, evidence)

    def glued_readings(self, glued: glue.Glued, setting: Setting) -> Iterable[Reading]:
        return [Reading(glued, glued.into)]

    def measure(self, evidence: Evidence, setting: Setting) -> TaskMeasurement:
        marked = evidence.value(setting.task, "answer")
        if isinstance(marked, Fields):
            marked = marked.fields.get("model")
        with np.errstate(all="ignore"):
            if not evidence.snapshots:
                return TaskMeasurement(failure=no_network(setting))
            if isinstance(marked, Function) and not marked.error:
                return self._function(marked, evidence, setting)
            if isinstance(marked, Other) and not blank(marked):
                doubt = msg(
                    "`{answer}` is a {type}, which is no network that the grader knows.",
                    answer=setting.marker("answer"),
                    type=marked.type,
                )
                return TaskMeasurement(doubt=doubt)
            return self._discover(marked, evidence, setting)

    def _function(self, function: Function, evidence: Evidence, setting: Setting) -> TaskMeasurement:
        asked = setting.asked.probes if setting.asked else None
        glued = self.glued(function, evidence, self.probes(setting) if asked is None else asked)
        if isinstance(glued, Message):
            metrics: dict[str, float] = {}
            with suppress(ValueError):
                metrics = self.provisional(plain(function.answers), setting)
            return TaskMeasurement(doubt=glued, metrics=metrics)
        return self._best(evidence, setting, [glued.snapshot], lambda _: self.glued_readings(glued, setting))

    def _discover(self, marked: Value | None, evidence: Evidence, setting: Setting) -> TaskMeasurement:
        chosen = evidence.snapshot(marked.snapshot) if isinstance(marked, Model) else None
        snapshots = [chosen] if chosen else [s for s in evidence.snapshots if s.family == "network"]
        found = self._best(
            evidence, setting, snapshots[-MOST_SNAPSHOTS:], lambda s: self.readings(s, evidence, setting)
        )
        if isinstance(marked, Function):
            note = msg(
                "`{answer}` failed on raw rows ({error}), so the network was used without it.",
                answer=setting.marker("answer"),
                error=marked.error,
            )
        else:
            note = msg(
                "If the network needs its data prepared, make `{answer}` a function "
                "from raw inputs to answers.",
                answer=setting.marker("answer"),
            )
        return found.model_copy(update={"notes": (*found.notes, note)})

    def _best(
        self,
        evidence: Evidence,
        setting: Setting,
        snapshots: list[Snapshot],
        readings: Callable[[Snapshot], Iterable[Reading]],
    ) -> TaskMeasurement:
        candidates: list[Candidate] = []
        problems = []
        for snapshot in reversed(snapshots):
            if snapshot.network is None:
                problems.append(unreadable(snapshot, snapshot.problem))
                continue
            try:
                candidates += self._candidate(snapshot, readings(snapshot), setting)
            except ReplayError as error:
                problems.append(unreadable(snapshot, error.message))
        best = min(candidates, key=self._preference, default=None)
        # The network that could not be read may be the real answer.
        if problems and (best is None or best.error >= USEFUL):
            return TaskMeasurement(doubt=problems[0])
        if best is None:
            theirs = ", ".join(dict.fromkeys(f"`{s.name}`: {inputs_of(s)}" for s in snapshots[-5:]))
            found = msg("The inputs of yours: {networks}.", networks=theirs) if theirs else None
            return TaskMeasurement(
                failure=joined(msg("No network suits this task."), self.sizes(setting), found)
            )
        return self._assessed(best, evidence, setting)

    def _candidate(
        self, snapshot: Snapshot, readings: Iterable[Reading], setting: Setting
    ) -> Iterator[Candidate]:
        assert snapshot.network is not None
        errors = []
        for reading in readings:
            with suppress(ValueError):
                error = self.public_error(reading, setting)
                errors.append((error if math.isfinite(error) else math.inf, reading))
        if errors:
            error, reading = min(errors, key=lambda pair: pair[0])
            structure = describe(snapshot.network)
            doubt = objection(snapshot.network, distances="distance" in self.architecture.kinds)
            doubt = doubt or disagreement(snapshot)
            best = Candidate(snapshot, structure, self.architecture.faults(structure), doubt, reading, error)
            if tied := [other for e, other in errors if other is not reading and e < error + TIED]:
                ties = (replace(best, reading=one) for one in (reading, *tied))
                best = min(ties, key=lambda tie: self.tie_break(tie, setting))
            rivals = [one for e, one in errors if one is not best.reading and e < error + ABOUT_AS_WELL]
            yield replace(best, rivals=tuple(rivals[:MOST_RIVALS]))

    def tie_break(self, candidate: Candidate, setting: Setting) -> float:
        """A finer error on public rows, for readings that `public_error` cannot tell apart."""
        return 0

    def rank(self, candidate: Candidate) -> float:
        return candidate.error

    def _preference(self, candidate: Candidate) -> tuple[bool, bool, bool, float]:
        """One that has learnt something; then one beyond doubt; then of the right architecture; then
        the best."""
        return (
            candidate.error >= USEFUL,
            candidate.doubt is not None,
            bool(candidate.faults),
            self.rank(candidate),
        )

    def _as_claimed(self, best: Candidate, claims: Claims, setting: Setting) -> TaskMeasurement:
        """One scaling can beat the student's own by luck. True claims then show which was meant."""

        def borne_out(found: TaskMeasurement) -> bool:
            return all(verdict.true for key, verdict in found.claims.items() if key != "architecture")

        first = self.assess(best, claims, setting)
        others = (self.assess(replace(best, reading=rival), claims, setting) for rival in best.rivals)
        return next(filter(borne_out, chain([first], others)), first)

    def _assessed(self, best: Candidate, evidence: Evidence, setting: Setting) -> TaskMeasurement:
        try:
            found = self._as_claimed(best, Claims.of(evidence, setting, best.structure), setting)
        except ReplayError as error:
            found = TaskMeasurement(doubt=unreadable(best.snapshot, error.message))
        failure = found.failure
        if not all(map(math.isfinite, found.metrics.values())):
            failure = msg(
                "The network answers NaN or infinity. Try a smaller learning rate, and scale the data."
            )
        elif refusal := self.architecture.refusal(best.faults):
            failure = refusal
        return found.model_copy(
            update={
                "failure": failure,
                "doubt": None if failure else found.doubt or best.doubt,
                "origin": origin(best.snapshot, evidence),
                "snapshot": best.snapshot.id,
                "structure": best.structure,
                "faults": best.faults,
            }
        )
