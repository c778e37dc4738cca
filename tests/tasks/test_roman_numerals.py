"""The reference for the Roman numerals has the figures that the course's text gives."""

from grader.calibration import solutions
from grader.gradebook import Store
from grader.measurements import Measurements, Transcript
from grader.pipeline import Pipeline
from grader.rubric import load_lab
from grader.sandbox import open_sandbox


def test_48_hidden_units_and_2304_connections(confinement, tmp_path):
    lab, store = load_lab("roman-numerals"), Store(tmp_path)
    with open_sandbox(confinement, workers=1) as sandbox, Pipeline(lab, sandbox, store) as pipeline:
        key = pipeline.grade(solutions.hand_in(lab.reference, tmp_path, 0)).key
    outputs = (output for cell in store.get(Transcript, key).cells for output in getattr(cell, "outputs", ()))
    assert any("48 hidden units; 2304 connections" in output.data for output in outputs)

    tasks = store.get(Measurements, key).tasks
    mlp, ward = tasks["mlp"].structure, tasks["ward"].structure
    assert sum(mlp.widths[1:-1]) == sum(ward.widths[1:-1]) == 48
    assert sum(layer.connections for layer in mlp.layers) == 2304
    assert [layer.activation for layer in ward.layers[:2]] == ["gaussian", "complementary-gaussian"]
