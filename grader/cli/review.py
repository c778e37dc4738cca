"""`grader review`."""

from pathlib import Path

import click

from grader.cli import _options as options
from grader.i18n import _


@click.command(help=_("Settle pending results, change marks and comment, on a page in your browser."))
@click.option("--lab", help=_("The lab to begin with; by default the first that has something pending."))
@click.option("--port", type=click.IntRange(0, 65535), default=0, help=_("By default, any free one."))
@click.option("--no-browser", is_flag=True, help=_("Only print the page's address."))
@options.out_option
@options.course_option
def command(lab: str | None, port: int, no_browser: bool, out: Path | None, course_file: Path | None) -> None:
    import threading
    import webbrowser
    from functools import partial

    from grader.course import find_course
    from grader.gradebook import Gradebook
    from grader.review.server import open_server

    course = options.course_of(course_file)
    with Gradebook(out or course.out, create=False) as book:
        server, address = open_server(
            book, partial(find_course, course_file), lab and course.named(lab), port
        )
        click.echo(_("The review page, until you press Ctrl-C: {address}", address=address))
        if not no_browser:
            # Some browsers return only when they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve_forever()
