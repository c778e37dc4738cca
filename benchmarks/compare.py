"""One class, from a cold start to written reports: the floor, this grader in each sandbox, and its peers."""

from collections.abc import Sequence

from benchmarks.classes import CHEAP, WORK, Course, fresh, other_threshold, passes, regrade
from benchmarks.floor import floor
from benchmarks.peers import PEERS, VERSIONS, install
from benchmarks.timing import CORES, Cost, Table, grader


def prepare(sandboxes: Sequence[str]) -> None:
    """The image is built once for all classes, so that is not timed."""
    folder = fresh(WORK / "prepare")
    CHEAP.write(folder / "class", 1)
    for sandbox in sandboxes:
        grader("grade", folder / "class", "--lab", CHEAP.lab, "--out", folder / sandbox, "--sandbox", sandbox)


def compare(course: Course, size: int, sandboxes: Sequence[str], peers: Sequence[str]) -> None:
    for peer in peers:
        install(peer)
    folder = fresh(WORK / course.program.stem)
    notebooks = course.write(folder / "class", size)
    table = Table(
        f"{course.title}: {size} notebooks on {CORES} cores",
        *("Graded by", "Wall, s", "CPU, s", "CPU over the floor, s a notebook", "Passed"),
    )
    # An untimed run, so that the first to be timed does not read the libraries from the disk for the rest.
    if not course.heavy:
        floor(notebooks[:1], 1, course.data)
    least, code = floor(notebooks, CORES, course.data)
    table.row("The code alone, in a warm process on each core", code.wall, code.cpu, "", "")
    table.row("The floor: that, with each process's imports", least.wall, least.cpu, "", "")

    def show(name: str, cost: Cost, passed: int) -> Cost:
        table.row(name, cost.wall, cost.cpu, (cost.cpu - least.cpu) / size, passed)
        return cost

    ours = {}
    for sandbox in sandboxes:
        out = folder / sandbox
        cost = grader("grade", folder / "class", "--lab", course.lab, "--out", out, "--sandbox", sandbox)
        ours[sandbox] = show(f"grader, {sandbox}", cost, passes(out, course.lab))
    again = {"unchanged": course.lab, "with a changed threshold": other_threshold(course.lab, folder)}
    for how, lab in again.items():
        cost = regrade(folder / "class", lab, out, sandbox)
        table.row(f"grader, {sandbox}, again {how}", cost.wall, cost.cpu, "", passes(out, course.lab))
    theirs = [
        show(f"{peer} {VERSIONS[peer]}", *PEERS[peer](course, notebooks, fresh(folder / peer)))
        for peer in peers
    ]

    print()
    for sandbox, cost in ours.items() if theirs else ():
        wall, cpu = min(one.wall for one in theirs), min(one.cpu for one in theirs)
        ratios = f"{wall / cost.wall:.1f}x in wall time, {cpu / cost.cpu:.1f}x in CPU time"
        print(f"With {sandbox}, against the faster peer: {ratios}.")
    if {"docker", "bubblewrap"} <= ours.keys():
        docker, other = ours["docker"], ours["bubblewrap"]
        print(
            f"Docker against bubblewrap: {docker.wall / other.wall - 1:+.0%} in wall time, "
            f"{docker.cpu / other.cpu - 1:+.0%} in CPU time."
        )
