import numpy as np

PROBES = np.arange(24.0).reshape(6, 4) / 4


def errors(evidence):
    return {cell.cell: cell.error for cell in evidence.cells if cell.error}


def shown(evidence, kind):
    return [
        (cell.cell, output.data) for cell in evidence.cells for output in cell.outputs if output.kind == kind
    ]


def printed(evidence):
    return "".join(text for _, text in shown(evidence, "text"))


def reported(evidence):
    return evidence.value("t", "reported").fields


def named(evidence, name):
    return next(snapshot for snapshot in reversed(evidence.snapshots) if snapshot.name == name)
