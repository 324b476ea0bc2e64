"""write_models.py FOLDER: saves the models of models.py, with whichever of msc and MindSpore runs it.

`weights.safetensors` holds what each untrained model's checkpoint holds, and `trainers.safetensors` that of each trainer
after two steps. A key starts with the model's name and a slash. `resumed.json` has the weights after two more steps.
"""
import json
import sys
import tempfile

import numpy as np
from safetensors.numpy import save_file

import mindspore as ms
from models import MODELS, TRAINERS, number, train, weights_of


def saved(name, net):
    with tempfile.TemporaryDirectory() as folder:
        ms.save_checkpoint(net, folder + "/net.ckpt")
        return {f"{name}/{key}": np.array(x.asnumpy()) for key, x in ms.load_checkpoint(folder + "/net.ckpt").items()}


weights, trainers, resumed = {}, {}, {}
for name, build in MODELS.items():
    try:
        net = build()
        if name in TRAINERS:
            train(number(net, only_weights=True), 2)
            trainers.update(saved(name, net))
            resumed[name] = weights_of(train(net, 2))
        else:
            weights.update(saved(name, number(net)))
    except (RuntimeError, ValueError) as error:
        print(f"skipped {name}: {str(error)[:70]!r}")
save_file(weights, sys.argv[1] + "/weights.safetensors")
save_file(trainers, sys.argv[1] + "/trainers.safetensors")
with open(sys.argv[1] + "/resumed.json", "w") as file:
    file.write("{\n" + ",\n".join(f"{json.dumps(name)}: {values}" for name, values in resumed.items()) + "\n}\n")
