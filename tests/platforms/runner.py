"""Runs a composite action's own steps as GitHub's runner does, standing in for the actions that it uses."""

import os
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]


@dataclass
class Job:
    outputs: dict
    log: str
    summary: str
    failed: bool
    saved: list


def key_values(path):
    return dict(line.split("=", 1) for line in path.read_text(encoding="utf-8").splitlines())


def restore_this_environment(folder):
    python = folder / "bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n', encoding="utf-8")
    python.chmod(0o755)


def stand_in(action, given, cached, saved):
    if action == "actions/setup-python":
        return {"python-path": sys.executable}
    if action == "actions/cache/save":
        saved.append(given["key"])
        return {}
    assert action == "actions/cache/restore"
    assert re.fullmatch(r"[\w-]{1,512}", given["key"])
    kind = given["key"].rpartition("-")[2]
    if kind == "venv" and cached:
        restore_this_environment(Path(given["path"]))
    hit = kind == "r" or (kind == "venv" and cached)
    return {"cache-hit": "true" if hit else "", "cache-primary-key": given["key"]}


def holds(condition, known):
    terms = (re.fullmatch(r"(\S+) ([!=])= 'true'", term) for term in condition.split(" && "))
    return all((known.get(term[1]) == "true") == (term[2] == "=") for term in terms)


def run_action(checkout, temp, inputs, *, folder=ROOT, cached=True):
    """The environments that the cache holds are the Python that runs the tests, and this machine's R."""
    action = yaml.safe_load((folder / "action.yml").read_text(encoding="utf-8"))
    assert set(inputs) <= set(action["inputs"])
    known = {
        f"inputs.{name}": str(inputs.get(name, spec["default"])) for name, spec in action["inputs"].items()
    }
    known |= {"runner.temp": str(temp), "runner.os": "Linux", "runner.arch": "X64"}

    def expand(text):
        def value(match):
            return next(filter(None, (known.get(name.strip()) for name in match[1].split("||"))), "")

        return re.sub(r"\$\{\{(.*?)\}\}", value, str(text))

    temp.mkdir()
    files = {"GITHUB_OUTPUT": temp / "output", "GITHUB_STEP_SUMMARY": temp / "summary"}
    files["GITHUB_STEP_SUMMARY"].touch()
    runner = {"GITHUB_ACTION_PATH": folder, "GITHUB_WORKSPACE": checkout, "RUNNER_TEMP": temp, **files}
    log, failed, saved = "", False, []
    for step in action["runs"]["steps"]:
        if failed or ("if" in step and not holds(step["if"], known)):
            continue
        given = {name: expand(value) for name, value in (step.get("with") or step.get("env", {})).items()}
        if "uses" in step:
            outputs = stand_in(step["uses"].partition("@")[0], given, cached, saved)
        else:
            files["GITHUB_OUTPUT"].write_bytes(b"")
            done = subprocess.run(
                ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", expand(step["run"])],
                cwd=checkout,
                env=os.environ | {name: str(value) for name, value in runner.items()} | given,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                check=False,
            )
            log, failed, outputs = (
                log + done.stdout,
                bool(done.returncode),
                key_values(files["GITHUB_OUTPUT"]),
            )
        known |= {f"steps.{step.get('id')}.outputs.{name}": value for name, value in outputs.items()}
    outputs = {name: expand(spec["value"]) for name, spec in action["outputs"].items()}
    return Job(outputs, log, files["GITHUB_STEP_SUMMARY"].read_text(encoding="utf-8"), failed, saved)
