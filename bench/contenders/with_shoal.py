"""The whole of `fit`, with checking and encoding the data."""

import shoal
from contenders import Forms
from workloads import PLAIN_RUN, Workload


def forms(workload: Workload, threads: int) -> Forms:
    X, y = workload.data()
    model = shoal.MLPClassifier(
        hidden_layer_sizes=workload.sizes[1:-1],
        activation="relu" if workload.batch else "logistic",
        solver="adam" if workload.batch else "gd",
        batch_size=workload.batch or "auto",
        learning_rate_init=workload.rate,
        max_iter=workload.epochs,
        n_jobs=threads,
        **PLAIN_RUN,
    )
    yield "usual", workload.epochs, lambda: model.fit(X, y).loss_
