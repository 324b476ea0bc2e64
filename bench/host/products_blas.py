"""The products of products.py in OpenBLAS, through NumPy."""

import numpy as np
from shapes import time_products

time_products(lambda shape: np.ones(shape, np.float32), np.matmul)
