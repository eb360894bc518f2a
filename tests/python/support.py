"""What the tests of the Python package share. The variable OPTYPE_COLLECTOR names the built tool."""

import atexit
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).resolve().parents[2]
DEMO = ROOT / "fixtures/demo"
BINARY = Path(os.environ["OPTYPE_COLLECTOR"]).resolve()
OPERATOR_FILE = "csrc/op_host/acme_def.cpp"
GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]


def stage_package(folder):
    """Lays the package out as its wheel does, around the tool that is already built."""
    package = shutil.copytree(ROOT / "tools/python/ascend_optypes", Path(folder, "ascend_optypes"))
    (package / "bin").mkdir()
    (package / "bin/optype_collector").symlink_to(BINARY)
    return package


STAGE = tempfile.mkdtemp()
atexit.register(shutil.rmtree, STAGE)
stage_package(STAGE)
sys.path.insert(0, STAGE)

import ascend_optypes as ascend_optypes  # noqa: E402


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)
    return Path(path)


def run(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)


def write_package(folder, names, socs=("ascend910b",)):
    for soc in socs:
        operators = {name: {"input0": {"name": "x"}, "output0": {"name": "y"}} for name in names}
        write(f"{folder}/op_impl/ai_core/tbe/config/{soc}/aic-{soc}-ops-info.json", json.dumps(operators))
    return Path(folder).resolve()


def copy_project(folder, operator="AcmeOwnOperator"):
    project = shutil.copytree(ROOT / "fixtures/project", Path(folder))
    source = project / OPERATOR_FILE
    source.write_text(source.read_text().replace("AcmeOwnOperator", operator))
    return project


def copy_repository(folder):
    """Copies the packaging. Its CMake project only installs the built tool, since a C++ build takes minutes."""
    shutil.copytree(ROOT / "tools", Path(folder, "tools"))
    Path(folder, "lib").mkdir()
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", folder)
    write(
        f"{folder}/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.18)\n"
        "project(optype_collector VERSION 7.8.9 LANGUAGES NONE)\n"
        f'install(PROGRAMS "{BINARY}" DESTINATION bin RENAME ascend-optypes COMPONENT cli)\n',
    )
    return Path(folder).resolve()


class Case(unittest.TestCase):
    """Runs each test in an empty folder, with none of the user's CANN, Python or git settings."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(scratch.name)
        kept = {name: value for name, value in os.environ.items() if name in ("PATH", "CXX", "LD_LIBRARY_PATH")}
        self.patch(mock.patch.dict(os.environ, kept, HOME=scratch.name, clear=True))

    def patch(self, patcher):
        patcher.start()
        self.addCleanup(patcher.stop)

    def put_first_on_path(self, name, script):
        write(f"first/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)
        os.environ["PATH"] = f"{os.path.abspath('first')}:{os.environ['PATH']}"

    def put_huaweis_tool_first(self):
        self.put_first_on_path("optype_collector", 'echo "error: unrecognized arguments: $*" >&2; exit 2')

    def succeed(self, *command, **options):
        done = run(*command, **options)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout
