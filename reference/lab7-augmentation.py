# %% [markdown]
# # Cats and dogs, from few pictures

# %% tags=["given"]
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image

VARIANT = 0

CLASSES = ["cat", "dog"]
files = [file for name in CLASSES for file in sorted(Path("pets", name).iterdir())]
labels = np.array([CLASSES.index(file.parent.name) for file in files])

# %% [markdown]
# ## The pictures
#
# They are shrunk to 48×48, which keeps colour and outline and makes training quick. A fifth is held out, and
# is never augmented.

# %%
import torch
from torch import nn

pixels = np.array([Image.open(file).convert("RGB").resize((48, 48)) for file in files])
pictures = torch.tensor(pixels / 255, dtype=torch.float32).permute(0, 3, 1, 2)
targets = torch.tensor(labels)
test, train = torch.randperm(len(files)).tensor_split([len(files) // 5])

# %% [markdown]
# ## Augmentation
#
# Each setting is the largest change allowed; every picture gets a random one up to it. The geometric changes
# make one affine map. Below, each row shows one setting alone, exaggerated.


# %%
def augment(batch, rotation=0.0, shift=0.0, zoom=0.0, shear=0.0, brightness=0.0, tint=0.0, flip=False):
    def up_to(limit):
        return (2 * torch.rand(len(batch)) - 1) * limit

    angle, scale = up_to(np.radians(rotation)), 1 + up_to(zoom)
    mirror = up_to(1).sign() if flip else 1
    cos, sin = scale * angle.cos(), scale * angle.sin()
    maps = torch.stack(
        [mirror * cos, up_to(shear) - sin, up_to(2 * shift), mirror * sin, cos, up_to(2 * shift)], 1
    )
    grid = nn.functional.affine_grid(maps.view(-1, 2, 3), batch.shape, align_corners=False)
    moved = nn.functional.grid_sample(batch, grid, padding_mode="reflection", align_corners=False)
    colour = torch.stack([up_to(tint) for _ in range(3)], 1).view(-1, 3, 1, 1)
    return (moved * (1 + up_to(brightness)).view(-1, 1, 1, 1) + colour).clamp(0, 1)


def strip(batch):
    return torch.cat(list(batch), dim=2).permute(1, 2, 0)


copies = pictures[:1].repeat(8, 1, 1, 1)
shown = {
    "rotation": 45,
    "shift": 0.3,
    "zoom": 0.4,
    "shear": 0.5,
    "brightness": 0.6,
    "tint": 0.2,
    "flip": True,
}
plt.imshow(torch.cat([strip(augment(copies, **{name: value})) for name, value in shown.items()]))
plt.yticks(24 + 48 * np.arange(len(shown)), shown)
plt.xticks([])
plt.show()

SETTINGS = {"rotation": 15, "shift": 0.1, "zoom": 0.15, "brightness": 0.15, "flip": True}

# %% [markdown]
# The useful changes are those that could have happened when the photograph was taken. A flip doubles the set
# and spoils nothing; shifts and zoom teach that the animal may be anywhere. Strong rotation and shear give
# poses that no photograph has, and a tint or a large change of brightness hides the coat's colour, which is a
# good clue here.
#
# ## The network
#
# Three rounds of convolution and pooling, and then each map's strongest response, wherever it is. A large
# dense layer would memorise so few pictures.

# %%
layers = []
for inputs, outputs in ((3, 8), (8, 16), (16, 32)):
    layers += [nn.Conv2d(inputs, outputs, 3, padding=1), nn.MaxPool2d(2), nn.BatchNorm2d(outputs), nn.ReLU()]
model = nn.Sequential(*layers, nn.MaxPool2d(6), nn.Flatten(), nn.Linear(32, 2))

EPOCHS = 20
optimizer = torch.optim.Adam(model.parameters(), lr=0.005)
schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, EPOCHS)
for _ in range(EPOCHS):
    for batch in train[torch.randperm(len(train))].split(20):
        optimizer.zero_grad()
        nn.functional.cross_entropy(model(augment(pictures[batch], **SETTINGS)), targets[batch]).backward()
        optimizer.step()
    schedule.step()

# %%
model.eval()
with torch.no_grad():
    answers = model(pictures[test]).argmax(1)
    maps = model[:4](pictures[:1])[0]
matrix = torch.bincount(2 * targets[test] + answers, minlength=4).view(2, 2)
accuracy = matrix.trace().item() / len(test)
print(matrix, f"accuracy {accuracy:.2f}")

plt.imshow(strip(maps[:, None]))
plt.title("Feature maps of the first layer")
plt.axis("off")
plt.show()

# %% [markdown]
# The first layer's maps pick out edges, the ginger coat or the background. With forty test pictures, one more
# mistake moves the accuracy by 2.5 points, so the figure is rough.

# %%
answer = {"model": model, "augmented": torch.cat([pictures[:1], augment(copies, **SETTINGS)])}
reported = {"accuracy": accuracy, "confusion_matrix": matrix, "test": (pictures[test], targets[test])}
