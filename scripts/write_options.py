"""Writes the Python signature and docs/options.md from the library's option table.

Run it with the Python of an environment that holds the changed build.
"""

from __future__ import annotations

import json
import textwrap
from itertools import groupby
from pathlib import Path
from typing import Any

Spec = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
TYPES = {
    "boolean": "bool",
    "integer": "int",
    "real": "float",
    "ramp": "float | tuple[float, float]",
    "sizes": "Sequence[int] | int",
    "words": "Sequence[str | float]",
    "class_weights": 'Mapping[Any, float] | Literal["balanced"]',
}
BOOSTED = {"n_estimators": {"default": 20}}
POSITIONAL = 2  # as in scikit-learn's MLP


def literal(value: Any) -> str:
    if isinstance(value, str):
        return json.dumps(value)
    return repr(tuple(value) if isinstance(value, list) else value)


def annotation(spec: Spec) -> str:
    if spec["name"] == "random_state":
        return "Seed"
    if spec["type"] == "choice":
        return "str"
    empty = {"auto": ' | Literal["auto"]', "None": " | None"}.get(str(spec["default"]), "")
    return TYPES[spec["type"]] + empty


def parameter_doc(spec: Spec) -> str:
    text = f"{spec['help']} It takes {spec['constraint']}."
    indent = " " * 8
    body = textwrap.fill(text, 100, initial_indent=indent, subsequent_indent=indent)
    return f"    {spec['name']} : default={literal(spec['default'])}\n{body}\n"


def options_class(name: str, specs: list[Spec]) -> list[str]:
    parameters = [f"{s['name']}: {annotation(s)} = {literal(s['default'])}," for s in specs]
    parameters.insert(POSITIONAL, "*,")
    return [
        "",
        "",
        f"class {name}(BaseEstimator):",
        "    def __init__(",
        "        self,",
        *(f"        {parameter}" for parameter in parameters),
        "    ) -> None:",
        *(f"        self.{spec['name']} = {spec['name']}" for spec in specs),
    ]


def python_module(specs: list[Spec]) -> str:
    tabular = [spec for spec in specs if spec["group"] != "Curves"]
    boosted = [spec | BOOSTED.get(spec["name"], {}) for spec in tabular]
    network = [spec for spec in tabular if spec["group"] != "Boosting"]
    lines = [
        '"""The estimators\' options. scripts/write_options.py writes this file."""',
        "",
        "from __future__ import annotations",
        "",
        "from collections.abc import Mapping, Sequence",
        "from typing import Any, Literal",
        "",
        "import numpy as np",
        "from sklearn.base import BaseEstimator",
        "",
        "Seed = int | np.random.RandomState | np.random.Generator | None",
        "",
        "# The library's, from which only differences are passed on.",
        "DEFAULTS: dict[str, Any] = {",
        *(f"    {literal(spec['name'])}: {literal(spec['default'])}," for spec in specs),
        "}",
        "",
        'NETWORK_DOC = """',
        "".join(map(parameter_doc, network)) + '"""',
        "",
        'BOOSTING_DOC = """',
        "".join(parameter_doc(s) for s in boosted if s["group"] == "Boosting") + '"""',
        "",
        'PROCESS_DOC = """',
        "".join(parameter_doc(s) for s in specs if s not in network) + '"""',
        *options_class("NetworkOptions", network),
        *options_class("BoostingOptions", boosted),
        *options_class("ProcessOptions", specs),
    ]
    return "\n".join(lines) + "\n"


def manual_page(specs: list[Spec]) -> str:
    lines = [
        "# Options",
        "",
        "<!-- scripts/write_options.py writes this page. -->",
        "",
        "Each option is a parameter of the Python estimators, a field of `shoal::Options`, and a",
        "flag of `shoal train` and `shoal cv`. The flag is the name in kebab case, a boolean is",
        "`--name` or `--no-name`, and commas separate a list. An option that has no effect on a",
        "run is an error on the command line and an `UnusedOptionWarning` in Python.",
        "[Defaults](defaults.md) says what `auto` chooses.",
    ]
    for group, members in groupby(specs, lambda spec: spec["group"]):
        lines += [
            "",
            f"## {group}",
            "",
            "| Name | Default | Values | Meaning |",
            "|---|---|---|---|",
        ]
        for spec in members:
            short = f" (`{spec['short_flag']}`)" if spec["short_flag"] else ""
            default = "none" if spec["default"] is None else json.dumps(spec["default"]).strip('"')
            lines.append(
                f"| `{spec['name']}`{short} | {default} | {spec['constraint']} | {spec['help']} |"
            )
    return "\n".join(lines) + "\n"


def generated_files(table: str) -> dict[Path, str]:
    specs = json.loads(table)
    return {
        ROOT / "python/shoal/_options.py": python_module(specs),
        ROOT / "docs/options.md": manual_page(specs),
    }


if __name__ == "__main__":
    from shoal import _core

    for path, text in generated_files(_core.describe_options()).items():
        path.write_text(text, encoding="utf-8")
