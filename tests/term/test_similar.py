import json
import re
from pathlib import Path

import nbformat
import pytest

from grader.intake import read_file
from grader.rubric import BUILT_IN, lab_names
from grader.similar import public
from grader.similar.fingerprint import fingerprint, text_of
from tests.term.commands import run
from tests.term.programs import honest, renamed

ROOT = BUILT_IN.parent
CLAIMS = "answer = net\nreported = {'architecture': [1, 50, 1], 'loss': 0.01, 'test': (t, t.sin())}"


def hand_in(path, cells):
    notebook = nbformat.read("starter.ipynb", 4)
    notebook.cells += [nbformat.v4.new_code_cell(cell) for cell in (*cells, CLAIMS)]
    Path(path).parent.mkdir(exist_ok=True)
    nbformat.write(notebook, path)


def disguised(cells):
    *others, plot = renamed("\n'cut'\n".join(cells)).split("\n'cut'\n")
    return [others[1], "# My own idea.\nprint('start')", others[0], others[2], plot]


def pairs(line):
    return {frozenset(re.findall(r"sample-\d+", row)) for row in run(line).splitlines() if "%" in row}


@pytest.fixture
def a_class(here):
    run("starter sine -o starter.ipynb")
    for n in range(29):
        hand_in(f"class/sample-{n:02}.ipynb", honest(n))


def test_a_disguised_copy_is_found_among_thirty_and_no_honest_pair(a_class):
    assert pairs("similar class --lab sine") == set()
    hand_in("class/sample-29.ipynb", disguised(honest(8)))
    assert pairs("similar class --lab sine") == {frozenset({"sample-08", "sample-29"})}
    page = Path("grades/sine/similar.html").read_text(encoding="utf-8")
    assert '<span class="same">opt = torch.optim.RMSprop' in page
    assert '<span class="given">answer = None' in page


def test_an_earlier_year_is_compared_with_this_one_but_not_with_itself(a_class):
    for name, n in [("90", 3), ("91", 33), ("92", 33)]:
        hand_in(f"earlier/sample-{name}.ipynb", disguised(honest(n)))
    assert pairs("similar class --lab sine --earlier earlier") == {frozenset({"sample-03", "sample-90"})}


def test_what_the_teacher_gave_is_no_likeness_and_code_stays_text(here):
    run("starter sine -o starter.ipynb")
    for name in ("01", "02"):
        hand_in(f"class/sample-{name}.ipynb", [*honest(1), "print('</pre><script>')"])
    assert len(pairs("similar class --lab sine")) == 1
    assert "<script>" not in Path("grades/sine/similar.html").read_text(encoding="utf-8")
    Path("lecture.py").write_text("\n".join(honest(1)))
    assert pairs("similar class --lab sine --base lecture.py") == set()


def test_r_is_read_through_its_spellings():
    one = "fit <- function(d, n) { nnet(y ~ x, data = d, size = n, decay = 1e-3) }\nm <- fit(points, n = 5)"
    other = "# Mine\nnet = learn(z, k = 5)\nlearn = function(t, k) {\n"
    other += "  nnet(b ~ a, data = t, size = k, decay = 0.001)\n}"
    assert fingerprint(one, "r") == fingerprint(other, "r") != fingerprint(one.replace("size", "rang"), "r")


def test_the_stored_fingerprints_are_fresh():
    stored = json.loads(public.stored_file().read_bytes())
    fresh = stored == public.from_checkout()
    assert fresh, "A reference or sample has changed. Run: python -m grader.similar.public"


@pytest.mark.parametrize("lab", lab_names())
def test_every_reference_is_recognised_when_renamed(lab):
    Path("mine.py").write_text(
        renamed(text_of(read_file(ROOT / "reference" / f"{lab}.py"))), encoding="utf-8"
    )
    assert public.copy_of(lab, read_file(Path("mine.py"))) == f"reference/{lab}.py"


def test_honest_answers_are_no_copies():
    for n in range(36):
        Path("mine.py").write_text("\n".join([*honest(n), CLAIMS]))
        assert public.copy_of("sine", read_file(Path("mine.py"))) == ""


def test_grade_holds_a_renamed_reference_but_not_the_handouts_code(confinement):
    (handout,) = (ROOT / "submissions" / "sine").glob("*handout*.ipynb")
    code = re.sub(r"(?m)^%.*", "", text_of(read_file(handout)))
    claims = CLAIMS.replace("= net", "= sine_net").replace("t, t.sin()", "x_validation, y_validation")
    Path("class").mkdir()
    Path("class/honest.py").write_text(f"{code}\n{claims}", encoding="utf-8")
    Path("class/copier.py").write_text(renamed((ROOT / "reference" / "sine.py").read_text(encoding="utf-8")))

    def results(flags=""):
        run(f"grade class --lab sine -j 1 --sandbox {confinement} {flags}")
        return json.loads(Path("grades/sine/results.json").read_bytes())["results"]

    copier, own = results()
    assert (copier["pending"], own["pending"], own["passed"]) == (True, False, True)
    assert "reference/sine.py" in copier["checks"][-1]["message"]
    assert not results("--allow-copies")[0]["pending"]
    assert "Hand-ins compared: 2. Similar pairs: 0." in run("similar")
