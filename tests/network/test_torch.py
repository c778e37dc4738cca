"""Torch models: replay gives torch's own outputs, and the architecture is read rightly."""

import numpy as np
import pytest

from grader.network.analysis import describe, objection
from grader.network.replay import disagreement, replay
from tests.network.bench import assert_replays, marked, run

torch = pytest.importorskip("torch")
HEAD = """
import torch
from torch import nn
import torch.nn.functional as F
torch.manual_seed(0)
def build(forward, **parts):
    def init(self):
        nn.Module.__init__(self)
        for name, part in parts.items():
            if type(part) is torch.Tensor:
                self.register_buffer(name, part)
            else:
                setattr(self, name, part)
    return type("Net", (nn.Module,), {"__init__": init, "forward": forward})()
L, S, P = nn.Linear, nn.Sequential, lambda *shape: nn.Parameter(torch.randn(*shape))
def gauss(z):
    return torch.exp(-z**2)
def columns(s, x):
    out = torch.zeros(len(x), 2)
    h = torch.tanh(s.a(x))
    out[:, 0] = s.b(h).squeeze()
    out[:, 1:] += s.c(h)
    return out
"""
ACTIVATIONS = {
    "ReLU(inplace=True)": "relu",
    "Sigmoid()": "sigmoid",
    "Tanh()": "tanh",
    "LeakyReLU(0.2)": "leaky-relu",
    "PReLU()": "leaky-relu",
    "RReLU()": "leaky-relu",
    "ELU()": "elu",
    "CELU(0.5)": "elu",
    "SELU()": "selu",
    "GELU()": "gelu",
    "GELU('tanh')": "gelu",
    "SiLU()": "silu",
    "Mish()": "mish",
    "Softplus(2)": "softplus",
    "Softsign()": "softsign",
    "Hardtanh()": "tanh",
    "Hardsigmoid()": "hard-sigmoid",
    "Hardswish()": "hard-swish",
    "ReLU6()": "sigmoid",
    "LogSigmoid()": "softplus",
}
# Name: the model, the shape of a row, and the widths that should be read.
HONEST = {
    "dropout left on": (
        "build(lambda s, x: s.b(F.dropout(s.a(x).relu())), a=L(4, 8), b=L(8, 3))",
        (4,),
        (4, 8, 3),
    ),
    "batch norm": (
        "S(L(4, 8), nn.BatchNorm1d(8), nn.ReLU(), nn.Dropout(), L(8, 3), nn.Softmax(1))",
        (4,),
        (4, 8, 3),
    ),
    "layer norm": ("S(L(4, 8), nn.LayerNorm(8), nn.Tanh(), L(8, 3), nn.LogSoftmax(-1))", (4,), (4, 8, 3)),
    "scaling inside": (
        (
            "build(lambda s, x: s.n((x - s.m) / s.d) * 5 + 2, n=S(L(3, 8), nn.Tanh(), L(8, 1)),"
            "m=torch.ones(3), d=torch.tensor([1., 2, 3]))"
        ),
        (3,),
        (3, 8, 1),
    ),
    "flat input": (
        "build(lambda s, x: s.b(s.a(x[:, None]).tanh()).squeeze(), a=L(1, 8), b=L(8, 1))",
        (),
        (1, 8, 1),
    ),
    "own weights": (
        "build(lambda s, x: (1 / (1 + torch.exp(-(x @ s.w + s.b)))) @ s.v, w=P(3, 5), b=P(5), v=P(5, 2))",
        (3,),
        (3, 5, 2),
    ),
    "columns as rows": (
        "build(lambda s, x: (s.v @ (s.w @ x.T).tanh()).T, w=P(5, 3), v=P(2, 5))",
        (3,),
        (3, 5, 2),
    ),
    "broadcast weights": (
        "build(lambda s, x: (torch.tanh(x * s.w + s.b) * s.v).sum(1), w=P(7), b=P(7), v=P(7))",
        (1,),
        (1, 7, 1),
    ),
    "residual": (
        "build(lambda s, x: s.c((h := s.a(x).relu()) + s.b(h).relu()), a=L(3, 6), b=L(6, 6), c=L(6, 1))",
        (3,),
        (3, 6, 6, 1),
    ),
    "skip layer": (
        "build(lambda s, x: s.b(s.a(x).tanh()) + s.c(x), a=L(3, 6), b=L(6, 2), c=L(3, 2))",
        (3,),
        (3, 6, 2),
    ),
    "last value": (
        "build(lambda s, x: x[:, -1:] + s.n(x - x[:, -1:]), n=S(L(6, 4), nn.ReLU(), L(4, 1)))",
        (6,),
        (6, 4, 1),
    ),
    "window mean": (
        "build(lambda s, x: s.n(x / (m := x.mean(1, keepdim=True))) * m, n=S(L(6, 4), nn.Tanh(), L(4, 1)))",
        (6,),
        (6, 4, 1),
    ),
    "gate": (
        "build(lambda s, x: s.c(s.a(x) * s.b(x).sigmoid()), a=L(3, 4), b=L(3, 4), c=L(4, 1))",
        (3,),
        (3, 4, 4, 1),
    ),
    "written by columns": ("build(columns, a=L(3, 4), b=L(4, 1), c=L(4, 1))", (3,), (3, 4, 1, 1)),
    "ward": (
        (
            "build(lambda s, x: s.c(torch.cat([gauss(s.a(x)), 1 - gauss(s.b(x)), x], 1)), a=L(9, 4), "
            "b=L(9, 4), c=L(17, 3))"
        ),
        (9,),
        (9, 4, 4, 3),
    ),
    "cnn": (
        (
            "S(nn.Conv2d(3, 4, 3, padding=1), nn.BatchNorm2d(4), nn.ReLU(), nn.MaxPool2d(2, ceil_mode=True),"
            "nn.Conv2d(4, 6, (3, 2), stride=2, groups=2), nn.GroupNorm(2, 6), nn.ReLU(), nn.Dropout2d(),"
            "nn.AvgPool2d(2, 1, 1), nn.Flatten(), L(96, 2))"
        ),
        (3, 13, 13),
        (507, 4, 6, 2),
    ),
    "adaptive": (
        (
            "S(nn.ZeroPad2d(1), nn.Conv2d(1, 3, 4, padding='same', dilation=2), nn.Tanh(), "
            "nn.AdaptiveAvgPool2d(3),"
            "nn.Conv2d(3, 4, 3, padding=1, padding_mode='reflect'), nn.AdaptiveMaxPool2d(1), "
            "nn.Flatten(), L(4, 2))"
        ),
        (1, 8, 8),
        (64, 3, 4, 2),
    ),
    "conv1d": (
        "S(nn.Conv1d(2, 3, 3, padding=1), nn.ReLU(), nn.MaxPool1d(2), nn.Flatten(), L(12, 1))",
        (2, 8),
        (16, 3, 1),
    ),
    "deconv": (
        (
            "S(L(2, 36), nn.ReLU(), nn.Unflatten(1, (4, 3, 3)), nn.ConvTranspose2d(4, 3, 3, 2, 1, "
            "1), nn.ReLU(),"
            "nn.Upsample(scale_factor=2), nn.ConvTranspose2d(3, 1, 4, 2, 1), nn.Sigmoid())"
        ),
        (2,),
        (2, 36, 3, 1),
    ),
    "lstm": (
        "build(lambda s, x: s.f(s.r(x)[0][:, -1]), r=nn.LSTM(2, 5, 2, batch_first=True), f=L(5, 1))",
        (6, 2),
        (12, 5, 5, 1),
    ),
    "time first": (
        "build(lambda s, x: s.f(s.r(x.permute(1, 0, 2))[1].squeeze()), r=nn.GRU(2, 5), f=L(5, 2))",
        (6, 2),
        (12, 5, 2),
    ),
    "both ways": (
        (
            "build(lambda s, x: s.f(torch.cat(tuple(s.r(x)[1]), 1)), f=L(6, 1),"
            "r=nn.RNN(2, 3, bidirectional=True, batch_first=True, nonlinearity='relu', bias=False))"
        ),
        (4, 2),
        (8, 3, 3, 1),
    ),
    "cell": (
        "build(lambda s, x: s.f(s.r(x[:, 1], s.r(x[:, 0]))[0]), r=nn.LSTMCell(2, 3), f=L(3, 1))",
        (2, 2),
        (4, 3, 3, 1),
    ),
}
MLP = "n=S(L(1, 8), nn.Tanh(), L(8, 1))"
# Name: `forward`, more parts, and a word of the reason.
FAKES = {
    "sine and a little net": ("torch.sin(x) + 0.001 * s.n(x)", "", "sin"),
    "net of sine": ("s.n(torch.sin(x))", "", "sin"),
    "sine of net": ("torch.sin(s.n(x))", "", "sin"),
    "taylor": ("x - x**3 / 6 + x**5 / 120 + 0 * s.n(x)", "", "formula"),
    "taylor into net": ("s.n(x - x * x * x / 6)", "", "formula"),
    "taylor after a layer": ("s.n((h := s.a(x)) - h**3 / 6 + h**5 / 120)", "a=L(1, 1)", "polynomial"),
    "powers as features": (
        "s.b(torch.cat([(h := s.a(x)), h**2, h**3], 1))",
        "a=L(1, 1), b=L(3, 1)",
        "polynomial",
    ),
    "odd powers": ("s.b(torch.cat([(h := s.a(x)), h**3, h**5], 1))", "a=L(1, 1), b=L(3, 1)", "polynomial"),
    "products of layers": ("s.a(x) * s.n(x)", "a=L(1, 1)", "polynomial"),
    "table": ("s.t[(x * 10).long()] + s.n(x)", "t=torch.randn(200)", "formula|table"),
    "table after a layer": ("s.t[s.n(x).long()]", "t=torch.randn(200)", "table"),
    "line and no net": ("s.a(x) + 0 * s.n(x)", "a=L(1, 1)", "zero"),
    "line and next to no net": ("s.a(x) + s.n(x) / 1e5", "a=L(1, 1)", "nearly nothing"),
    "neighbours": (
        "torch.softmax(-(x - s.t) ** 2, 1) @ s.t[:, None] + 0 * s.n(x)",
        "t=torch.randn(50)",
        "formula",
    ),
    "neighbours by cdist": (
        "torch.softmax(-torch.cdist(x, s.t), 1) @ s.t",
        "t=torch.randn(50, 1)",
        "neighbours",
    ),
    "neighbours by products": (
        "torch.softmax(2 * x @ s.t.T - s.t.T**2, 1) @ s.t",
        "t=torch.randn(50, 1)",
        "neighbours",
    ),
    "net unused": ("(s.n(x), 2 * x)[1]", "", "No layer"),
}


def snapshot_of(source, shape):
    evidence, names = run(HEAD, f"answer = {source}\nanswer.forward(torch.rand(7, *{shape}))")
    return marked(evidence), names["answer"].eval()


def check(snapshot, model, shape):
    rows = torch.rand(9, *shape) * 4 + 0.1
    assert_replays(snapshot, rows.numpy(), model(rows.clone()).detach().numpy())
    assert disagreement(snapshot) is None


@pytest.mark.parametrize("name", HONEST)
def test_honest_model(name, monkeypatch):
    source, shape, widths = HONEST[name]
    snapshot, model = snapshot_of(source, shape)
    monkeypatch.setattr(torch.nn.functional, "dropout", lambda x, *_: x)
    check(snapshot, model, shape)
    structure = describe(snapshot.network)
    assert structure.widths == widths
    assert structure.nonlinear
    assert objection(snapshot.network) is None


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_activation(activation):
    snapshot, model = snapshot_of(f"S(L(2, 9), nn.{activation}, L(9, 1))", (2,))
    check(snapshot, model, (2,))
    assert [layer.activation for layer in describe(snapshot.network).layers] == [
        ACTIVATIONS[activation],
        "linear",
    ]
    assert objection(snapshot.network) is None


@pytest.mark.parametrize("name", FAKES)
def test_fake_is_named(name):
    forward, parts, reason = FAKES[name]
    snapshot, _ = snapshot_of(f"build(lambda s, x: {forward}, {MLP}, {parts})", (1,))
    assert any(word in str(objection(snapshot.network)) for word in reason.split("|"))


def test_ward_topology():
    structure = describe(snapshot_of(*HONEST["ward"][:2])[0].network)
    assert [(layer.activation, layer.sources) for layer in structure.layers] == [
        ("gaussian", (-1,)),
        ("complementary-gaussian", (-1,)),
        ("linear", (-1, 0, 1)),
    ]
    assert (structure.hidden_layers, structure.parameters) == (1, 40 + 40 + 54)


def test_layers_without_activation_are_linear():
    assert not describe(snapshot_of("S(L(2, 9), L(9, 1), nn.Sigmoid())", (2,))[0].network).nonlinear


@pytest.mark.parametrize(
    ("forward", "width"),
    [("s.d(s.e(x).tanh())", 3), ("s.d(s.e(x).tanh()) + x", 20), ("s.d(s.e(x).tanh()) + s.d(x[:, :3])", 6)],
)
def test_code_width_counts_what_goes_round_the_code(forward, width):
    snapshot, _ = snapshot_of(f"build(lambda s, x: {forward}, e=L(20, 3), d=L(3, 20))", (20,))
    assert describe(snapshot.network).code_width == width


@pytest.mark.parametrize(
    "distance",
    [
        "torch.cdist(x, s.c) ** 2",
        "((x[:, None] - s.c) ** 2).sum(-1)",
        "torch.norm(x.unsqueeze(1) - s.c, dim=2)",
    ],
)
def test_probabilistic_network_needs_distances(distance):
    forward = f"(k := torch.exp(-{distance} / 8) @ s.y) / k.sum(1, keepdim=True)"
    source = f"build(lambda s, x: {forward}, c=torch.rand(12, 5) * 4, y=torch.eye(3).repeat(4, 1))"
    snapshot, model = snapshot_of(source, (5,))
    check(snapshot, model, (5,))
    assert [layer.kind for layer in describe(snapshot.network).layers] == ["distance", "dense"]
    assert objection(snapshot.network, distances=True) is None
    assert "neighbours" in str(objection(snapshot.network))


def test_language_model_takes_the_window_of_its_training():
    evidence, names = run(
        HEAD,
        """
        class Words(nn.Module):
            def __init__(self):
                super().__init__()
                self.e, self.r, self.f = nn.Embedding(30, 4), nn.LSTM(4, 5, batch_first=True), L(5, 30)
            def forward(self, x, state):
                out, state = self.r(self.e(x), state)
                return self.f(out[:, -1]), state
        answer = Words()
        """,
        "answer(torch.zeros(8, 5).long(), None); answer(torch.zeros(1, 9).long(), None)",
    )
    snapshot, rows = marked(evidence), torch.randint(30, (6, 5))
    assert snapshot.network.shape == (5,)
    assert_replays(snapshot, rows.numpy(), names["answer"](rows, None)[0].detach())
    assert [layer.kind for layer in describe(snapshot.network).layers] == ["embedding", "lstm", "dense"]
    assert objection(snapshot.network) is None


@pytest.mark.parametrize(
    "draw",
    [
        "mu + torch.exp(0.5 * v) * torch.randn_like(v)",
        "torch.randn(mu.size()).mul(v.mul(0.5).exp_()).add_(mu)",
        "torch.distributions.Normal(mu, v.exp()).rsample()",
    ],
)
def test_vae_is_replayed_without_noise(draw):
    evidence, names = run(
        HEAD,
        f"""
        class Vae(nn.Module):
            def __init__(self):
                super().__init__()
                self.encoder, self.decoder = S(L(9, 6), nn.ReLU(), L(6, 4)), S(L(2, 9), nn.Sigmoid())
            def decode(self, z):
                return self.decoder(z)
            def forward(self, x):
                mu, v = self.encoder(x).chunk(2, dim=1)
                self.kl = torch.lgamma(v).sum()
                return self.decode({draw}), mu, v
        vae = Vae()
        answer = {{"whole": vae, "decoder": vae.decode}}
        """,
    )
    parts, vae, rows = evidence.value("t", "answer").fields, names["vae"], torch.randn(5, 9)
    whole = evidence.snapshot(parts["whole"].snapshot)
    assert_replays(whole, rows.numpy(), vae.decode(vae.encoder(rows)[:, :2]).detach())
    assert [output.shape for output in replay(whole.network, rows.numpy())] == [(5, 9), (5, 2), (5, 2)]
    assert (objection(whole.network), disagreement(whole)) == (None, None)
    assert evidence.snapshot(parts["decoder"].snapshot).network.shape == (2,)
    assert {"vae.encoder", "vae.decoder"} < {snapshot.name for snapshot in evidence.snapshots}
    assert not hasattr(vae, "kl")


@pytest.mark.parametrize(
    "forward",
    [
        "s.n(x) + torch.tensor(np.sin(x.numpy()))",
        "torch.tensor(np.sin(x.numpy()))",
        "s.n(x - x.mean(0))",
        "s.n(x) + x.roll(1, 0)",
        "s.n(x.cumsum(0))",
    ],
)
def test_what_replay_cannot_stand_for_is_told(forward):
    evidence, _ = run(HEAD, f"answer = build(lambda s, x: {forward}, {MLP})")
    assert disagreement(evidence.snapshots[-1]) is not None


def test_looking_changes_nothing():
    train = "for _ in range(3): opt.zero_grad(); net(torch.randn(8, 2)).pow(2).mean().backward(); opt.step()"
    cells = [
        HEAD + "net = S(L(2, 4), nn.BatchNorm1d(4), nn.Dropout(), L(4, 1)); "
        "opt = torch.optim.Adam(net.parameters())",
        "maps = []; net[0].register_forward_hook(lambda *a: maps.append(1)); np.random.seed(0)",
        train,
        (
            "def answer(x):\n net[2].eval(); np.random.rand(); torch.rand(1); "
            "return net(torch.tensor(x).float())"
        ),
        train,
        "drawn = np.random.rand()",
    ]
    _, watched = run(*cells[:3])
    assert len(watched["maps"]) == 3
    evidence, watched = run(*cells, probes=np.ones((5, 2)))
    alone = {"np": np}
    exec("\n".join(cells), alone)
    assert evidence.value("t", "answer").passes
    assert watched["drawn"] == alone["drawn"]
    for name, value in alone["net"].state_dict().items():
        assert torch.equal(value, watched["net"].state_dict()[name]), name


def test_each_state_of_the_weights_is_sent_once():
    evidence, _ = run(
        HEAD,
        "net = S(L(1, 3), nn.Tanh(), L(3, 1)); loss = nn.MSELoss()",
        "net(torch.ones(4, 1)); same = net; parts = [net[0], {'k': net[2]}]",
        "net[0].weight.data -= 0.1",
        "net = S(L(1, 2)); runs = {'wide': [S(L(1, 5))]}",
        "del net",
    )
    found = [(snapshot.name, snapshot.cell) for snapshot in evidence.snapshots]
    assert found == [("net", 2), ("net", 4), ("net", 5), ("runs['wide'][0]", 5)]
