"""JUnit XML, for a CI system's test view. The format has no points, so they travel as properties."""

from collections import Counter
from xml.etree import ElementTree

from grader.reports import outlook, wording
from grader.reports.escaping import printable
from grader.results import Result

_ELEMENTS = {
    "partial": "failure",
    "failed": "failure",
    "grader-error": "error",
    "skipped": "skipped",
    "review": "skipped",
}


def _add_points(parent: ElementTree.Element, score: float, most: float) -> None:
    properties = ElementTree.SubElement(parent, "properties")
    for name, value in (("score", score), ("max_score", most)):
        ElementTree.SubElement(properties, "property", name=name, value=wording.score(value))


def junit_xml(lab: str, result: Result) -> str:
    tally = Counter(_ELEMENTS.get(check.status) for check in result.checks)
    counts = {
        "tests": str(len(result.checks)),
        "failures": str(tally["failure"]),
        "errors": str(tally["error"]),
        "skipped": str(tally["skipped"]),
    }
    root = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(root, "testsuite", counts, name=lab)
    _add_points(suite, result.score, result.max_score)
    for check in result.checks:
        case = ElementTree.SubElement(
            suite, "testcase", classname=f"{lab}.{check.id}", name=printable(check.title)
        )
        _add_points(case, check.score, check.max_score)
        if element := _ELEMENTS.get(check.status):
            details = ElementTree.SubElement(case, element, message=printable(check.message))
            if element != "skipped":
                details.set("type", check.status)
        else:
            details = ElementTree.SubElement(case, "system-out")
        details.text = printable(outlook.explanation(check))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
