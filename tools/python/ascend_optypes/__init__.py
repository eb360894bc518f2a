"""Finds conflicts between the operator names of Ascend CANN packages.

Each function runs optype_collector once, with this process's `os.environ`, and returns its report. Keywords are the
tool's flags. Conflicts and unreadable input are in the report; only arguments that the tool refuses raise UsageError.
"""

from __future__ import annotations

import glob
import os
import sys
from collections.abc import Iterable
from typing import Literal, Union

from ._parts import parse as _parse
from ._report import (
    Attribute,
    Conflict,
    Diagnostic,
    Distribution,
    Operand,
    Pair,
    Provider,
    Report,
    Resolution,
    Signature,
)
from ._tool import ToolError, UsageError, executable
from ._tool import run as _run_tool

__all__ = [
    "Attribute",
    "Conflict",
    "Diagnostic",
    "Distribution",
    "Operand",
    "Pair",
    "Provider",
    "Report",
    "Resolution",
    "Signature",
    "ToolError",
    "UsageError",
    "check",
    "detect_conflicts",
    "doctor",
    "executable",
    "which",
]

_Path = Union[str, "os.PathLike[str]"]
_Paths = Union[_Path, Iterable[_Path]]
_Scope = Literal["aicore", "full"]
_FailOn = Literal["any", "breaking"]


def check(
    *paths: _Path,
    names: str | Iterable[str] = (),
    soc: str | None = None,
    cann: _Path | None = None,
    allow: _Path | None = None,
    exclude: str | Iterable[str] = (),
    scope: _Scope | None = None,
    python: _Paths = (),
    config: _Path | None = None,
    base: _Path | None = None,
    renamed: str | Iterable[str] = (),
    fail_on: _FailOn | None = None,
    no_ignore: bool = False,
) -> Report:
    """Checks that the operator names of checkouts or built packages, and `names`, are free, as `--check` does.

    It takes the settings of the nearest optypes.json, unless `config` names another project file or is "none".

    With neither paths nor names, it checks the project file's paths, or else the current folder. An empty list of paths
    is no different, so pass the folder that holds your packages, and not the matches of a pattern.

    It searches no site-packages unless `python` names some, so that the verdict on a checkout does not depend on what
    pip has installed.

    `base` is a git revision, such as "main", or an earlier checkout of the project. Its conflicts count as allowed.
    `renamed` has operators' old names, which are searched for in every text file. With `fail_on="breaking"`, a conflict
    that breaks no caller is allowed. With `no_ignore`, the files that git ignores are read too.
    """
    flags = _flags(
        name=names, soc=soc, cann=cann, allow=allow, exclude=exclude, scope=scope, python=python, config=config
    )
    return _run(["--check", *flags, *_flags(base=base, renamed=renamed, fail_on=fail_on, no_ignore=no_ignore)], paths)


def detect_conflicts(
    soc: str = "all",
    *,
    packages: _Paths = (),
    cann: _Path | None = None,
    allow: _Path | None = None,
    scope: _Scope | None = None,
    strict: bool = False,
    python: _Paths | None = None,
    fail_on: _FailOn | None = None,
    no_ignore: bool = False,
) -> Report:
    """Finds the names that two packages declare, among those installed and `packages`."""
    flags = _flags(package=packages, cann=cann, allow=allow, scope=scope, python=_site_folders(python), strict=strict)
    return _run([f"--detect-conflicts={soc}", *flags, *_flags(fail_on=fail_on, no_ignore=no_ignore)])


def which(
    name: str,
    *more_names: str,
    soc: str | None = None,
    packages: _Paths = (),
    cann: _Path | None = None,
    scope: _Scope | None = None,
    strict: bool = False,
    python: _Paths | None = None,
    no_ignore: bool = False,
) -> Report:
    """Finds who declares each name, and who wins in this process. The result is in `Report.answers`."""
    flags = _flags(package=packages, cann=cann, scope=scope, python=_site_folders(python), strict=strict)
    return _run([*_flags(which=(name, *more_names), no_ignore=no_ignore), *flags], () if soc is None else soc)


def doctor(
    soc: str | None = None,
    *,
    packages: _Paths = (),
    cann: _Path | None = None,
    scope: _Scope | None = None,
    strict: bool = False,
    python: _Paths | None = None,
    no_ignore: bool = False,
) -> Report:
    """Finds hazards in this process's set-up. Each is a diagnostic, with its fix."""
    flags = _flags(package=packages, cann=cann, scope=scope, python=_site_folders(python), strict=strict)
    return _run(["--doctor", *flags, *_flags(no_ignore=no_ignore)], () if soc is None else soc)


def _site_folders(given: _Paths | None) -> _Paths:
    """Defaults to where this process finds distributions. The tool could only guess that from the shell's variables."""
    if given is not None:
        return _values(given) or "none"
    folders = dict.fromkeys(os.path.abspath(entry) for entry in sys.path)
    return [folder for folder in folders if glob.glob(f"{glob.escape(folder)}/*.dist-info")] or "none"


def _values(given: _Paths) -> list[str]:
    return [os.fsdecode(value) for value in ([given] if isinstance(given, (str, os.PathLike)) else given)]


def _flags(*, strict: bool = False, no_ignore: bool = False, **flags: _Paths | None) -> list[str]:
    """Joins each value to its flag, so that one which starts with a dash stays a value."""
    named = {flag.replace("_", "-"): given for flag, given in flags.items() if given is not None}
    joined = [f"--{flag}={value}" for flag, given in named.items() for value in _values(given)]
    return joined + [flag for flag, is_on in (("--strict", strict), ("--no-ignore", no_ignore)) if is_on]


def _run(flags: list[str], positionals: _Paths = ()) -> Report:
    values = _values(positionals)
    return _parse(*_run_tool([*flags, "--", *values] if values else flags))
