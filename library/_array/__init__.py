"""The one array library, of which `numpy`, `mindspore.ops`, `mint`, `mindspore.numpy` and Tensor's methods are faces.

Its functions take bare `_msc.Array`s, under the Array API's names where it has them. That standard names no positional
parameters, so those that `mindspore.ops` exports as they are have its names. The operands' family decides the class of
a result and its promotion. No function reads an array's data on the host, so each compiles and has derivatives.
"""
