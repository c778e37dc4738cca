import json
import shutil
import threading
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from werkzeug.serving import make_server
from werkzeug.wrappers import Response

from grader.errors import GraderError
from grader.evidence import Cell, Output
from grader.measurements import Transcript
from grader.review.server import open_server
from grader.submission import Source
from tests.gradebook.samples import DEFENCE, ESSAY, HOLD, SINE, check, doubted, graded

HOSTILE = "<script>top.hacked = 1</script><img src=x onerror='top.hacked = 1'>"
MARK = {"seen": "a", "decision": {"check": "loss", "value": "80"}}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture
def serve():
    servers = []

    def start(server):
        servers.append(server)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def address(book, serve, tmp_path):
    (tmp_path / "отчёт.pdf").write_bytes(b"%PDF")
    book.record(SINE, graded("sample-01", folder=tmp_path, write_ups=("отчёт.pdf",)))
    book.record(SINE, graded("sample-02", checks=[check("runs", 20, 20), doubted(70), ESSAY, DEFENCE]))
    book.record(SINE, graded("sample-03/&#", "a", 60, HOLD, name=f"sample-03 {HOSTILE}"))
    outputs = (Output(kind="html", data=HOSTILE), Output(kind="text", data=HOSTILE))
    cells = [Cell(cell=n, source="net.fit(x, y)", outputs=outputs) for n in range(1, 30)]
    book.store.put("a", Transcript(cells=(Source(kind="markdown", text=f"# My lab\n{HOSTILE}"), *cells)))
    server, address = open_server(book, lambda: None)
    serve(server)
    return address


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def page(browser, address):
    with browser.new_context(viewport={"width": 1400, "height": 800}) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        page.goto(address)
        yield page
    assert errors == []


def ask(address, body=None, **headers):
    request = Request(address, body and json.dumps(body).encode(), headers)
    try:
        with build_opener(ProxyHandler({})).open(request) as reply:
            return reply.status, reply.read()
    except HTTPError as error:
        with error:
            return error.code, error.read()


def results(book):
    return {one.result.student: one.result for one in book.results("sine")}


def shows(page, selector, text):
    page.locator(selector, has_text=text).wait_for()


def test_only_the_page_itself_is_answered(book, address):
    origin, query = f"http://{urlsplit(address).netloc}", "?lab=sine&student=sample-01"
    assert urlsplit(address).hostname == "127.0.0.1"
    for path in ("/", f"/result{query}", f"/wrong/work{query}", "/%D1%8F/"):
        assert ask(origin + path)[0] == 403
    assert ask(address, Host="other.test")[0] == 400
    for headers in ({}, {"Origin": "null"}, {"Origin": "http://127.0.0.1"}):
        assert ask(f"{address}mark{query}", MARK, **headers)[0] == 403
    assert ask(f"{address}mark{query}")[0] == 405
    assert ask(f"{address}mark{query}", {"seen": 1}, Origin=origin)[0] == 400
    assert book.history("sine", "sample-01") == []
    assert ask(f"{address}mark{query}", MARK, Origin=origin)[0] == 200
    assert results(book)["sample-01"].score == 100


def test_only_write_ups_can_be_downloaded(address):
    query = f"{address}write-up?lab=sine&student=sample-01&name="
    assert ask(query + "%D0%BE%D1%82%D1%87%D1%91%D1%82.pdf") == (200, b"%PDF")
    assert ask(query + "grades/gradebook.sqlite")[0] == 404


def test_a_taken_port_is_a_message(book, address):
    with pytest.raises(GraderError, match="not free"):
        open_server(book, lambda: None, port=urlsplit(address).port)


@pytest.mark.browser
def test_a_class_is_settled_from_the_keyboard(book, page):
    assert [name[:9] for name in page.locator(".people span").all_inner_texts()] == [
        f"sample-0{n}" for n in (2, 3, 1)
    ]
    shows(page.frame_locator("#work"), "h1", "My lab")
    page.keyboard.press("Space")
    assert page.frames[1].evaluate("scrollY") > 100
    for key, change in [("Shift+A", "accepted, 70 of 80"), ("Shift+F", "loss: 0 of 80")]:
        page.keyboard.press(key)
        shows(page, ".history", change)
        page.keyboard.press("u")
        shows(page, ".history li:first-child", "Undone")
    # With no pause between the keys, as a practised teacher types.
    page.keyboard.type("aj7,5\ncNeat plots.\njygWell done.\nn")
    shows(page, "h1", "sample-03")
    page.wait_for_load_state()
    page.keyboard.type("f")
    shows(page, ".total", "Not passed")
    page.keyboard.type("u")
    shows(page, ".total", "Pending")
    page.evaluate(
        "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'ф', code: 'KeyA', bubbles: true}))"
    )
    shows(page, "#count", "Pending: 0")
    settled = results(book)
    assert [(result.score, result.pending) for result in settled.values()] == [
        (80, False),
        (97.5, False),
        (80, False),
    ]
    assert (settled["sample-02"].comment, settled["sample-02"].checks[2].comment) == (
        "Well done.",
        "Neat plots.",
    )
    reported = json.loads((book.folder / "sine" / "results.json").read_text(encoding="utf-8"))
    assert sorted(result["score"] for result in reported["results"]) == [80, 80, 97.5]


@pytest.mark.browser
def test_a_mark_that_is_refused_stays_on_the_screen(book, page):
    page.keyboard.type("99\n")
    shows(page, "#status", "from 0 to 80")
    assert page.locator(".selected input").input_value() == "99"
    book.record(SINE, graded("sample-02", "b"))
    page.keyboard.type("5\n")
    shows(page, "#status", "Another attempt counts now")
    assert book.history("sine", "sample-02") == []


@pytest.mark.browser
def test_student_html_cannot_run(page, monkeypatch):
    page.keyboard.press("n")
    shows(page, "h1", HOSTILE)
    shows(page.frame_locator("#work"), "h1", "My lab")
    assert page.evaluate("window.hacked") is None
    # Nor if the reports' sanitiser ever let something through.
    unclean = type("Fragments", (), {"work": f"<h1>Unclean</h1>{HOSTILE}", "notebook": ""})
    monkeypatch.setattr("grader.review.app.fragments", lambda *_: unclean)
    for address in (page.url, page.frames[1].url):
        page.goto(address)
        assert page.frames[-1].locator("script").count() == 1
        assert page.evaluate("window.hacked") is None


@pytest.mark.browser
def test_another_site_can_neither_mark_nor_frame_even_with_the_token(book, page, address, serve):
    other = make_server("127.0.0.1", 0, Response(f"<iframe src='{page.url}'></iframe>", mimetype="text/html"))
    serve(other)
    page.goto(f"http://127.0.0.1:{other.port}/")
    assert page.frames[1].locator("#panel").count() == 0
    target = f"{address}mark?lab=sine&student=sample-01"
    with page.expect_response(target) as reply:
        script = "([to, body]) => fetch(to, {method: 'POST', mode: 'no-cors', body}).catch(() => {})"
        page.evaluate(script, [target, json.dumps(MARK)])
    assert reply.value.status == 403
    assert book.history("sine", "sample-01") == []
