import warnings

from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from contenders import Forms
from workloads import Workload


def forms(workload: Workload, threads: int) -> Forms:
    warnings.simplefilter("ignore", ConvergenceWarning)
    threadpool_limits(threads)
    X, y = workload.data()
    epochs = 2  # It is slow enough for these to drown its start-up.
    model = MLPClassifier(
        hidden_layer_sizes=workload.sizes[1:-1],
        activation="relu" if workload.batch else "logistic",
        solver="adam" if workload.batch else "sgd",
        batch_size=workload.batch or workload.rows,
        shuffle=workload.batch is not None,
        learning_rate_init=workload.rate,
        momentum=0,
        alpha=0,
        max_iter=epochs,
    )
    yield "usual", epochs, lambda: float(model.fit(X, y).loss_)
