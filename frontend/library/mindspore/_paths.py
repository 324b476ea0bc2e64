"""The inner modules by which programs reach MindSpore's public names, and the modules here that have those names."""

# Each home has a line for each package: the package, and then its modules.
_INSIDE = {
    "mindspore.common": "common jit_config lazy_inline mutable no_inline recompute",
    "mindspore.amp": "train amp loss_scale_manager",
    "mindspore.train": "nn metrics",
    "mindspore.nn": """nn.grad cell_grad
        nn.layer channel_shuffle dense embedding padding rnn_cells rnns
        nn.loss loss
        nn.optim ada_grad adadelta adamax asgd ftrl lamb lazyadam proximal_ada_grad rmsprop rprop sgd
        nn.wrap cell_wrapper grad_reducer loss_scale""",
    "mindspore.ops": """ops.composite base math_ops multitype_ops
        ops.function array_func clip_func debug_func fft_func grad linalg_func math_func nn_func other_func
        ops.function parameter_func random_func vmap_func
        ops.function.grad grad_func
        ops.operations comm_ops control_ops debug_ops linalg_ops sparse_ops""",
}


def home_of(module: str) -> str | None:
    package, _, name = module.removeprefix("mindspore.").rpartition(".")
    for home, lines in _INSIDE.items():
        if any([words[0] == package and name in words[1:] for words in map(str.split, lines.splitlines())]):
            return home
    return None
