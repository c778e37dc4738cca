"""What the VAE task makes of students' conventions, on the small digits."""

import numpy as np
import pytest

from grader import datasets
from grader.tasks.base import Setting
from grader.tasks.vae import Vae
from grader.tasks.vae_coder import prior_gap
from grader.tasks.vae_judge import Judge, generation
from tests.network.bench import run

TASK = Vae.model_validate({"kind": "vae", "data": {"source": "digits", "withhold": 300}})
SETTING = Setting(task="t", alone=True, seed=0)

PARTS = """
    import torch
    from torch import nn
    torch.manual_seed(0)
    x = torch.tensor(pixels, dtype=torch.float32)

    def trained(beta=0.1, width=4, norm=nn.Identity(), noise=1, low=0):
        down = nn.Sequential(nn.Linear(64, 48), nn.ReLU(), nn.Linear(48, (1 + noise) * width), norm)
        up = nn.Sequential(nn.Linear(width, 48), nn.ReLU(), nn.Linear(48, 64))
        optimizer = torch.optim.Adam([*down.parameters(), *up.parameters()], 0.01)
        for _ in range(400):
            rows = x[torch.randint(len(x), (100,))]
            code = down(rows * (1 - low) + low)
            mean, log_var = code[:, :width], code[:, -width:] * noise
            drawn = up(mean + noise * torch.exp(log_var / 2) * torch.randn_like(mean)).sigmoid()
            loss = ((drawn - rows) ** 2).sum() + beta * (mean**2 + log_var.exp() - log_var).sum() / 2
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
        return down, up

    class Whole(nn.Module):
        def __init__(self, down, up, always=True):
            super().__init__()
            self.down, self.up, self.always = down, up, always

        def forward(self, rows):
            mean, log_var = self.down(rows).chunk(2, 1)
            if self.always:
                return self.up(mean + torch.exp(log_var / 2) * torch.randn_like(mean)).sigmoid()
            return self.up(mean), mean, log_var
"""


@pytest.fixture(scope="module")
def data():
    return datasets.load(TASK.data, SETTING.seed)


@pytest.fixture(scope="module")
def measure(data):
    def measure(cell):
        evidence, _ = run(PARTS, cell, given={"pixels": data.public.inputs / 16}, shapes=((64,),))
        return TASK.measure(evidence, SETTING)

    return measure


@pytest.fixture(scope="module")
def usual(measure):
    return measure("encoder, decoder = trained()")


def test_a_vae_rebuilds_keeps_to_the_prior_and_draws(usual):
    assert (usual.failure, usual.doubt, usual.faults) == (None, None, ())
    assert usual.metrics["reconstruction"] < 0.5
    assert usual.metrics["prior_gap"] < 0.2
    assert usual.metrics["generation"] > 0.4
    drawn = usual.pictures[1].strips[0]
    assert drawn.images.shape == (len(drawn.captions), 8, 8)


@pytest.mark.parametrize(
    "cell",
    [
        "vae = Whole(*trained())",
        "answer = Whole(*trained(), always=False)",
        "vae = Whole(*trained()); answer = {'encoder': vae.down[:2], 'decoder': vae.up}",
        """
        halves = [[(a.weight, a.bias, "relu"), (b.weight, b.bias, "linear")] for a, _, b, *_ in trained()]
        answer = {"encoder": {"layers": halves[0]}, "decoder": {"layers": halves[1]}}
        """,
        "encoder, decoder = trained(); plain = trained(beta=0, width=12, noise=0)",
    ],
    ids=[
        "one module",
        "samples only in training",
        "a trunk is marked",
        "arrays",
        "beside a plain autoencoder",
    ],
)
def test_the_same_weights_measure_the_same_however_they_are_held(measure, usual, cell):
    found = measure(cell)
    assert (found.doubt, found.faults) == (None, ())
    assert found.metrics == pytest.approx(usual.metrics, abs=0.005)


def test_pixels_from_minus_one(measure):
    assert measure("halves = trained(low=-1)").metrics["reconstruction"] < 0.5


def test_a_plain_autoencoder_has_no_distance_from_the_prior(measure):
    found = measure("halves = trained(beta=0, noise=0)")
    assert (found.doubt, "prior_gap" in found.metrics) == (None, False)
    assert "plain autoencoder" in str(found.faults[0])


def test_a_plain_autoencoder_with_normalised_codes_is_for_a_person(measure):
    found = measure("halves = trained(beta=0, noise=0, norm=nn.BatchNorm1d(4))")
    assert "no sampling" in str(found.doubt)


def test_without_the_divergence_the_codes_stray(measure, usual):
    assert measure("halves = trained(beta=0)").metrics["prior_gap"] > 10 * usual.metrics["prior_gap"]


@pytest.mark.parametrize(
    ("test", "factor", "true"), [("x", 1, True), ("(x, x)", 1, True), ("x", 0.5, False), ("x[:2]", 1, False)]
)
def test_the_claimed_loss_is_recomputed(measure, test, factor, true):
    found = measure(f"""
        down, up = trained()
        loss = ((up(down(x)[:, :4]).sigmoid() - x) ** 2).mean()
        reported = {{"latent": 4, "loss": {factor} * loss, "test": {test}}}
    """)
    assert (found.claims["latent"].true, found.claims["loss"].true) == (True, true)


def test_nan_and_no_model_are_named(measure):
    assert "NaN" in str(measure("down, up = trained(); up[0].weight.data *= np.nan").failure)
    assert "No encoder and decoder" in str(measure("net = nn.Linear(64, 10)").failure)


def test_unused_directions_cost_nothing_and_wide_or_shifted_codes_do():
    codes = np.random.default_rng(0).normal(size=(2000, 4))
    assert prior_gap(np.c_[codes, np.zeros((2000, 60))]) < 0.01
    assert [prior_gap(c) for c in (3 * codes, codes + 2)] == pytest.approx([4, 4], rel=0.1)


def test_the_judge_wants_real_looking_pictures_of_every_class(data):
    judge = Judge.of(data.public.inputs, data.public.targets, 16)
    real, random = data.hidden.inputs / 16, np.random.default_rng(0)
    sets = (real, real[data.hidden.targets == 0], random.random((300, 64)), np.tile(judge.mean, (300, 1)))
    real, one_class, noise, blur = (generation(judge.read(rows), 10)["generation"] for rows in sets)
    assert real > 0.75
    assert (one_class, noise, blur) == (0.1, 0, 0)
