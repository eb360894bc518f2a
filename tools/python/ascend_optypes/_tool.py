"""Runs the binary that the wheel carries."""

from __future__ import annotations

import os
import subprocess


class UsageError(ValueError):
    """The tool refused its arguments. The message is the tool's own."""


class ToolError(RuntimeError):
    """The tool could not be started, or ended without a report."""


def executable() -> str:
    """Returns the path of this package's own optype_collector."""
    return os.path.join(os.path.dirname(os.path.abspath(__file__)), "bin", "optype_collector")


def run(arguments: list[str]) -> tuple[list[bytes], str]:
    """Returns the lines of the JSON report in parts, and the text for people, both from one run."""
    try:
        done = subprocess.run(
            [executable(), "--for-python", *arguments], env=os.environ, stdin=subprocess.DEVNULL, capture_output=True
        )
    except OSError as failure:
        raise ToolError(f"cannot run {executable()}: {failure.strerror}") from failure

    complaint = done.stderr.decode(errors="replace").strip()
    if done.returncode == 2 and complaint and not done.stdout:
        raise UsageError(complaint)
    parts, empty_line, text = done.stdout.partition(b"\n\n")
    if done.returncode not in (0, 1, 2) or not empty_line:
        raise ToolError(f"optype_collector failed with status {done.returncode}\n{complaint}".strip())
    return parts.split(b"\n"), text.decode(errors="replace").rstrip("\n")
