"""Fused Adam on tensors in memory, with no data loader."""

from functools import partial
from itertools import pairwise

import torch

from contenders import Forms
from workloads import CHUNK_ROWS, Workload

EPOCHS = 2


def forms(workload: Workload, threads: int) -> Forms:
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    features, labels = workload.data()
    X, y = torch.from_numpy(features), torch.from_numpy(labels).long()

    def train(chunk_rows: int) -> float:
        layers = []
        for inputs, outputs in pairwise(workload.sizes):
            activation = torch.nn.ReLU(inplace=True) if workload.batch else torch.nn.Sigmoid()
            layers += [torch.nn.Linear(inputs, outputs), activation]
        network = torch.nn.Sequential(*layers[:-1])
        solver = torch.optim.Adam if workload.batch else torch.optim.SGD
        optimiser = solver(network.parameters(), lr=workload.rate, fused=True)
        for _ in range(EPOCHS):
            order = torch.randperm(len(X)) if workload.batch else slice(None)
            batch_rows = workload.batch or len(X)
            for rows, targets in zip(
                X[order].split(batch_rows), y[order].split(batch_rows), strict=True
            ):
                optimiser.zero_grad()
                for first in range(0, len(rows), chunk_rows):
                    part = slice(first, first + chunk_rows)
                    loss = torch.nn.functional.cross_entropy(network(rows[part]), targets[part])
                    (loss if chunk_rows >= len(rows) else loss * chunk_rows / len(rows)).backward()
                optimiser.step()
        return float(loss.detach())

    yield "usual", EPOCHS, partial(train, len(X))
    if not workload.batch:
        yield "chunks", EPOCHS, partial(train, CHUNK_ROWS)
