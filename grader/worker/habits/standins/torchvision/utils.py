from typing import Any

import torch

from ._absent import absent
from .transforms import ToPILImage


def make_grid(
    tensor: Any, nrow: int = 8, padding: int = 2, normalize: bool = False, pad_value: float = 0, **kwargs: Any
) -> Any:
    batch = (torch.stack(tensor) if isinstance(tensor, list) else tensor).detach()
    batch = batch[(None,) * (4 - batch.dim())].expand(-1, 3, -1, -1)
    if normalize:
        batch = (batch - batch.min()) / (batch.max() - batch.min()).clamp(min=1e-5)
    if len(batch) == 1:
        return batch[0]
    columns = min(nrow, len(batch))
    batch = torch.nn.functional.pad(
        batch, (padding, 0, padding, 0, 0, 0, 0, -len(batch) % columns), value=pad_value
    )
    grid = torch.cat([torch.cat(list(row), dim=2) for row in batch.split(columns)], dim=1)
    return torch.nn.functional.pad(grid, (0, padding, 0, padding), value=pad_value)


def save_image(tensor: Any, fp: Any, format: str | None = None, **kwargs: Any) -> None:  # noqa: A002
    ToPILImage()(make_grid(tensor, **kwargs).clamp(0, 1)).save(fp, format=format)


def __getattr__(name: str) -> Any:
    raise absent(__name__, name)
