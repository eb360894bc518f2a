"""What the checks of the built tool share. Each takes the tool's path as its argument."""

import os
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEMO = ROOT / "fixtures/demo"
BINARY = os.path.abspath(sys.argv[1])


def tool(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": DEMO} | options
    return subprocess.run([BINARY, *map(str, arguments)], env={"ASCEND_HOME_PATH": "cann"}, text=True, **options)


def main():
    unittest.main(argv=sys.argv[:1])
