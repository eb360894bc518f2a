#!/usr/bin/env python3
"""Prints docs/reference/diagnostics.md, which is made from the table of diagnostic codes."""

import re
from pathlib import Path

TABLE = Path(__file__).resolve().parents[1] / "lib/src/model/code_table.h"
ROW = re.compile(r'^ROW\(\w+,\s+"([a-z-]+)",\s+(\w+),\s+"([^"]+)",\s+"([^"]+)"\)$', re.M)
# What the page shows as code: a flag with its command or value, a file's name, and a path or a variable.
LITERAL = re.compile(
    r"python3 -m \w+|git sparse-checkout disable"
    r"|(?:git submodule update --init |git fetch |optype_collector )?--[a-z-]+"
    r"(?: (?:auto|aicore|breaking|full|none|PATH|FILE|NAME)\b| @\d\.\d)?"
    r"|[\w/]*\.(?:json|JSON|ini|info|sh|so)\b"
    r"|\w*[_/](?:[\w/=,-]*[\w/])?"
)

INTRODUCTION = """# Diagnostics

<!-- Made from lib/src/model/code_table.h: tools/diagnostics_page.py > docs/reference/diagnostics.md -->

A diagnostic is a warning or an error that a run reports beside its conflicts. In JSON, each has a
`code`, a `severity` and a `message`, and often a `path` and a `fix`. Its `impact` is `incomplete` if
something was not read, `finding` if it makes the run exit with 1, and otherwise `none`. A program
should match on the code, which never changes, and not on the wording.

Some of these count for more in a *strict run*, which is one with `--check` or `--strict`.
"""

# The title of each section, its opening, and the weights of its rows.
SECTIONS = [
    (
        "Incomplete scans",
        "Something that may declare an operator was not read. These are warnings, but in a strict run and\n"
        "with `--snapshot` they are errors. If the file belongs to a package that you named as a PATH, or if\n"
        "there are too many packages, they are errors in any run. The [limits](usage.md#size-limits) are listed\n"
        "with the flags. `--detect-conflicts` also makes errors of\n"
        "[those that CANN may load](usage.md#incomplete-scans).",
        {"gap"},
    ),
    ("Errors", "The run has no verdict, and exits with 2.", {"error", "strict_error"}),
    ("Findings of a strict run", "These are warnings, but a strict run exits with 1 for them.", {"strict_finding"}),
    ("Hazards", "These come from `--doctor`, and make it exit with 1. The first does so for `--renamed`.", {"hazard"}),
    ("Other warnings", "These never change the exit code.", {"note"}),
]


def cell(sentence: str) -> str:
    return LITERAL.sub(r"`\g<0>`", sentence)


def page(table: str) -> str:
    rows = ROW.findall(re.sub(r'"\n +"', "", table))  # A long text goes on in the next line.
    if len(rows) != table.count("\nROW("):
        raise ValueError("a row of the table has another form than the others")
    parts = [INTRODUCTION]
    for title, opening, weights in SECTIONS:
        lines = [
            f"| `{name}` | {cell(cause)} | {cell(fix)} |\n" for name, weight, cause, fix in rows if weight in weights
        ]
        parts.append(f"## {title}\n\n{opening}\n\n| Code | Cause | Usual fix |\n|---|---|---|\n{''.join(lines)}")
    return "\n".join(parts)


if __name__ == "__main__":
    print(page(TABLE.read_text()), end="")
