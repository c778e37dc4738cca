"""Every generator that a hand-in leaves unseeded starts from the job's seed."""

import random
from typing import Any

import numpy as np
import wrapt


def plant(seed: int) -> None:
    entropy = random.Random(seed).getrandbits
    own_seed = random.Random.seed

    def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
        own_seed(self, entropy(128) if a is None else a, version)

    random.Random.seed = seeded  # type: ignore[method-assign]
    random.seed = vars(random)["_inst"].seed
    # NumPy's one source of fresh entropy: `default_rng()`, `RandomState()` (so MiniSom) and `seed(None)`.
    vars(np.random.bit_generator)["randbits"] = entropy
    # Keras draws the seeds of its layers from `random`.
    random.seed(seed)
    np.random.seed(seed % 2**32)
    # A hook runs at once for a module that is loaded already.
    wrapt.register_post_import_hook(lambda torch: torch.default_generator.manual_seed(seed), "torch")
    wrapt.register_post_import_hook(lambda tensorflow: tensorflow.random.set_seed(seed), "tensorflow")
