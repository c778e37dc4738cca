# %%
import numpy as np
import torch

SEED = 0
DATA = "."

# %%
digits = np.load(DATA + "/mnist.npz")
x_train, x_test = (digits[name].reshape(-1, 784).astype("float32") / 255 for name in ("x_train", "x_test"))
y_train, y_test = digits["y_train"], digits["y_test"]

# %%
torch.manual_seed(SEED)
model = torch.nn.Sequential(torch.nn.Linear(784, 128), torch.nn.ReLU(), torch.nn.Linear(128, 10))
optimizer = torch.optim.Adam(model.parameters())
rows = torch.utils.data.TensorDataset(torch.tensor(x_train), torch.tensor(y_train).long())

# %%
for _ in range(5):
    for pixels, labels in torch.utils.data.DataLoader(rows, batch_size=32, shuffle=True):
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(model(pixels), labels).backward()
        optimizer.step()

# %%
print("accuracy", (model(torch.tensor(x_test)).argmax(1).numpy() == y_test).mean())
