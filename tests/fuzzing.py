"""Property tests are seeded and quick. `FUZZ=20000 pytest …` runs them for longer."""

import os

from hypothesis import HealthCheck, settings

seeded = settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("FUZZ", "100")),
    suppress_health_check=list(HealthCheck),
)
