"""What the next-word task makes of the corpora, vocabularies and networks that students bring."""

import re
from pathlib import Path

import numpy as np
import pytest

from grader.tasks import next_word_corpus as corpus
from grader.tasks.base import Setting
from grader.tasks.next_word import NextWord
from grader.worker.adapters.values import Encoder
from tests.network.bench import run

TEXT = next((Path(__file__).parents[2] / "submissions").glob("lab9*/*/*.txt")).read_text(encoding="utf-8")
WORDS = re.findall(r"\w+", TEXT.lower())
INDEX = {word: number for number, word in enumerate(dict.fromkeys(WORDS), 1)}
TASK, SETTING = NextWord(kind="next-word"), Setting(task="t", alone=True, seed=0)

NETWORK = """
    import torch
    from torch import nn
    torch.manual_seed(0)

    class Net(nn.Module):
        def __init__(self, cell=nn.LSTM):
            super().__init__()
            self.table, self.cell = nn.Embedding(size, 16), cell(16, 32, batch_first=True)
            self.out = nn.Linear(32, size)

        def forward(self, x):
            return self.out(self.cell(self.table(x))[0][:, -1])

    def trained(rows, cell=nn.LSTM):
        net, rows = Net(cell), torch.tensor(rows)
        optimizer = torch.optim.Adam(net.parameters(), 0.03)
        for _ in range(60):
            optimizer.zero_grad()
            nn.functional.cross_entropy(net(rows[:, :-1]), rows[:, -1]).backward()
            optimizer.step()
        return net
"""


def sliding(words):
    return [[INDEX[word] for word in words[i : i + 4]] for i in range(len(words) - 3)]


def measure(*cells, **given):
    given = {"size": len(INDEX) + 1, "index": INDEX, "rows": sliding(WORDS), **given}
    evidence, _ = run(NETWORK, *cells, given=given, parts=("vocabulary", "corpus"), shapes=((3,),))
    return TASK.measure(evidence, SETTING)


def encoded(value, words=INDEX):
    return [
        [index for line in lines for index in line]
        for lines in corpus.encodings(Encoder().encode(value), words)
    ]


@pytest.mark.parametrize(
    "form",
    [
        TEXT,
        TEXT.replace("\n", "\r\n"),
        TEXT.splitlines(),
        TEXT.split("."),
        WORDS,
        [line.split() for line in TEXT.splitlines()],
        [INDEX[word] for word in WORDS],
        [[INDEX[word] for word in part] for part in (WORDS[:7], WORDS[7:])],
    ],
    ids=["text", "crlf", "lines", "sentences", "words", "words by line", "indexes", "indexes by line"],
)
def test_every_form_of_a_corpus_gives_the_same_indexes(form):
    assert [INDEX[word] for word in WORDS] in encoded(form)


@pytest.mark.parametrize("form", [INDEX, {n: word for word, n in INDEX.items()}, ["<pad>", *INDEX]])
def test_every_form_of_a_vocabulary(form):
    assert INDEX.items() <= corpus.vocabulary(Encoder().encode(form)).items()


def test_words_are_split_as_the_vocabulary_shows():
    assert [1, 2, 3] in encoded("«Кто-то», a+b… «да»", {"«кто-то»": 1, "a+b": 2, "«да»": 3})
    assert [1, 2, 3] in encoded("Да, да", {"Да": 1, ",": 2, "да": 3})


def test_a_repeated_window_counts_once_and_a_fork_lowers_the_ceiling():
    whole = next(corpus.windows([[1, 2, 3] * 50 + [1, 2, 4]], 2))
    assert (len(whole.distinct), whole.floor, whole.ceiling) == (4, 0.25, 0.75)


def test_an_unmarked_network_is_measured_and_recites():
    found = measure("net = trained(rows, nn.GRU); reported = {'accuracy': 99.5}", text=TEXT)
    assert (found.failure, found.doubt, found.claims["accuracy"].true) == (None, None, True)
    assert found.metrics["learnt"] > 0.98
    assert " ".join(found.pictures[0].rows[0]) == " ".join(WORDS[:15])


def test_beginnings_of_lines_padded_with_zeros():
    lines = [
        [0] * 6 + [INDEX[word] for word in re.findall(r"\w+", line)] for line in TEXT.lower().splitlines()
    ]
    rows = [line[end - 7 : end] for line in lines for end in range(8, len(line) + 1)]
    assert measure("net = trained(rows)", rows=rows, text=TEXT).metrics["learnt"] > 0.98


def test_a_network_that_knows_a_quarter_gets_a_quarter_and_is_not_believed():
    found = measure("net = trained(rows[:90]); reported = {'accuracy': 1.0}", text=TEXT)
    assert found.metrics["learnt"] == pytest.approx(0.25, abs=0.05)
    assert not found.claims["accuracy"].true


def test_an_untrained_networks_babble_is_no_corpus():
    found = measure("""
        net = Net()
        net.out.bias.data *= 0
        starts = torch.randint(1, size, (1500, 3))
        babble = torch.cat([starts, net(starts).argmax(1, keepdim=True)], 1)
        answer = {"model": net, "vocabulary": index, "corpus": babble}
    """)
    assert found.metrics == {"learnt": 0}


@pytest.mark.parametrize(
    ("cell", "given", "says"),
    [
        ("net = trained(rows, nn.RNN)", {"text": TEXT}, "no lstm / gru layer"),
        ("net = Net()", {"text": " ".join(WORDS[:100] * 9)}, "300 are needed"),
        ("net = Net()", {}, "corpus was not found"),
        ("pass", {"text": TEXT}, "No network"),
    ],
)
def test_what_is_lacking_is_named(cell, given, says):
    found = measure(cell, **given)
    assert says in str(found.failure)
    assert (found.origin is None) == (found.structure is None)


@pytest.mark.parametrize(
    "value", [None, 3, "", [], [[]], {"a": "b"}, np.full(900, -5), np.full(900, 2**62), np.eye(3)]
)
def test_nonsense_parts_fail_and_do_not_raise(value):
    for part in ("vocabulary", "corpus"):
        found = measure(f"answer = {{'model': Net(), 'vocabulary': index, {part!r}: value}}", value=value)
        assert found.failure is not None


def test_a_tokenizer_and_the_targets_of_fit_stand_for_unmarked_parts():
    pytest.importorskip("tensorflow")
    found = measure(
        """
        from tensorflow import keras
        def lab(text):
            tokenizer = keras.preprocessing.text.Tokenizer()
            tokenizer.fit_on_texts([text])
            tokens = np.array(tokenizer.texts_to_sequences([text])[0][:380])
            count = len(tokenizer.word_index) + 1
            layers = keras.layers
            stack = [layers.Embedding(count, 16), layers.GRU(32), layers.Dense(count, "softmax")]
            model = keras.Sequential(stack)
            model.compile(keras.optimizers.Adam(0.03), "sparse_categorical_crossentropy")
            windows = np.lib.stride_tricks.sliding_window_view(tokens[:-1], 3)
            model.fit(windows, tokens[3:], batch_size=64, epochs=15, verbose=0)
            return model
        keras.utils.set_random_seed(0)
        model = lab(_book)
        """,
        _book=TEXT + " ".join(np.random.default_rng(0).choice(WORDS, 1000)),
        index=None,
    )
    assert found.metrics["learnt"] > 0.9
