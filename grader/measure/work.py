"""What is measured of a hand-in as a whole: how it ran, and its write-up."""

from grader import starter
from grader.evidence import Cell, Evidence
from grader.intake import read_write_ups
from grader.measurements import Measurements, Transcript
from grader.rubric import Lab
from grader.similar.public import copy_of
from grader.submission import Program, Source, Submission


def measure_work(
    lab: Lab, submission: Submission, program: Program, evidence: Evidence, variant: int
) -> Measurements:
    text, figures = read_write_ups(submission)
    return Measurements(
        run=evidence.outcome,
        repeatable=evidence.repeatable,
        language=program.language,
        script=program.script,
        errors={
            cell.cell: cell.error.model_copy(update={"traceback": ""})
            for cell in evidence.cells
            if cell.error
        },
        cpu_seconds=evidence.cpu_seconds,
        stated_variant=program.variant,
        words=starter.own_words(lab, variant, f"{program.prose}\n\n{text}"),
        figures=figures + sum(output.kind == "png" for cell in evidence.cells for output in cell.outputs),
        wordless="" if text.strip() else next(iter(submission.write_ups), ""),
        copy_of=copy_of(lab.name, program),
    )


def transcript(program: Program, evidence: Evidence) -> Transcript:
    cells: list[Source | Cell] = [*program.cells, *evidence.cells]
    if not program.script:
        ran, numbers = {cell.cell: cell for cell in evidence.cells}, iter(range(1, len(program.cells) + 1))
        cells = [cell if cell.kind == "markdown" else ran.get(next(numbers), cell) for cell in program.cells]
    return Transcript(language=program.language, script=program.script, cells=tuple(cells))
