"""The unmarked parts that pass through Keras: a vocabulary, a corpus, pictures and their augmented copies."""

from collections.abc import Callable
from typing import Any

import numpy as np

MOST_SENT = 12
"""Of each part."""
COPIES = 4
SOURCES_WATCHED = 16
SIDE = 64
BATCH_PICTURES = 24

Watcher = Callable[[Any, tuple[Any, ...], Any], None]
"""Is given the object, the arguments and the result of a call."""


def _small(picture: Any) -> Any:
    return np.array(picture[:: len(picture) // SIDE or 1, :: picture.shape[1] // SIDE or 1], "float32")


class KerasParts:
    def __init__(self, offer: Callable[[dict[str, object]], object]) -> None:
        self._offer = offer
        self._sent: dict[str, int] = {}
        self._copies: dict[Any, dict[bytes, list[Any]] | None] = {}
        """For each generator, its sources with their copies so far; `None` once a set of them is sent."""
        self._batches: dict[tuple[int, ...], list[tuple[Any, Any]]] = {}

    def watchers(self) -> list[tuple[str, str, list[str], Watcher]]:
        """The part, a module, and the methods in it to watch."""
        text, image = (f"keras.src.legacy.preprocessing.{name}" for name in ("text", "image"))
        batches = [
            f"{kind}._get_batches_of_transformed_samples"
            for kind in ("BatchFromFilesMixin", "NumpyArrayIterator")
        ]
        return [
            ("corpus", text, ["Tokenizer.fit_on_texts"], self._tokenizer),
            ("corpus", "keras.src.models.model", ["Model.fit"], self._targets),
            ("augmented", image, ["ImageDataGenerator.apply_transform"], self._copy),
            ("batch", image, batches, self._batch),
        ]

    def _send(self, part: str, value: object) -> None:
        self._sent[part] = self._sent.get(part, 0) + 1
        if self._sent[part] <= MOST_SENT:
            self._offer({part: value})

    def _tokenizer(self, tokenizer: Any, arguments: tuple[Any, ...], _result: Any) -> None:
        # `word_index` keeps the rare words that `num_words` drops.
        most = tokenizer.num_words or np.inf
        self._send(
            "vocabulary", {word: index for word, index in tokenizer.word_index.items() if index < most}
        )
        self._send("corpus", arguments[0])

    def _targets(self, _model: Any, arguments: tuple[Any, ...], _result: Any) -> None:
        """The answers to sliding windows are the corpus itself, however it was cleaned and cut."""
        if isinstance(arguments[1], np.ndarray):
            targets = arguments[1].squeeze()
            self._send("corpus", targets.argmax(1) if targets.ndim == 2 else targets.astype(int))

    def _copy(self, generator: Any, arguments: tuple[Any, ...], copy: Any) -> None:
        if generator not in self._copies:
            self._copies[generator] = {}
            self._send("source", _small(arguments[0]))
        if (sources := self._copies[generator]) is None:
            return
        source = _small(arguments[0])
        if (key := source.tobytes()) in sources or len(sources) < SOURCES_WATCHED:
            pictures, copy = sources.setdefault(key, [source]), _small(copy)
            if not any(np.array_equal(copy, earlier) for earlier in pictures):
                pictures.append(copy)
            if len(pictures) > COPIES:
                self._copies[generator] = None
                self._send("augmented", np.array(pictures))

    def _batch(self, _iterator: Any, _arguments: tuple[Any, ...], batch: Any) -> None:
        if isinstance(batch, tuple):
            pairs = self._batches.setdefault(batch[0].shape[1:], [])
            if len(pairs) < BATCH_PICTURES:
                pairs += list(zip(np.array(batch[0]), np.array(batch[1]), strict=True))
                if len(pairs) >= BATCH_PICTURES:
                    self._send(
                        "batch", [np.array(part) for part in zip(*pairs[:BATCH_PICTURES], strict=True)]
                    )
