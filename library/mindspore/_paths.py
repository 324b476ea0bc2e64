"""The inner modules by which programs reach MindSpore's public names, and the modules here that have those names."""

# Each home has a line for each package: the package, and then its modules.
_INSIDE = {
    "mindspore.common": "common dynamic_shape generator jit_config lazy_inline mutable no_inline recompute",
    "mindspore.amp": "train amp loss_scale_manager",
    "mindspore.train": """train.callback _callback _checkpoint _early_stop _history _lambda_callback _loss_monitor
        train.callback _time_monitor _lr_scheduler_callback _reduce_lr_on_plateau""",
    "mindspore.nn.metrics": """train metrics
        train.metrics accuracy confusion_matrix error fbeta loss metric perplexity precision recall topk""",
    "mindspore.experimental.optim": """experimental.optim adadelta adagrad adam adamax adamw nadam optimizer radam
        experimental.optim rmsprop rprop sgd""",
    "mindspore.mint.nn": "mint.nn layer\nmint.nn.layer activation basic conv normalization padding pooling",
    "mindspore.mint.optim": "mint.optim adam adamw sgd",
    "mindspore.dataset": "dataset engine\ndataset.engine datasets",
    "mindspore.dataset.transforms": "dataset.transforms c_transforms py_transforms transforms",
    "mindspore.dataset.vision": "dataset.vision c_transforms py_transforms transforms utils",
    "mindspore.nn": """nn.grad cell_grad
        nn.layer channel_shuffle dense embedding image padding rnn_cells rnns timedistributed
        nn.loss loss
        nn.optim ada_grad adadelta adafactor adamax asgd ftrl lamb lars lazyadam proximal_ada_grad rmsprop rprop sgd
        nn.wrap cell_wrapper grad_reducer loss_scale""",
    "mindspore.ops": """ops functional_overload
        ops.auto_generate gen_extend_func pyboost_inner_prim
        ops.function array_func clip_func comm_func debug_func fft_func grad image_func linalg_func math_func nn_func
        ops.function other_func parameter_func random_func sparse_func sparse_unary_func spectral_func vmap_func
        ops.function.grad grad_func
        ops.operations _rl_inner_ops control_ops custom_ops debug_ops inner_ops linalg_ops manually_defined sparse_ops
        ops.operations spectral_ops
        ops.operations.manually_defined ops_def""",
    "mindspore.ops.operations": "ops.operations array_ops comm_ops image_ops math_ops nn_ops other_ops random_ops",
    "mindspore.ops.composite": "ops.composite base math_ops",
    "mindspore.ops._multitype": """ops.composite multitype_ops
        ops.composite.multitype_ops add_impl div_impl equal_impl floordiv_impl getitem_impl greater_impl less_impl
        ops.composite.multitype_ops mod_impl mul_impl negative_impl ones_like_impl pow_impl setitem_impl sub_impl
        ops.composite.multitype_ops zeros_like_impl""",
    "mindspore.numpy": "numpy array_creations array_ops dtypes logic_ops math_ops",
    "mindspore.runtime": """runtime device executor memory
        mindspore hal""",
}


def home_of(module: str) -> str | None:
    package, _, name = module.rpartition(".")
    package = package.removeprefix("mindspore.")
    for home, lines in _INSIDE.items():
        if any([words[0] == package and name in words[1:] for words in map(str.split, lines.splitlines())]):
            return home
    return None
