# %% [markdown]
# # Regression of a sine
#
# A network with one hidden layer learns the sine from a hundred noisy points. The notebook follows the
# course's handout step by step: the sample, the noise, the validation set, the network, the optimiser and
# the training.

# %%
import matplotlib.pyplot as plt
import torch

SEED = 0
torch.manual_seed(SEED)

# %%
x_train = torch.rand(100)
x_train = x_train * 20.0 - 10.0
y_train = torch.sin(x_train)

# %%
plt.plot(x_train.numpy(), y_train.numpy(), "o")
plt.title("$y = sin(x)$")
plt.show()

# %%
noise = torch.randn(y_train.shape) / 5.0

# %%
plt.plot(x_train.numpy(), noise.numpy(), "o")
plt.axis([-10, 10, -1, 1])
plt.title("Gaussian noise")
plt.show()

# %%
y_train = y_train + noise

# %%
plt.plot(x_train.numpy(), y_train.numpy(), "o")
plt.title("noisy sin(x)")
plt.xlabel("x_train")
plt.ylabel("y_train")
plt.show()

# %%
x_train.unsqueeze_(1)
y_train.unsqueeze_(1)
print(x_train.shape, y_train.shape)

# %%
x_validation = torch.linspace(-10, 10, 100)
y_validation = torch.sin(x_validation.data)

# %%
plt.plot(x_validation.numpy(), y_validation.numpy(), "o")
plt.title("sin(x)")
plt.xlabel("x_validation")
plt.ylabel("y_validation")
plt.show()

# %%
x_validation.unsqueeze_(1)
y_validation.unsqueeze_(1)
print(x_validation.shape, y_validation.shape)


# %%
class SineNet(torch.nn.Module):
    def __init__(self, n_hidden_neurons):
        super().__init__()
        self.fc1 = torch.nn.Linear(1, n_hidden_neurons)
        self.act1 = torch.nn.Sigmoid()
        self.fc2 = torch.nn.Linear(n_hidden_neurons, 1)

    def forward(self, x):
        x = self.fc1(x)
        x = self.act1(x)
        return self.fc2(x)


# %%
sine_net = SineNet(50)


# %%
def predict(net, x, y):
    y_pred = net.forward(x)
    plt.plot(x.numpy(), y.numpy(), "o", label="Ground truth")
    plt.plot(x.numpy(), y_pred.data.numpy(), "o", c="r", label="Prediction")
    plt.legend(loc="upper left")
    plt.xlabel("$x$")
    plt.ylabel("$y$")
    plt.show()


# %%
predict(sine_net, x_validation, y_validation)

# %%
optimizer = torch.optim.Adam(sine_net.parameters(), lr=0.01)


# %%
def loss(pred, target):
    squares = (pred - target) ** 2
    return squares.mean()


# %%
for _epoch_index in range(2000):
    optimizer.zero_grad()
    y_pred = sine_net.forward(x_train)
    loss_val = loss(y_pred, y_train)
    loss_val.backward()
    optimizer.step()

# %%
predict(sine_net, x_validation, y_validation)

# %% [markdown]
# The trained network follows the clean sine closely, though it only ever saw noisy points.
