"""`python -m grader.worker fork|spawn SETUP`: a worker, as the host starts it."""

import os
import sys

from grader.worker.start import Setup


def main(mode: str, setup: Setup) -> None:
    if mode == "fork":
        from grader.worker.server import Server

        Server(setup).serve()
        # Unloading the libraries in good order would take longer than a job.
        os._exit(0)
    else:
        from grader.worker.single import serve

        serve(setup)


if __name__ == "__main__":
    main(sys.argv[1], Setup.model_validate_json(sys.argv[2]))
