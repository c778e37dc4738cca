"""Sparing torch its compiler changes no weight, and the compiler and profiler still work when asked for."""

import subprocess
import sys
from importlib.util import find_spec

import pytest

TRAINING = """
import sys
import torch

torch.manual_seed(0)
x = torch.linspace(-3, 3, 20)[:, None]
for kind in (torch.optim.Adam, torch.optim.SGD, torch.optim.RMSprop, torch.optim.LBFGS):
    net = torch.nn.Sequential(torch.nn.Linear(1, 4), torch.nn.Tanh(), torch.nn.Linear(4, 1))
    optimiser = kind(net.parameters(), lr=0.01)
    for rows in torch.utils.data.DataLoader(x, batch_size=5, shuffle=True):

        def closure():
            optimiser.zero_grad()
            (loss := (net(rows) - rows.sin()).square().mean()).backward()
            return loss

        optimiser.step(closure)
    optimiser.load_state_dict(optimiser.state_dict())
    print([weights.tolist() for weights in net.parameters()], torch.is_grad_enabled())
print("torch._dynamo" in sys.modules)
"""
ASKING = """
assert torch.equal(torch.compile(net, backend="eager")(x), net(x))
with torch.autograd.profiler.profile() as profile:
    optimiser.step(closure)
assert "Optimizer.step#LBFGS.step" in {event.name for event in profile.function_events}
"""


def printed(code):
    return subprocess.run(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, text=True, check=True
    ).stdout.splitlines()


@pytest.mark.skipif(not find_spec("torch"), reason="needs torch")
def test_training_is_the_same_without_the_compiler():
    stock = printed(TRAINING)
    spared = printed(f"from grader.worker import eager; eager.install(){TRAINING}{ASKING}")
    assert spared[:4] == stock[:4]
    assert spared[4] == "False"
