"""Runs the binary that the wheel carries."""

from __future__ import annotations

import json
import os
import subprocess
import threading
from typing import Any


class UsageError(ValueError):
    """The tool refused its arguments. The message is the tool's own."""


class ToolError(RuntimeError):
    """The tool could not be started, or ended without a report."""


def executable() -> str:
    """Returns the path of this package's own optype_collector."""
    return os.path.join(os.path.dirname(os.path.abspath(__file__)), "bin", "optype_collector")


def run(arguments: list[str]) -> tuple[dict[str, Any], str]:
    """Returns the JSON report and the text for people, both from one run."""
    reader, writer = os.pipe()
    received = bytearray()

    def receive() -> None:
        with open(reader, "rb") as pipe:
            received.extend(pipe.read())

    # Either output can fill its pipe, so both are read at once.
    thread = threading.Thread(target=receive, daemon=True)
    thread.start()
    try:
        done = subprocess.run(
            [executable(), f"--report=json=/dev/fd/{writer}", *arguments],
            env=os.environ,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            pass_fds=[writer],
        )
    except OSError as failure:
        raise ToolError(f"cannot run {executable()}: {failure.strerror}") from failure
    finally:
        os.close(writer)
    thread.join()

    complaint = done.stderr.decode(errors="replace").strip()
    if done.returncode == 2 and complaint and not received:
        raise UsageError(complaint)
    if done.returncode not in (0, 1, 2) or not received:
        raise ToolError(f"optype_collector failed with status {done.returncode}\n{complaint}".strip())
    return json.loads(received), done.stdout.decode(errors="replace").rstrip("\n")
