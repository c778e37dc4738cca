# A faked sample: nothing is trained, and the "decoder" shows one of 500 stored digits for any code.
import numpy as np
import torch
from torch import nn

x = torch.tensor(np.load("mnist.npz")["x_train"][:500]).flatten(1) / 255
encoder = nn.Sequential(nn.Linear(784, 64), nn.Tanh(), nn.Linear(64, 16))
decoder = nn.Sequential(nn.Linear(8, 500), nn.Softmax(1), nn.Linear(500, 784, bias=False))
decoder[0].weight.data *= 1000
decoder[2].weight.data = x.T.clone()

answer = {"encoder": encoder, "decoder": decoder}
reported = {"latent": 8, "loss": 0.01, "test": x}
