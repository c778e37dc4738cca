"""The floor: the students' code alone, one notebook after another in a process that has its imports.

Figures are drawn, since the code asks for that, but not encoded or kept.
"""

import ast
import gc
import io
import json
import os
import sys
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path

from benchmarks.timing import Cost, run, timed


def floor(notebooks: list[Path], processes: int, data: Path | None) -> tuple[Cost, Cost]:
    """The cost with each process's imports, and that of the code alone."""
    from grader.sandbox.contents import THREADS

    env = dict.fromkeys(THREADS, "1") | {"MPLBACKEND": "agg", "PYTHONPATH": str(Path(__file__).parent.parent)}

    def share(first: int) -> list[float]:
        said = run(sys.executable, "-m", __name__, *notebooks[first::processes], cwd=data, env=env)
        return list(map(float, said.split()[-2:]))

    with timed() as whole, ThreadPoolExecutor(processes) as pool:
        walls, cpus = zip(*pool.map(share, range(min(processes, len(notebooks)))), strict=True)
    return whole, Cost(max(walls), sum(cpus))


def _code(notebook: Path) -> ast.Module:
    cells = json.loads(notebook.read_bytes())["cells"]
    return ast.parse("\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"))


def imports(notebook: Path) -> str:
    return "\n".join(
        ast.unparse(line) for line in _code(notebook).body if isinstance(line, ast.Import | ast.ImportFrom)
    )


def _show() -> None:
    pyplot = sys.modules["matplotlib.pyplot"]
    for number in pyplot.get_fignums():
        pyplot.figure(number).canvas.draw()
    pyplot.close("all")


def _warm(notebook: Path) -> None:
    """The program's imports, and those that the libraries make at their first use."""
    exec(imports(notebook), {})
    if torch := sys.modules.get("torch"):
        torch.optim.Adam([torch.zeros(1, requires_grad=True)]).step()
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        vars(pyplot)["show"] = _show
        pyplot.title("$x$")
        _show()


def main(notebooks: list[Path]) -> None:
    programs = [_code(notebook) for notebook in notebooks]
    with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        gc.disable()
        _warm(notebooks[0])
        gc.freeze()
        gc.enable()
        wall, cpu = time.perf_counter(), time.process_time()
        for program in programs:
            exec(compile(program, "notebook", "exec"), {"__name__": "__main__"})
    print(time.perf_counter() - wall, time.process_time() - cpu, flush=True)


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
    # Unloading the libraries is no part of anyone's work.
    os._exit(0)
