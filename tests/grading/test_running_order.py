from grader.batch import running_order
from grader.intake import read_class

CODE = {
    "a-short": "for step in range(10): pass",
    "b-long": "EPOCHS = 5000",
    "c-torch": "import torch\nepochs = 5",
    "d-keras": "import keras\nmodel.fit(x, y, epochs=2)",
    "e-twin": "import keras\nmodel.fit(x, y, epochs=2)",
}


def test_long_jobs_start_first_and_twins_last(tmp_path):
    (tmp_path / "class").mkdir()
    for name, code in CODE.items():
        (tmp_path / "class" / f"{name}.py").write_text(code)
    submissions = read_class(tmp_path / "class", tmp_path / "work", lab="sine").submissions
    order = [submission.student for submission in running_order(submissions)]
    assert order == ["d-keras", "c-torch", "b-long", "a-short", "e-twin"]
