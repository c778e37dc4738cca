from typing import Any

import numpy as np


def cv2_imshow(a: Any) -> None:
    import matplotlib.pyplot as plt

    picture = np.clip(a, 0, 255).astype(np.uint8)
    plt.figure()
    plt.imshow(picture[..., 2::-1] if picture.ndim == 3 else picture, cmap="gray", vmin=0, vmax=255)
    plt.axis("off")
    plt.show()
