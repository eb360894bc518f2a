"""`python -m ascend_optypes` behaves as the binary does."""

import os
import signal
import subprocess
import sys

from support import BINARY, DEMO, Case, run, stage_package

MODULE = [sys.executable, "-m", "ascend_optypes"]


class Command(Case):
    def setUp(self):
        super().setUp()
        self.package = stage_package(".")
        os.environ["ASCEND_HOME_PATH"] = str(DEMO / "cann")

    def test_output_and_exit_code_are_those_of_the_binary(self):
        for exit_code, *arguments in ((0, "--version"), (1, "--detect-conflicts", "all"), (2, "--no-such-flag")):
            ours, direct = run(*MODULE, *arguments), run(BINARY, *arguments)
            self.assertEqual((ours.returncode, ours.stdout, ours.stderr), (exit_code, direct.stdout, direct.stderr))

    def test_another_command_on_the_path_is_not_used(self):
        self.put_huaweis_tool_first()
        self.assertRegex(self.succeed(*MODULE, "--version"), r"^optype_collector \d")

    def test_a_closed_pipe_ends_it_quietly(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        done = subprocess.run([*MODULE, "ascend910b"], stdout=writer, stderr=subprocess.PIPE)
        self.assertEqual((done.returncode, done.stderr), (-signal.SIGPIPE, b""))

    def test_a_missing_binary_is_an_error_and_not_a_conflict(self):
        (self.package / "bin/optype_collector").unlink()
        done = run(*MODULE, "--version")
        self.assertEqual(done.returncode, 2)
        self.assertRegex(done.stderr, "^optype_collector: error: cannot run .*: No such file or directory\n$")
