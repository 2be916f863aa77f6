"""Process networks from Python."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score

import shoal

BASES = ["cosine", "fourier", "legendre", "walsh", "bspline", "quadrature"]
GRID = np.linspace(850, 1050, 40)
QUICK = {"basis": "cosine", "n_basis": 6, "coefficient_scaling": "shared", "alpha": 0.01}


def smooth(factors, times):
    """Two channels for each row of factors, over 850 to 1050."""
    u = (np.asarray(times) - 850) / 200
    a, b, c = (factors[..., i, None] for i in range(3))
    return np.stack([a * np.sin(5 * u) + b * u, 100 + c * np.cos(3 * u)], axis=-2)


@pytest.fixture(scope="module")
def factors():
    return np.random.default_rng(0).normal(size=(120, 3))


@pytest.fixture(scope="module")
def y(factors):
    return factors[:, 0] + np.tanh(factors[:, 2])


@pytest.fixture(scope="module")
def model(factors, y):
    return shoal.ProcessRegressor().fit(smooth(factors, GRID), y, times=GRID)


def tones(random, cases, frequencies, steps=256):
    labels = random.integers(len(frequencies), size=cases)
    cycles = np.take(frequencies, labels)[:, None] * np.arange(steps)
    waves = np.sin(2 * np.pi * (cycles + random.random((cases, 1))))
    return (waves + random.normal(size=waves.shape))[:, None], labels


@pytest.mark.parametrize("solver", ["lbfgs", "adam"])
@pytest.mark.parametrize("basis", BASES)
def test_a_process_neuron_gives_the_integral_of_its_weight_function(factors, basis, solver):
    options = {"output_activation": "logistic", "n_members": 1, "solver": solver}
    neuron = shoal.ProcessRegressor((), basis=basis, n_basis=8, **options)
    dense = np.linspace(850, 1050, 300)
    neuron.fit(smooth(factors, dense), 1 / (1 + np.exp(-factors @ [1, 1, 1])), times=dense)
    times, weights, thresholds, *_ = neuron.weight_functions(n_points=400_001)
    products = weights[:, 0] * smooth(factors[:4], times)
    sums = np.trapezoid(products, times).sum(axis=1) - thresholds
    predicted = neuron.predict(smooth(factors[:4], dense))
    np.testing.assert_allclose(predicted, 1 / (1 + np.exp(-sums)), atol=3e-3)


def test_a_curve_predicts_the_same_on_20_even_and_35_uneven_points(model, factors, y):
    even = np.linspace(850, 1050, 20)
    random = np.random.default_rng(1)
    uneven = [np.sort(np.r_[850, 1050, random.uniform(850, 1050, 33)]) for _ in y]
    first = model.predict(smooth(factors, even), times=even)
    second = model.predict(list(map(smooth, factors, uneven)), times=uneven)
    assert np.abs(first - second).max() < 0.05 * y.std()
    assert np.abs(second - y).mean() < 0.05 * y.std()


def test_a_model_without_times_takes_any_number_of_steps(factors, y):
    model = shoal.ProcessRegressor().fit(smooth(factors, np.linspace(850, 1050, 20)), y)
    assert model.score(smooth(factors, np.linspace(850, 1050, 57)), y) > 0.99
    uneven = np.linspace(0, 1, 35) ** 1.5
    assert model.score(smooth(factors, 850 + 200 * uneven), y, times=uneven) > 0.99


def test_unsorted_times_repeats_and_gaps_do_not_matter(model, factors):
    X = smooth(factors, GRID)
    expected = model.predict(X)
    order = np.r_[np.random.default_rng(2).permutation(40), 7]
    np.testing.assert_allclose(model.predict(X[:, :, order], GRID[order]), expected, atol=1e-5)
    X[:, 0, 10:13] = X[::2, 1, 30] = np.nan
    np.testing.assert_allclose(model.predict(X), expected, atol=0.03)


def test_faults_are_named_with_the_case(model, factors, y):
    X = smooth(factors, GRID)
    times = np.tile(GRID, (len(X), 1))

    def fails(message, X=X, times=times):
        with pytest.raises(shoal.DataError, match=message):
            model.predict(X, times)

    def changed(array, where, value):
        array = array.copy()
        array[where] = value
        return array

    fails("case 3: channel 1 has a duplicate time, 850,", times=changed(times, (2, 5), 850))
    fails("case 5: channel 2 is empty", changed(X, (4, 1), np.nan))
    fails("case 2: channel 1 is infinite", changed(X, (1, 0, 3), np.inf))
    fails("case 1: channel 1 has a value without a finite time", X, changed(times, (0, 9), np.nan))
    fails("case 1 has 1 channel, but the model takes 2", X[:, :1])
    fails("case 2 has 1 channels, but case 1 has 2", [X[0], X[1, :1]], None)
    fails("case 1 has 40 steps, but 39 times", times=GRID[1:])
    fails("case 7 runs from 0.85 to 1.05, far outside", times=changed(times, 6, GRID / 1000))
    fails("case 1 needs times", X[:, :, 1:], None)
    with pytest.raises(shoal.OptionError, match=r"n_basis is 41.*\(case 1\) has 40 samples"):
        shoal.ProcessRegressor(n_basis=41).fit(X, y)


def test_cases_with_fewer_samples_than_functions_train(factors, y):
    random = np.random.default_rng(3)
    times = [np.linspace(850, 1050, random.integers(5, 30)) for _ in y]
    X = list(map(smooth, factors, times))
    assert shoal.ProcessRegressor(n_basis=20).fit(X, y, times=times).score(X, y, times=times) > 0.98


def test_the_length_is_a_covariate_even_if_padded():
    lengths = np.random.default_rng(4).integers(10, 40, 80)
    padded = np.where(np.arange(40) < lengths[:, None], 1.0, np.nan)
    for X in ([np.ones((1, length)) for length in lengths], padded):
        assert shoal.ProcessClassifier().fit(X, lengths > 25).score(X, lengths > 25) > 0.95


def test_dates_count_from_the_start_of_each_case(factors, y):
    X = smooth(factors, GRID)
    minutes = np.arange(40) * np.timedelta64(1, "m")
    starts = np.datetime64("2020-01-01") + np.arange(len(y))[:, None] * np.timedelta64(3, "D")
    model = shoal.ProcessRegressor(**QUICK).fit(X, y, times=starts + minutes)
    later = pd.date_range("2031-05-06 07:00", periods=40, freq="min", tz="Europe/Oslo")
    assert model.score(X, y, times=later) > 0.99
    assert model.sensitivity().times[-1] == 39 * 60
    with pytest.raises(shoal.DataError, match="has numbers as times"):
        model.predict(X, GRID)


def test_units_and_offsets_of_the_channels_do_not_matter(factors, y):
    X = smooth(factors, GRID)
    moved = np.concatenate([X * [[1e-6], [1e6]] + [[0], [1e12]], np.full_like(X[:, :1], 7)], axis=1)
    assert shoal.ProcessRegressor().fit(moved[:90], y[:90]).score(moved[90:], y[90:]) > 0.99


@pytest.mark.parametrize("frequencies", [(0.05, 0.06), (0.02, 0.2, 0.41), (0.30, 0.31)])
def test_defaults_tell_frequencies_apart_at_random_phase(frequencies):
    random = np.random.default_rng(5)
    model = shoal.ProcessClassifier().fit(*tones(random, 100, frequencies))
    assert model.score(*tones(random, 300, frequencies)) > 0.95
    found = model.set_params(basis="spectrum").fit(*tones(random, 100, frequencies)).sensitivity()
    peak = found.frequencies[found.over_frequency[0].argmax()]
    assert np.abs(peak - np.array(frequencies)).min() < 0.03


def test_sensitivity_finds_the_channel_and_the_time_that_matter():
    X = np.random.default_rng(6).normal(size=(300, 3, 50)) * [[1000], [1], [0.001]]
    model = shoal.ProcessRegressor().fit(X, X[:, 1, 30:36].sum(axis=1))
    found = model.sensitivity()
    channel, moment = np.unravel_index(found.over_time.argmax(), found.over_time.shape)
    assert channel == 1
    assert 30 / 49 <= found.times[moment] <= 35 / 49
    assert found.over_time[[0, 2]].max() < 0.3 * found.over_time.max()


def test_covariates_are_matched_by_name_or_in_order(factors, y):
    X = smooth(factors, GRID)
    random = np.random.default_rng(7)
    frame = pd.DataFrame({"dose": random.normal(size=120), "site": random.choice(["a", "b"], 120)})
    target = y + frame.dose + 2 * (frame.site == "a")
    model = shoal.ProcessRegressor().fit(X, target, covariates=frame)
    for covariates in (frame[["site", "dose"]], frame.to_numpy(), dict(frame)):
        assert model.score(X, target, covariates=covariates) > 0.99
    with pytest.raises(shoal.DataError, match="dose"):
        model.predict(X)


@pytest.mark.parametrize(
    "options",
    [
        *({"solver": name} for name in ("adam", "sgd", "gd", "quickprop", "rprop", "lm", "pso")),
        {"n_estimators": 3},
        {"n_estimators": 3, "solver": "rprop"},
    ],
)
def test_every_solver_and_boosting_train_and_save(factors, y, options):
    X, labels = smooth(factors, GRID), np.where(y > 0, "up", "down")
    model = shoal.ProcessClassifier(**QUICK | options).fit(X, labels)
    assert model.score(X, labels) > 0.9
    model.save("m.shoal")
    for copy in (shoal.load("m.shoal"), pickle.loads(pickle.dumps(model))):
        assert type(copy) is shoal.ProcessClassifier
        assert copy.get_params() == model.get_params()
        np.testing.assert_array_equal(copy.predict_proba(X), model.predict_proba(X))
        np.testing.assert_array_equal(copy.sensitivity().over_time, model.sensitivity().over_time)


def test_weight_zero_is_removal_and_a_warm_start_keeps_the_choice(factors, y):
    X = smooth(factors, GRID)
    weights = np.arange(120) < 80
    weighted = shoal.ProcessRegressor(warm_start=True).fit(X, np.where(weights, y, 99), weights)
    cut = shoal.ProcessRegressor().fit(X[:80], y[:80])
    np.testing.assert_array_equal(weighted.predict(X), cut.predict(X))
    weighted.fit(X, y, eval_set=(X[:9], y[:9]))
    assert weighted.n_iter_ > cut.n_iter_
    assert weighted.score(X, y) > 0.99


def test_a_grid_search_uses_the_shared_times(factors, y):
    search = GridSearchCV(shoal.ProcessRegressor(**QUICK), {"n_basis": [1, 6]}, cv=3)
    assert search.fit(smooth(factors, GRID), y, times=GRID).best_params_ == {"n_basis": 6}


def test_windows_of_noise_do_not_score_across_their_groups():
    random = np.random.default_rng(8)
    walk = np.convolve(random.normal(size=4100), np.ones(101), "valid")
    states = np.repeat(random.integers(2, size=80), 50)
    X, y, groups = shoal.sliding_windows(walk, states, size=50, stride=4)
    np.testing.assert_array_equal(X[1, 0], walk[4:54])
    assert y[1] == states[53]
    model = shoal.ProcessClassifier(**QUICK)
    assert cross_val_score(model, X, y, groups=groups, cv=GroupKFold(4)).mean() < 0.65
    assert len(shoal.sliding_windows(walk, size=50)[0]) == 159


def test_options_of_curves_that_have_no_effect_warn(factors, y):
    with pytest.warns(shoal.UnusedOptionWarning, match="process_rate.*lbfgs"):
        shoal.ProcessRegressor(process_rate=0.1, **QUICK).fit(smooth(factors, GRID), y)


def test_a_gap_at_the_start_does_not_shift_a_dated_curve(factors, y):
    X, days = smooth(factors, GRID), np.datetime64("2022-01-01") + np.arange(40)
    model = shoal.ProcessRegressor(**QUICK).fit(X, y, times=days)
    plain = shoal.ProcessRegressor(**QUICK).fit(X, y, times=GRID)
    X[:, :, :6] = np.nan
    np.testing.assert_allclose(model.predict(X, days), plain.predict(X), atol=0.01)


def test_the_numbers_of_a_clock_count_from_each_start(factors, y):
    X, clock = smooth(factors, GRID), 1.7e9 + 86400 * np.arange(120)[:, None] + GRID
    model = shoal.ProcessRegressor(**QUICK).fit(X, y, times=clock)
    assert model.score(X, y, times=clock + 1e8) > 0.99


def test_a_list_and_its_padded_array_predict_alike(factors, y):
    X = [smooth(own, np.linspace(850, 1050, 20 + i % 30)) for i, own in enumerate(factors)]
    padded = np.array([np.pad(x, [(0, 0), (0, 50 - len(x[0]))], constant_values=np.nan) for x in X])
    model = shoal.ProcessRegressor(**QUICK).fit(X, y)
    np.testing.assert_allclose(model.predict(padded), model.predict(X), atol=1e-5)


def test_frames_are_matched_by_name(factors, y):
    X = smooth(factors, GRID)
    wide = pd.DataFrame(
        X.reshape(120, -1), columns=[f"{channel}_{i}" for channel in "ab" for i in range(40)]
    )
    frames = [pd.DataFrame(x.T, columns=["a", "b"]) for x in X]
    model = shoal.ProcessRegressor(**QUICK).fit(wide, y)
    assert model.channel_names_ == ["a", "b"]
    for other in (wide[sorted(wide, reverse=True)], [frame[["b", "a"]] for frame in frames]):
        np.testing.assert_allclose(model.predict(other), model.predict(X), atol=1e-5)
    with pytest.raises(shoal.DataError, match=r'"a_8".*start late'):
        model.predict(wide.filter(regex=r"_([89]|\d\d)$"))
    with pytest.raises(shoal.DataError, match="case 1 has 2 steps, far fewer"):
        model.predict(X[:, :, :2])


def test_steps_with_words_for_names_are_found_again(factors):
    months = ["Jan", "Feb", "Mar", "Apr", "May", "Jun"]
    frame = pd.DataFrame(smooth(factors, GRID)[:, 0, ::7], columns=months)
    model = shoal.ProcessRegressor(**QUICK).fit(frame, factors[:, 0])
    assert model.score(frame[sorted(months)].assign(year=2024), factors[:, 0]) > 0.99
    with pytest.raises(shoal.DataError, match=r'lacks 1 step.*"Mar"'):
        model.predict(frame.drop(columns="Mar"))


def test_cross_validation_routes_the_times_of_each_case(factors, y):
    times = [np.linspace(850, 1050, 10 + i % 9) for i in range(120)]
    X, model = list(map(smooth, factors, times)), shoal.ProcessRegressor(**QUICK)
    with config_context(enable_metadata_routing=True):
        assert cross_val_score(model, X, y, params={"times": times}, cv=3).min() > 0.95


@pytest.mark.parametrize("named", ["steps", "channels", "covariates"])
def test_validation_data_is_matched_by_name(named):
    random = np.random.default_rng(0)
    values = random.normal(size=(200, 6, 8))
    y = values[:, :2, 0].sum(axis=1)

    def given(cases, order):
        frames = [pd.DataFrame(case.T, columns=list("abcdef"))[order] for case in values[cases]]
        firsts = pd.concat([frame[:1] for frame in frames])
        if named == "covariates":
            return values[cases, 5], firsts
        return (firsts if named == "steps" else frames), None

    def predictions(order):
        X, covariates = given(slice(150), list("abcdef"))
        held, held_covariates = given(slice(150, None), order)
        model = shoal.ProcessRegressor(solver="adam", random_state=0)
        model.fit(
            X, y[:150], covariates=covariates, eval_set=(held, y[150:], None, held_covariates)
        )
        return model.predict(X, covariates=covariates)

    np.testing.assert_array_equal(predictions(list("fedcba")), predictions(list("abcdef")))
