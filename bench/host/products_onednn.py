"""The products of products.py in oneDNN, through PyTorch's tensors in that library's own layout."""

import torch
from shapes import time_products


def operand(shape: tuple[int, int]) -> tuple[torch.Tensor, torch.Tensor]:
    """As the input of a dense layer, and as its weight."""
    return torch.ones(shape).to_mkldnn(), torch.ones(shape[::-1]).to_mkldnn()


time_products(operand, lambda a, b: torch.nn.functional.linear(a[0], b[1]))
