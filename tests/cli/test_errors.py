"""Each failure is one message that names the cause, and the earlier model survives it."""

from pathlib import Path

import pytest

ROWS = "".join(f"{i},{i % 7},{2 * i + 0.5}\n" for i in range(100))


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("train absent.csv -t y", 1, "absent.csv"),
        ("train header.csv -t y", 1, "no rows"),
        ("train cell.csv -t y", 1, "line 102"),
        ("train ragged.csv -t y", 1, "line 102"),
        ("train table.parquet -t y", 1, "read_parquet"),
        ("train good.csv -t z", 2, "z"),
        ("train good.csv", 2, "--target"),
        ("train good.csv -t y --hiden 3", 2, "--hiden"),
        ("train good.csv -t y --dropout 2", 2, "dropout"),
        ("train good.csv -t y --solver adam --momentum 0.5", 2, "--momentum has no effect"),
        ("train good.csv -t y --solver sgd --learning-rate-init 1e6", 1, "diverged in epoch"),
        ("predict damaged.shoal good.csv", 1, "checksum"),
        ("predict good.csv good.csv", 1, "not a Shoal model"),
        ("predict m.shoal narrow.csv", 1, '"b"'),
    ],
)
def test_a_failure_names_its_cause(cli, words, status, cause):
    Path("good.csv").write_text("a,b,y\n" + ROWS)
    Path("header.csv").write_text("a,b,y\n")
    Path("cell.csv").write_text("a,b,y\n" + ROWS + "1,oops,2\n")
    Path("ragged.csv").write_text("a,b,y\n" + ROWS + "1,2\n" + ROWS)
    Path("narrow.csv").write_text("a,y\n1,2\n")
    Path("table.parquet").write_bytes(b"PAR1\x15\x04\x15\0\0PAR1")
    cli("train", "good.csv", "-t", "y", "-o", "m.shoal", "--epochs", 1)
    model = Path("m.shoal").read_bytes()
    Path("damaged.shoal").write_bytes(model[:-1] + bytes([model[-1] ^ 1]))
    files = set(Path().iterdir())

    output = ["-o", "m.shoal"] if words.startswith("train") else []
    run = cli(*words.split(), *output, "--no-verbose", status=status)
    assert run.stderr.count("shoal: error: ") == 1
    assert cause in run.stderr
    assert run.stdout == ""
    assert Path("m.shoal").read_bytes() == model
    assert set(Path().iterdir()) == files


def test_an_output_never_replaces_an_input(cli):
    Path("good.csv").write_text("a,b,y\n" + ROWS)
    cli("train", "good.csv", "-t", "y", "-o", "./good.csv", status=2)
    assert Path("good.csv").read_text() == "a,b,y\n" + ROWS
