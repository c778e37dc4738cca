"""Builds the sandbox's images now, which `grader` would do on first use."""

from threading import Event

import docker

from grader.sandbox.image import Image

api, image = docker.from_env(timeout=1200).api, Image(())
for target in ("python", "r"):
    if not image.exists(api, target):
        image.build(api, target, Event())
