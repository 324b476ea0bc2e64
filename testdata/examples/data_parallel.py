"""Data-parallel regression. The ranks share each batch, so the losses are the same for any number of them:

    mpirun -n 2 build/msc run testdata/examples/data_parallel.py
"""

import argparse
import sys
import time

import numpy as np

import mindspore as ms
import mindspore.dataset as ds
from mindspore import nn, ops
from mindspore.communication import get_group_size, get_rank, init

parser = argparse.ArgumentParser(description="Train one network on several processes.")
parser.add_argument("--width", type=int, default=32, help="units in each hidden layer")
parser.add_argument("--batch", type=int, default=96, help="samples in a step, over all the ranks")
parser.add_argument("--epochs", type=int, default=4)
args = parser.parse_args()

init()
rank, ranks = get_rank(), get_group_size()
if args.batch % ranks:
    parser.error(f"{ranks} ranks cannot share a batch of {args.batch} equally")
ms.set_context(mode=ms.GRAPH_MODE)
ms.set_auto_parallel_context(parallel_mode=ms.ParallelMode.DATA_PARALLEL, gradients_mean=True)
ms.set_seed(0)

x = np.random.default_rng(0).uniform(-1, 1, (8 * args.batch, 8)).astype(np.float32)
y = np.sin(2 * x[:, :1]) + x[:, 1:2] * x[:, 2:3]
shard = ds.NumpySlicesDataset((x, y), ["x", "y"], shuffle=False, num_shards=ranks, shard_id=rank)
batches = list(shard.batch(args.batch // ranks))

width = args.width
net = nn.SequentialCell(nn.Dense(8, width), nn.Tanh(), nn.Dense(width, width), nn.Tanh(), nn.Dense(width, 1))
# In data-parallel mode, the step averages the ranks' gradients.
train_step = nn.TrainOneStepCell(nn.WithLossCell(net, nn.MSELoss()), nn.Adam(net.trainable_params(), 0.3 / width))
for epoch in range(args.epochs):
    started = time.perf_counter()
    loss = ops.AllReduce()(sum(train_step(*batch) for batch in batches)) / (ranks * len(batches))
    if rank == 0:
        print(f"epoch {epoch} loss {float(loss):.3f}")
        print(f"epoch {epoch} took {time.perf_counter() - started:.3f} s", file=sys.stderr)
