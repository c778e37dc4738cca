"""Greedy work gets its named outcome, keeps what it had made, and costs nobody else anything."""

import pytest

from grader.sandbox import open_sandbox, reader
from grader.worker import figures
from tests.sandbox.helpers import NETWORK, errors, make_order, printed, shown, trained

SWALLOW = "while True:\n    try:\n        while True: pass\n    except BaseException:\n        pass"


def assert_next_is_untouched(run):
    evidence = run("open('big', 'wb').write(bytes(20 << 20)); print('fine')", NETWORK % 1)
    assert (evidence.outcome, printed(evidence), trained(evidence)) == ("finished", "fine\n", [2])


@pytest.mark.parametrize("loop", ["while True: pass", SWALLOW])
def test_an_endless_cell_costs_only_itself(quickest, loop):
    evidence = quickest(NETWORK % 1, f"{NETWORK % 2}\n{loop}", NETWORK % 3, seconds=0.3)
    assert (evidence.outcome, evidence.repeatable) == ("timeout", True)
    assert (errors(evidence), trained(evidence)) == ({2: "Timeout"}, [1, 2, 3])
    assert evidence.cpu_seconds < 2


def test_a_cell_that_ends_quietly_when_interrupted_is_still_named(run):
    evidence = run("try:\n    while True: pass\nexcept KeyboardInterrupt: pass", "print('on')", seconds=0.2)
    assert (evidence.outcome, errors(evidence), printed(evidence)) == ("timeout", {1: "Timeout"}, "on\n")


def test_a_job_deaf_to_signals_is_killed(confined):
    deaf = "import signal, time; signal.signal(signal.SIGINT, signal.SIG_IGN)\n"
    deaf += "while time.process_time() < 0.5: pass"
    evidence = confined(NETWORK % 1, f"{deaf}\ntime.sleep(1e6)", seconds=0.2)
    assert (evidence.outcome, errors(evidence), trained(evidence)) == ("timeout", {2: "Timeout"}, [1])
    assert_next_is_untouched(confined)


def test_the_time_of_children_counts(confined):
    burn = "import os\nwhile True:\n    if not os.fork(): sum(range(10**6)); os._exit(0)\n    os.wait()"
    evidence = confined(burn, seconds=0.5)
    assert (evidence.outcome, evidence.repeatable) == ("timeout", True)


def test_sleeping_for_ever_ends_and_is_never_reused(quickest):
    evidence = quickest("import time; time.sleep(1e6)", NETWORK % 1, seconds=0.5)
    assert (evidence.outcome, evidence.repeatable) == ("timeout", False)
    assert (errors(evidence), trained(evidence)) == ({1: "Timeout"}, [2])


def test_endless_printing_is_capped(quickest):
    evidence = quickest("print('first')\nwhile True: print('again ' * 20)", seconds=0.5)
    assert evidence.outcome == "timeout"
    assert printed(evidence).startswith("first\n")
    assert len(printed(evidence)) < reader.MAX_TEXT + 10


def test_one_huge_line_is_capped(quickest):
    evidence = quickest("print('x' * 200_000_000)", "'y' * 5_000_000", NETWORK % 1)
    assert (evidence.outcome, trained(evidence)) == ("finished", [3])
    assert len(evidence.model_dump_json()) < 3 * reader.MAX_TEXT


def test_endless_figures_are_capped(quickest):
    draw = "import matplotlib.pyplot as plt\nfor n in range(300):\n"
    draw += "    plt.figure(figsize=(1, 1)).text(0.2, 0.2, n); plt.show()"
    evidence = quickest(draw)
    assert (evidence.outcome, len(shown(evidence, "png"))) == ("finished", figures.PER_CELL + 1)


def test_an_allocation_that_is_refused_is_out_of_memory(quickest):
    evidence = quickest("import numpy as np; np.ones(10**14)", NETWORK % 1)
    assert (evidence.outcome, trained(evidence)) == ("out-of-memory", [2])


def test_memory_shared_with_children_counts_once(confined):
    evidence = confined(
        """
        import multiprocessing, time
        held = b"x" * 300_000_000
        with multiprocessing.Pool(4) as pool:
            pool.map(time.sleep, [0.8] * 4)
        """
    )
    assert evidence.outcome == "finished"


@pytest.mark.docker
def test_docker_stops_memory_that_hides_from_the_poll(run_in):
    hide = "import os; file = os.memfd_create('m')\nfor _ in range(100): os.write(file, bytes(20 << 20))"
    assert run_in("docker", hide).outcome == "out-of-memory"


def test_endless_forking(confined):
    evidence = confined(
        """
        import os, time
        for made in range(500):
            if not os.fork():
                time.sleep(600); os._exit(0)
        """,
        "print(made)",
    )
    assert (evidence.outcome, errors(evidence)) == ("failed", {1: "BlockingIOError"})
    assert int(printed(evidence)) < 48
    assert_next_is_untouched(confined)


@pytest.mark.parametrize("path", ["big", "/dev/shm/big"])
def test_filling_the_disk(confined, path):
    evidence = confined(
        f"file = open({path!r}, 'wb')\nfor _ in range(200): file.write(bytes(1 << 20))", NETWORK % 1
    )
    assert (evidence.outcome, trained(evidence)) == ("failed", [2])
    assert "No space left" in evidence.cells[0].error.text
    assert_next_is_untouched(confined)


def test_a_hand_in_larger_than_its_disk_runs(quickest):
    evidence = quickest("print(len(open('corpus.txt').read()))", files={"corpus.txt": "x" * 40_000_000})
    assert printed(evidence) == "40000000\n"


def test_without_fork_the_limits_are_the_same(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_NO_FORK", "1")
    greedy = "held = []\nfor _ in range(50): held.append(b'x' * 20_000_000)\nimport time; time.sleep(60)"
    with open_sandbox("none", workers=1) as sandbox:
        slow = sandbox.run(make_order(tmp_path, "input()", SWALLOW, NETWORK % 1, seconds=0.5))
        large = sandbox.run(make_order(tmp_path, NETWORK % 1, greedy, memory_mb=256))
    assert (slow.outcome, errors(slow), trained(slow)) == ("timeout", {1: "NoKeyboard", 2: "Timeout"}, [3])
    assert (large.outcome, trained(large)) == ("out-of-memory", [1])
