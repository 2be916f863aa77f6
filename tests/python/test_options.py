import inspect
import runpy
from pathlib import Path

import pytest

import shoal
from shoal import _core

ROOT = Path(__file__).parents[2]


def test_the_signatures_and_the_manual_follow_the_option_table():
    generate = runpy.run_path(ROOT / "scripts/write_options.py")["generated_files"]
    for path, text in generate(_core.describe_options()).items():
        assert path.read_text(encoding="utf-8") == text, "run scripts/write_options.py"


def test_each_parameter_is_a_flag(cli):
    usage = cli("train", "--help").stdout
    for name in inspect.signature(shoal.MLPClassifier).parameters:
        assert "--" + name.replace("_", "-") in usage


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dropout": 1}, r"dropout is 1.*\[0, 1\)"),
        ({"solver": "newton"}, "solver.*newton.*adam"),
        ({"max_iter": 2.5}, "max_iter is 2.5"),
        ({"alpha": float("nan")}, "alpha.*nan"),
        ({"loss": "poisson"}, "does not suit classes"),
        ({"class_weight": {7: 1}}, "class_weight names"),
        ({"hidden_layer_sizes": (10**6, 10**6)}, "limit"),
    ],
)
def test_a_bad_value_is_named(blobs, options, message):
    with pytest.raises(shoal.OptionError, match=message):
        shoal.MLPClassifier(**options).fit(*blobs)


def test_an_option_without_effect_warns(blobs):
    with pytest.warns(shoal.UnusedOptionWarning, match="momentum.*adam"):
        shoal.MLPClassifier(solver="adam", momentum=0.5, max_iter=1).fit(*blobs)


def test_progress_and_threads_do_not_change_the_file(blobs, capsys):
    shoal.MLPClassifier(n_jobs=1).fit(*blobs).save("quiet.shoal")
    assert capsys.readouterr() == ("", "")
    shoal.MLPClassifier(n_jobs=3, verbose=True).fit(*blobs).save("loud.shoal")
    assert "classification" in capsys.readouterr().err
    assert Path("quiet.shoal").read_bytes() == Path("loud.shoal").read_bytes()
