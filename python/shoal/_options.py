"""The estimators' options. scripts/write_options.py writes this file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from sklearn.base import BaseEstimator

Seed = int | np.random.RandomState | np.random.Generator | None

# The library's, from which only differences are passed on.
DEFAULTS: dict[str, Any] = {
    "hidden_layer_sizes": "auto",
    "activation": "auto",
    "output_activation": "identity",
    "loss": "auto",
    "huber_delta": 1.0,
    "quantile": 0.5,
    "alpha": "auto",
    "category_alpha": "auto",
    "dropout": "auto",
    "label_smoothing": "auto",
    "n_members": "auto",
    "preprocessing": "auto",
    "n_bins": "auto",
    "categorical_features": None,
    "numeric_features": None,
    "missing_values": None,
    "date_order": "auto",
    "basis": "auto",
    "n_basis": "auto",
    "coefficient_scaling": "auto",
    "process_rate": "auto",
    "threshold_rate": "auto",
    "solver": "auto",
    "max_iter": "auto",
    "batch_size": "auto",
    "learning_rate_init": "auto",
    "learning_rate": "auto",
    "momentum": 0.9,
    "nesterovs_momentum": True,
    "beta_1": 0.9,
    "beta_2": "auto",
    "epsilon": 1e-08,
    "shuffle": True,
    "class_weight": None,
    "warm_start": False,
    "random_state": 0,
    "verbose": "auto",
    "gradient": "backprop",
    "quickprop_growth": 1.75,
    "rprop_variant": "irprop+",
    "rprop_increase": 1.2,
    "rprop_decrease": 0.5,
    "rprop_min_step": 1e-06,
    "rprop_max_step": 50.0,
    "lbfgs_memory": 10,
    "n_particles": "auto",
    "inertia": (0.9, 0.4),
    "cognitive": 2.05,
    "social": 2.05,
    "position_limit": "auto",
    "velocity_fraction": 0.5,
    "boundary": "bounce",
    "polish": "auto",
    "n_estimators": None,
    "boost_rate": 0.25,
    "round_init": "fresh",
    "resample": False,
    "early_stopping": "auto",
    "validation_fraction": 0.1,
    "n_iter_no_change": "auto",
    "tol": 0.0001,
    "target_loss": None,
    "max_time": None,
    "n_jobs": None,
    "device": "cpu",
}

NETWORK_DOC = """
    hidden_layer_sizes : default="auto"
        The number of units in each hidden layer. Auto follows the size of the data. It takes a list
        of whole numbers in [1, 1000000], or auto.
    activation : default="auto"
        The function of the hidden units. bipolar is tanh(x / 2). It takes one of identity,
        logistic, tanh, relu, bipolar, selu, silu, mish, or auto.
    output_activation : default="identity"
        The function of the output units. With any but identity, targets are not scaled. It takes
        one of identity, logistic, tanh, relu, bipolar, selu, silu, mish.
    loss : default="auto"
        Auto is log_loss for classes and squared_error, which is halved, for numbers. poisson needs
        targets of 0 or more and predicts positive ones. max_error, the largest absolute error, and
        error_rate have no gradient and need pso. It takes one of squared_error, log_loss, huber,
        quantile, poisson, max_error, error_rate, or auto.
    huber_delta : default=1.0
        The error, in the scaled target's units, from which the huber loss is linear. It takes a
        number above 0.
    quantile : default=0.5
        The quantile that the quantile loss predicts. It takes a number in (0, 1).
    alpha : default="auto"
        The L2 penalty is alpha / 2 times the sum of the squared weights, over the batch's weight.
        Biases are free. Auto is 0.0001, or for curves chosen by cross-validation. It takes a number
        of at least 0, or auto.
    category_alpha : default="auto"
        A further L2 penalty on the category levels that a mini-batch holds. It is not part of the
        reported loss. It takes a number of at least 0, or auto.
    dropout : default="auto"
        The share of hidden units that each training row leaves out. It takes a number in [0, 1), or
        auto.
    label_smoothing : default="auto"
        The share of each label that is spread over all classes. It takes a number in [0, 1), or
        auto.
    n_members : default="auto"
        How many networks to train and average. Each validates on other rows. It takes a whole
        number in [1, 1000], or auto.
    preprocessing : default="auto"
        robust, which auto stands for, scales by the median and quartiles, softly clips, adds
        quantile bins and learns a multiplier for each input. standard scales by the mean and
        standard deviation. Both encode categories, dates and missing values, and scale regression
        targets. none takes numbers as they are. It takes one of robust, standard, none, or auto.
    n_bins : default="auto"
        The most quantile bins for a number under robust preprocessing; 0 turns them off. Auto gives
        them to every other member. It takes a whole number in [0, 256], or auto.
    categorical_features : default=None
        Columns to take as categories, whatever they hold. It takes a list of words.
    numeric_features : default=None
        Columns to take as numbers, even if they look like identifiers. It takes a list of words.
    missing_values : default=None
        Words or numbers that mean a missing value, beside the usual NA, ? and null. It takes a list
        of words.
    date_order : default="auto"
        How to read 01/02/2024, for a column in which no date settles it. It takes one of day_first,
        month_first, or auto.
    solver : default="auto"
        adam and sgd take a step for each mini-batch, and the others for all rows. gd is steepest
        descent, lm is Levenberg-Marquardt, and pso a particle swarm. It takes one of adam, sgd, gd,
        quickprop, rprop, lbfgs, lm, pso, or auto.
    max_iter : default="auto"
        The most epochs, or full-batch steps, of each network. Auto gives smaller tables more. It
        takes a whole number of at least 1, or auto.
    batch_size : default="auto"
        The rows in one step. Auto follows the size of the data. It takes a whole number of at least
        1, or auto.
    learning_rate_init : default="auto"
        The step size, at the top of the schedule; for rprop, the first one. Under adam, auto gives
        each layer a rate of its own. It takes a number above 0, or auto.
    learning_rate : default="auto"
        The schedule. cosine rises for a fifth of the run, then falls to zero. Auto is cosine for
        mini-batches and constant for a full batch. It takes one of constant, cosine, or auto.
    momentum : default=0.9
        The momentum of sgd. It takes a number in [0, 1).
    nesterovs_momentum : default=True
        Whether sgd looks ahead along its momentum. It takes true or false.
    beta_1 : default=0.9
        The decay of adam's mean gradient. It takes a number in [0, 1).
    beta_2 : default="auto"
        The decay of adam's mean square. Auto is 0.95 with an automatic rate, and 0.999 with a given
        one. It takes a number in [0, 1), or auto.
    epsilon : default=1e-08
        What adam adds to the root of the mean square. It takes a number of at least 1e-30.
    shuffle : default=True
        Whether each epoch visits the rows in a new order. It takes true or false.
    class_weight : default=None
        A classifier predicts the class with the largest probability times weight. The probabilities
        stay calibrated. balanced divides by each class's frequency. It takes balanced, or labels
        with weights of at least 0.
    warm_start : default=False
        Whether to train on from the last fit, or from the model in the output file. It takes true
        or false.
    random_state : default=0
        The seed of the weights, the order, the splits and dropout. It takes a whole number of at
        least 0.
    verbose : default="auto"
        Whether to print decisions and progress. Auto is quiet in Python; the command line prints
        decisions, and a bar on a terminal. It takes true or false, or auto.
    gradient : default="backprop"
        numeric takes central differences in double precision, at two passes over the rows for each
        weight. It takes one of backprop, numeric.
    quickprop_growth : default=1.75
        The most that quickprop's step may be, as a multiple of the last. It takes a number in [1,
        100].
    rprop_variant : default="irprop+"
        irprop+ takes a weight's step back if its gradient changed sign and the loss rose. It takes
        one of irprop+, irprop-.
    rprop_increase : default=1.2
        The factor on a step size while the gradient keeps its sign. It takes a number in [1, 100].
    rprop_decrease : default=0.5
        The factor on a step size when the gradient changes sign. It takes a number in (0, 1).
    rprop_min_step : default=1e-06
        The least step size of rprop. It takes a number of at least 0.
    rprop_max_step : default=50.0
        The largest step size of rprop. It takes a number above 0.
    lbfgs_memory : default=10
        The past steps from which lbfgs estimates the curvature. It takes a whole number in [1,
        1000].
    n_particles : default="auto"
        The size of the swarm. Auto is 32 to 1,024, and less for more rows and weights. It takes a
        whole number in [1, 16777216], or auto.
    inertia : default=(0.9, 0.4)
        The share of its velocity that a particle keeps. Two numbers are its first and last value.
        It takes one or two numbers in [0, 100].
    cognitive : default=2.05
        The pull towards a particle's own best position. It takes a number in [0, 100].
    social : default=2.05
        The pull towards the swarm's best position. It takes a number in [0, 100].
    position_limit : default="auto"
        How far from zero a particle's weights may be. Auto gives each a limit that suits the size
        of its input and target. It takes a number above 0, or auto.
    velocity_fraction : default=0.5
        The longest move in one dimension, as a share of the limit. It takes a number in (0, 100].
    boundary : default="bounce"
        A particle stops at the limit. Under bounce, its velocity there reverses and halves. It
        takes one of bounce, clamp.
    polish : default="auto"
        Whether lm or lbfgs goes on from the best particle. Auto does if the loss has a gradient. It
        takes true or false, or auto.
    early_stopping : default="auto"
        Whether to validate after each epoch and keep the best weights. Auto does from 200 rows on,
        or if validation_fraction is set. It takes true or false, or auto.
    validation_fraction : default=0.1
        The share of the rows that a member validates on. It takes a number in (0, 1).
    n_iter_no_change : default="auto"
        Stop after this many epochs without progress. They count once the rate has stopped rising.
        Auto is half the run under a schedule, and otherwise 10 to 100, by solver. It takes a whole
        number of at least 1, or auto.
    tol : default=0.0001
        Progress is a loss that is lower by this share. With 0, only validation can stop a run for
        lack of it. It takes a number in [0, 1).
    target_loss : default=None
        Stop once the training loss is this low. It takes a number of at least 0.
    max_time : default=None
        The most seconds to train for. The schedule speeds up to end within them. It takes a number
        above 0.
    n_jobs : default=None
        The most threads. It never changes the result. The default, like -1, is the least of the
        affinity mask, the cgroup quota and OMP_NUM_THREADS; -2 is one fewer. It takes a whole
        number in [-1024, 1024].
    device : default="cpu"
        Where a swarm flies. cuda is the first visible NVIDIA GPU. It takes one of cpu, cuda.
"""

BOOSTING_DOC = """
    n_estimators : default=20
        The most rounds of boosting. Giving it turns boosting on; Python's boosted estimators start
        from 20. It takes a whole number in [1, 10000].
    boost_rate : default=0.25
        The factor on each network's vote, and so on the change of the row weights. It takes a
        number in [1e-06, 10].
    round_init : default="fresh"
        Whether a round starts from new weights or from the last round's. It takes one of fresh,
        previous.
    resample : default=False
        Whether a round trains on rows drawn by weight, instead of on weighted rows. It takes true
        or false.
"""

PROCESS_DOC = """
    basis : default="auto"
        The functions that curves are expanded in. quadrature integrates directly, spectrum takes
        the log power in frequency bands, and both is cosine and spectrum. Auto chooses among
        cosine, spectrum and both by cross-validation. It takes one of cosine, fourier, legendre,
        walsh, bspline, quadrature, spectrum, both, or auto.
    n_basis : default="auto"
        The functions or bands for each channel. Auto chooses by cross-validation; for quadrature it
        is the usual number of steps. It takes a whole number in [1, 100000], or auto.
    coefficient_scaling : default="auto"
        Whether a channel's coefficients share one scale, or each is standardised. Auto chooses by
        cross-validation. It takes one of shared, separate, or auto.
    process_rate : default="auto"
        Under gd, the step size of the first layer's weights. Auto is learning_rate_init. It takes a
        number above 0, or auto.
    threshold_rate : default="auto"
        Under gd, the step size of all biases. Auto is learning_rate_init. It takes a number above
        0, or auto.
    n_estimators : default=None
        The most rounds of boosting. Giving it turns boosting on; Python's boosted estimators start
        from 20. It takes a whole number in [1, 10000].
    boost_rate : default=0.25
        The factor on each network's vote, and so on the change of the row weights. It takes a
        number in [1e-06, 10].
    round_init : default="fresh"
        Whether a round starts from new weights or from the last round's. It takes one of fresh,
        previous.
    resample : default=False
        Whether a round trains on rows drawn by weight, instead of on weighted rows. It takes true
        or false.
"""


class NetworkOptions(BaseEstimator):
    def __init__(
        self,
        hidden_layer_sizes: Sequence[int] | int | Literal["auto"] = "auto",
        activation: str = "auto",
        *,
        output_activation: str = "identity",
        loss: str = "auto",
        huber_delta: float = 1.0,
        quantile: float = 0.5,
        alpha: float | Literal["auto"] = "auto",
        category_alpha: float | Literal["auto"] = "auto",
        dropout: float | Literal["auto"] = "auto",
        label_smoothing: float | Literal["auto"] = "auto",
        n_members: int | Literal["auto"] = "auto",
        preprocessing: str = "auto",
        n_bins: int | Literal["auto"] = "auto",
        categorical_features: Sequence[str | float] | None = None,
        numeric_features: Sequence[str | float] | None = None,
        missing_values: Sequence[str | float] | None = None,
        date_order: str = "auto",
        solver: str = "auto",
        max_iter: int | Literal["auto"] = "auto",
        batch_size: int | Literal["auto"] = "auto",
        learning_rate_init: float | Literal["auto"] = "auto",
        learning_rate: str = "auto",
        momentum: float = 0.9,
        nesterovs_momentum: bool = True,
        beta_1: float = 0.9,
        beta_2: float | Literal["auto"] = "auto",
        epsilon: float = 1e-08,
        shuffle: bool = True,
        class_weight: Mapping[Any, float] | Literal["balanced"] | None = None,
        warm_start: bool = False,
        random_state: Seed = 0,
        verbose: bool | Literal["auto"] = "auto",
        gradient: str = "backprop",
        quickprop_growth: float = 1.75,
        rprop_variant: str = "irprop+",
        rprop_increase: float = 1.2,
        rprop_decrease: float = 0.5,
        rprop_min_step: float = 1e-06,
        rprop_max_step: float = 50.0,
        lbfgs_memory: int = 10,
        n_particles: int | Literal["auto"] = "auto",
        inertia: float | tuple[float, float] = (0.9, 0.4),
        cognitive: float = 2.05,
        social: float = 2.05,
        position_limit: float | Literal["auto"] = "auto",
        velocity_fraction: float = 0.5,
        boundary: str = "bounce",
        polish: bool | Literal["auto"] = "auto",
        early_stopping: bool | Literal["auto"] = "auto",
        validation_fraction: float = 0.1,
        n_iter_no_change: int | Literal["auto"] = "auto",
        tol: float = 0.0001,
        target_loss: float | None = None,
        max_time: float | None = None,
        n_jobs: int | None = None,
        device: str = "cpu",
    ) -> None:
        self.hidden_layer_sizes = hidden_layer_sizes
        self.activation = activation
        self.output_activation = output_activation
        self.loss = loss
        self.huber_delta = huber_delta
        self.quantile = quantile
        self.alpha = alpha
        self.category_alpha = category_alpha
        self.dropout = dropout
        self.label_smoothing = label_smoothing
        self.n_members = n_members
        self.preprocessing = preprocessing
        self.n_bins = n_bins
        self.categorical_features = categorical_features
        self.numeric_features = numeric_features
        self.missing_values = missing_values
        self.date_order = date_order
        self.solver = solver
        self.max_iter = max_iter
        self.batch_size = batch_size
        self.learning_rate_init = learning_rate_init
        self.learning_rate = learning_rate
        self.momentum = momentum
        self.nesterovs_momentum = nesterovs_momentum
        self.beta_1 = beta_1
        self.beta_2 = beta_2
        self.epsilon = epsilon
        self.shuffle = shuffle
        self.class_weight = class_weight
        self.warm_start = warm_start
        self.random_state = random_state
        self.verbose = verbose
        self.gradient = gradient
        self.quickprop_growth = quickprop_growth
        self.rprop_variant = rprop_variant
        self.rprop_increase = rprop_increase
        self.rprop_decrease = rprop_decrease
        self.rprop_min_step = rprop_min_step
        self.rprop_max_step = rprop_max_step
        self.lbfgs_memory = lbfgs_memory
        self.n_particles = n_particles
        self.inertia = inertia
        self.cognitive = cognitive
        self.social = social
        self.position_limit = position_limit
        self.velocity_fraction = velocity_fraction
        self.boundary = boundary
        self.polish = polish
        self.early_stopping = early_stopping
        self.validation_fraction = validation_fraction
        self.n_iter_no_change = n_iter_no_change
        self.tol = tol
        self.target_loss = target_loss
        self.max_time = max_time
        self.n_jobs = n_jobs
        self.device = device


class BoostingOptions(BaseEstimator):
    def __init__(
        self,
        hidden_layer_sizes: Sequence[int] | int | Literal["auto"] = "auto",
        activation: str = "auto",
        *,
        output_activation: str = "identity",
        loss: str = "auto",
        huber_delta: float = 1.0,
        quantile: float = 0.5,
        alpha: float | Literal["auto"] = "auto",
        category_alpha: float | Literal["auto"] = "auto",
        dropout: float | Literal["auto"] = "auto",
        label_smoothing: float | Literal["auto"] = "auto",
        n_members: int | Literal["auto"] = "auto",
        preprocessing: str = "auto",
        n_bins: int | Literal["auto"] = "auto",
        categorical_features: Sequence[str | float] | None = None,
        numeric_features: Sequence[str | float] | None = None,
        missing_values: Sequence[str | float] | None = None,
        date_order: str = "auto",
        solver: str = "auto",
        max_iter: int | Literal["auto"] = "auto",
        batch_size: int | Literal["auto"] = "auto",
        learning_rate_init: float | Literal["auto"] = "auto",
        learning_rate: str = "auto",
        momentum: float = 0.9,
        nesterovs_momentum: bool = True,
        beta_1: float = 0.9,
        beta_2: float | Literal["auto"] = "auto",
        epsilon: float = 1e-08,
        shuffle: bool = True,
        class_weight: Mapping[Any, float] | Literal["balanced"] | None = None,
        warm_start: bool = False,
        random_state: Seed = 0,
        verbose: bool | Literal["auto"] = "auto",
        gradient: str = "backprop",
        quickprop_growth: float = 1.75,
        rprop_variant: str = "irprop+",
        rprop_increase: float = 1.2,
        rprop_decrease: float = 0.5,
        rprop_min_step: float = 1e-06,
        rprop_max_step: float = 50.0,
        lbfgs_memory: int = 10,
        n_particles: int | Literal["auto"] = "auto",
        inertia: float | tuple[float, float] = (0.9, 0.4),
        cognitive: float = 2.05,
        social: float = 2.05,
        position_limit: float | Literal["auto"] = "auto",
        velocity_fraction: float = 0.5,
        boundary: str = "bounce",
        polish: bool | Literal["auto"] = "auto",
        n_estimators: int = 20,
        boost_rate: float = 0.25,
        round_init: str = "fresh",
        resample: bool = False,
        early_stopping: bool | Literal["auto"] = "auto",
        validation_fraction: float = 0.1,
        n_iter_no_change: int | Literal["auto"] = "auto",
        tol: float = 0.0001,
        target_loss: float | None = None,
        max_time: float | None = None,
        n_jobs: int | None = None,
        device: str = "cpu",
    ) -> None:
        self.hidden_layer_sizes = hidden_layer_sizes
        self.activation = activation
        self.output_activation = output_activation
        self.loss = loss
        self.huber_delta = huber_delta
        self.quantile = quantile
        self.alpha = alpha
        self.category_alpha = category_alpha
        self.dropout = dropout
        self.label_smoothing = label_smoothing
        self.n_members = n_members
        self.preprocessing = preprocessing
        self.n_bins = n_bins
        self.categorical_features = categorical_features
        self.numeric_features = numeric_features
        self.missing_values = missing_values
        self.date_order = date_order
        self.solver = solver
        self.max_iter = max_iter
        self.batch_size = batch_size
        self.learning_rate_init = learning_rate_init
        self.learning_rate = learning_rate
        self.momentum = momentum
        self.nesterovs_momentum = nesterovs_momentum
        self.beta_1 = beta_1
        self.beta_2 = beta_2
        self.epsilon = epsilon
        self.shuffle = shuffle
        self.class_weight = class_weight
        self.warm_start = warm_start
        self.random_state = random_state
        self.verbose = verbose
        self.gradient = gradient
        self.quickprop_growth = quickprop_growth
        self.rprop_variant = rprop_variant
        self.rprop_increase = rprop_increase
        self.rprop_decrease = rprop_decrease
        self.rprop_min_step = rprop_min_step
        self.rprop_max_step = rprop_max_step
        self.lbfgs_memory = lbfgs_memory
        self.n_particles = n_particles
        self.inertia = inertia
        self.cognitive = cognitive
        self.social = social
        self.position_limit = position_limit
        self.velocity_fraction = velocity_fraction
        self.boundary = boundary
        self.polish = polish
        self.n_estimators = n_estimators
        self.boost_rate = boost_rate
        self.round_init = round_init
        self.resample = resample
        self.early_stopping = early_stopping
        self.validation_fraction = validation_fraction
        self.n_iter_no_change = n_iter_no_change
        self.tol = tol
        self.target_loss = target_loss
        self.max_time = max_time
        self.n_jobs = n_jobs
        self.device = device


class ProcessOptions(BaseEstimator):
    def __init__(
        self,
        hidden_layer_sizes: Sequence[int] | int | Literal["auto"] = "auto",
        activation: str = "auto",
        *,
        output_activation: str = "identity",
        loss: str = "auto",
        huber_delta: float = 1.0,
        quantile: float = 0.5,
        alpha: float | Literal["auto"] = "auto",
        category_alpha: float | Literal["auto"] = "auto",
        dropout: float | Literal["auto"] = "auto",
        label_smoothing: float | Literal["auto"] = "auto",
        n_members: int | Literal["auto"] = "auto",
        preprocessing: str = "auto",
        n_bins: int | Literal["auto"] = "auto",
        categorical_features: Sequence[str | float] | None = None,
        numeric_features: Sequence[str | float] | None = None,
        missing_values: Sequence[str | float] | None = None,
        date_order: str = "auto",
        basis: str = "auto",
        n_basis: int | Literal["auto"] = "auto",
        coefficient_scaling: str = "auto",
        process_rate: float | Literal["auto"] = "auto",
        threshold_rate: float | Literal["auto"] = "auto",
        solver: str = "auto",
        max_iter: int | Literal["auto"] = "auto",
        batch_size: int | Literal["auto"] = "auto",
        learning_rate_init: float | Literal["auto"] = "auto",
        learning_rate: str = "auto",
        momentum: float = 0.9,
        nesterovs_momentum: bool = True,
        beta_1: float = 0.9,
        beta_2: float | Literal["auto"] = "auto",
        epsilon: float = 1e-08,
        shuffle: bool = True,
        class_weight: Mapping[Any, float] | Literal["balanced"] | None = None,
        warm_start: bool = False,
        random_state: Seed = 0,
        verbose: bool | Literal["auto"] = "auto",
        gradient: str = "backprop",
        quickprop_growth: float = 1.75,
        rprop_variant: str = "irprop+",
        rprop_increase: float = 1.2,
        rprop_decrease: float = 0.5,
        rprop_min_step: float = 1e-06,
        rprop_max_step: float = 50.0,
        lbfgs_memory: int = 10,
        n_particles: int | Literal["auto"] = "auto",
        inertia: float | tuple[float, float] = (0.9, 0.4),
        cognitive: float = 2.05,
        social: float = 2.05,
        position_limit: float | Literal["auto"] = "auto",
        velocity_fraction: float = 0.5,
        boundary: str = "bounce",
        polish: bool | Literal["auto"] = "auto",
        n_estimators: int | None = None,
        boost_rate: float = 0.25,
        round_init: str = "fresh",
        resample: bool = False,
        early_stopping: bool | Literal["auto"] = "auto",
        validation_fraction: float = 0.1,
        n_iter_no_change: int | Literal["auto"] = "auto",
        tol: float = 0.0001,
        target_loss: float | None = None,
        max_time: float | None = None,
        n_jobs: int | None = None,
        device: str = "cpu",
    ) -> None:
        self.hidden_layer_sizes = hidden_layer_sizes
        self.activation = activation
        self.output_activation = output_activation
        self.loss = loss
        self.huber_delta = huber_delta
        self.quantile = quantile
        self.alpha = alpha
        self.category_alpha = category_alpha
        self.dropout = dropout
        self.label_smoothing = label_smoothing
        self.n_members = n_members
        self.preprocessing = preprocessing
        self.n_bins = n_bins
        self.categorical_features = categorical_features
        self.numeric_features = numeric_features
        self.missing_values = missing_values
        self.date_order = date_order
        self.basis = basis
        self.n_basis = n_basis
        self.coefficient_scaling = coefficient_scaling
        self.process_rate = process_rate
        self.threshold_rate = threshold_rate
        self.solver = solver
        self.max_iter = max_iter
        self.batch_size = batch_size
        self.learning_rate_init = learning_rate_init
        self.learning_rate = learning_rate
        self.momentum = momentum
        self.nesterovs_momentum = nesterovs_momentum
        self.beta_1 = beta_1
        self.beta_2 = beta_2
        self.epsilon = epsilon
        self.shuffle = shuffle
        self.class_weight = class_weight
        self.warm_start = warm_start
        self.random_state = random_state
        self.verbose = verbose
        self.gradient = gradient
        self.quickprop_growth = quickprop_growth
        self.rprop_variant = rprop_variant
        self.rprop_increase = rprop_increase
        self.rprop_decrease = rprop_decrease
        self.rprop_min_step = rprop_min_step
        self.rprop_max_step = rprop_max_step
        self.lbfgs_memory = lbfgs_memory
        self.n_particles = n_particles
        self.inertia = inertia
        self.cognitive = cognitive
        self.social = social
        self.position_limit = position_limit
        self.velocity_fraction = velocity_fraction
        self.boundary = boundary
        self.polish = polish
        self.n_estimators = n_estimators
        self.boost_rate = boost_rate
        self.round_init = round_init
        self.resample = resample
        self.early_stopping = early_stopping
        self.validation_fraction = validation_fraction
        self.n_iter_no_change = n_iter_no_change
        self.tol = tol
        self.target_loss = target_loss
        self.max_time = max_time
        self.n_jobs = n_jobs
        self.device = device
