"""The manual's examples run, and so does a C++ project built on the installed library."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

import shoal

ROOT = Path(__file__).parents[1]


def examples(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert found
    return found


@pytest.mark.filterwarnings("ignore::shoal.OmissionWarning")
def test_the_examples_run(cli):
    for line in examples("README.md", "sh")[0].splitlines():
        cli(*shlex.split(line)[1:])
    assert cli.json("eval", "pumps.shoal", "new.csv")["accuracy"] > 0.9
    assert Path("predictions.csv").read_text().startswith("prediction,proba_no,proba_yes,serial\n")
    for line in examples("docs/curves.md", "sh")[0].splitlines():
        cli(*shlex.split(line)[1:])
    pages = ("usage", "solvers", "boosting", "swarms", "curves")
    for page in ("README", *(f"docs/{name}" for name in pages)):
        for code in examples(f"{page}.md", "python"):
            exec(code, {})


@pytest.mark.skipif("SHOAL_BUILD" not in os.environ, reason="SHOAL_BUILD is not set")
def test_a_project_builds_on_the_installed_library(cli, tmp_path):
    cli("generate", "-o", "pumps.csv")
    for command in (
        ["cmake", "--install", os.environ["SHOAL_BUILD"], "--prefix", tmp_path / "prefix"],
        [
            "cmake",
            "-S",
            ROOT / "examples/cpp",
            "-G",
            "Ninja",
            f"-DCMAKE_PREFIX_PATH={tmp_path}/prefix",
        ],
        ["cmake", "--build", "."],
        ["./train_table", "pumps.csv", "pumps.csv", "fails", "cpp.shoal"],
        [
            "prefix/bin/shoal",
            "train",
            "pumps.csv",
            "-t",
            "fails",
            "--hidden",
            "64,64",
            "-o",
            "m.shoal",
        ],
    ):
        subprocess.run(command, check=True, timeout=120)
    assert Path("cpp.shoal").read_bytes() == Path("m.shoal").read_bytes()
    assert list(shoal.load("cpp.shoal").classes_) == ["no", "yes"]
