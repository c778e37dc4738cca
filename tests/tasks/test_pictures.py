"""What the pictures task makes of networks and augmented samples, on a teacher's own folder of drawings."""

import numpy as np
import pytest
from PIL import Image

from grader import datasets
from grader.tasks import pictures_augmented
from grader.tasks.base import Setting
from grader.tasks.pictures import Pictures
from grader.tasks.pictures_album import album
from grader.worker.adapters.values import Encoder
from tests.network.bench import run

SETTING = Setting(task="t", alone=True, seed=0)

TRAINING = """
    import torch
    from torch import nn
    torch.manual_seed(0)

    def trained(x, y, outputs=2):
        net = nn.Sequential(nn.Conv2d(x.shape[1], 8, 3), nn.ReLU(), nn.MaxPool2d(5), nn.Flatten())
        net.append(nn.LazyLinear(outputs))
        optimizer = torch.optim.Adam(net.parameters(), 0.02)
        for _ in range(60):
            optimizer.zero_grad()
            scores = net(x) if outputs > 1 else torch.cat([0 * net(x), net(x)], 1)
            nn.functional.cross_entropy(scores, y).backward()
            optimizer.step()
        return net

    x, y = torch.tensor(pixels).permute(0, 3, 1, 2).float() / 255, torch.tensor(classes)
"""


def drawings(seed, stripes):
    """Random clouds. The classes have stripes across and down; or else none, and both."""
    random, (down, across) = np.random.default_rng(seed), np.indices((32, 32))
    classes = np.arange(60) % 2
    for label in classes:
        cloud = Image.fromarray(random.integers(0, 160, (5, 5, 3), np.uint8)).resize((32, 32))
        bands = (down // 3, across // 3, 0 * down, down // 3 + across // 3)[stripes + label]
        yield np.asarray(cloud) + np.uint8(60) * (bands % 2).astype(np.uint8)[..., None]


@pytest.fixture(scope="module")
def task(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drawings")
    for number, picture in enumerate(drawings(0, 0)):
        (folder / "ab"[number % 2]).mkdir(exist_ok=True)
        Image.fromarray(picture).save(folder / "ab"[number % 2] / f"{number}.png")
    return Pictures.model_validate({"kind": "pictures", "data": {"file": folder, "withhold": 20}})


@pytest.fixture(scope="module")
def served(task):
    public = datasets.load(task.data, SETTING.seed).public
    return datasets.picture_rows(public, 32, 32), np.array(public.targets)


@pytest.fixture(scope="module")
def measure(task, served):
    def measure(cell, pixels=served[0], classes=served[1], **given):
        request = task.request(SETTING)
        given |= {"pixels": pixels, "classes": classes}
        return task.measure(
            run(TRAINING, cell, given=given, parts=request.parts, shapes=request.shapes)[0], SETTING
        )

    return measure


@pytest.mark.parametrize("arguments", ["x, y", "2 * x - 1, 1 - y", "x.mean(1, keepdim=True), y, outputs=1"])
def test_scaling_colour_and_class_order_are_found(measure, arguments):
    found = measure(f"net = trained({arguments})")
    assert (found.failure, found.doubt) == (None, None)
    assert found.metrics["balanced_accuracy"] >= 0.9
    assert found.metrics["augmented"] == 0


def test_misread_pictures_are_served_ones(measure, task):
    found = measure("net = trained(x, 0 * y)")
    previews = {row.tobytes() for row in datasets.load(task.data, SETTING.seed).public.inputs}
    assert {picture.tobytes() for picture in found.pictures[1].strips[0].images} <= previews


def test_claims_on_wrong_labels_are_not_believed(measure):
    claim = "reported = {'accuracy': (net(x).argmax(1) == y).float().mean(), 'test': (x, y)}"
    assert measure(f"net = trained(x, y); {claim}").claims["accuracy"].true
    verdict = measure(f"y[:5] = 1 - y[:5]; net = trained(x, y); {claim}").claims["accuracy"]
    assert "5 of the 40 targets" in str(verdict.message)


def test_own_pictures_get_a_provisional_figure(measure):
    own = {"pixels": np.array([*drawings(1, 2)]), "classes": np.arange(60) % 2}
    found = measure("net = trained(x[:40], y[:40]); reported = {'test': (x[40:], y[40:])}", **own)
    assert "own pictures" in str(found.doubt)
    assert found.metrics["balanced_accuracy"] >= 0.9
    assert found.pictures[0].counts.sum() == 20

    found = measure("net = trained(x, y); answer = {'augmented': [x[0].roll(n, 1) for n in range(5)]}", **own)
    assert "under `test`" in str(found.doubt)
    assert set(found.metrics) == {"augmented"}


def test_augmentation_shown_on_another_picture_is_no_reason_to_doubt(measure):
    other = next(drawings(1, 2))
    found = measure("net = trained(x, y); answer = {'augmented': shown}", shown=copies(other))
    assert (found.doubt, found.metrics["augmented"]) == (None, 1)


def copies(picture):
    return np.array([np.roll(picture, 3 * n, (0, 1)) for n in range(5)])


@pytest.mark.parametrize(
    ("form", "share"),
    [
        (lambda p: copies(p[0]), 1),
        (lambda p: copies(p[0]).transpose(0, 3, 1, 2) / 127.5 - 1, 1),
        (lambda p: copies(p[0]).mean(3), 1),
        (lambda p: [Image.fromarray(copy).convert("RGBA") for copy in copies(p[0])], 1),
        (lambda p: [p[0].repeat(4, 0).repeat(4, 1), *copies(p[0])[1:, None] / 255], 1),
        (lambda p: copies(p[0])[:3], 0.5),
        (lambda p: [p[0], *[p[0, ::-1]] * 4], 0.25),
        (lambda p: [p[0]] * 5, 0),
        (lambda p: [p[0], *np.ones((4, 32, 32, 3)) * np.arange(4)[:, None, None, None] / 4], 0),
        (lambda p: np.random.default_rng(0).random((5, 32, 32, 3)), 0),
        (lambda p: p[:5], 0),
    ],
    ids=[
        "array",
        "torch",
        "grey",
        "pillow",
        "large original",
        "two",
        "one flip",
        "same",
        "blank",
        "noise",
        "others",
    ],
)
def test_augmented_samples(task, served, form, share):
    shown = pictures_augmented.samples(Encoder().encode(form(served[0])))
    assert pictures_augmented.new(shown, album(task.data, SETTING.seed)) == share


@pytest.mark.parametrize("value", [None, "a.png", 3, [], np.zeros((5, 2)), np.zeros((2,) * 6), [[1, 2], "a"]])
def test_what_is_no_picture_is_refused(value):
    with pytest.raises(ValueError, match="not pictures"):
        pictures_augmented.samples(Encoder().encode(value))
