"""Linear algebra as primitive classes."""

from mindspore.ops.function.decomposition import eig
from mindspore.ops.primitive import primitive

Eig = primitive("Eig", lambda self, a: eig(a) if self.compute_v else eig(a)[0], compute_v=True)
