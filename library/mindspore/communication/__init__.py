"""Training on several processes, which `mpirun` starts."""

from mindspore.communication.management import *
