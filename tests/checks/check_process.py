"""What only a real process shows: signals, full disks and special files."""

import functools
import json
import os
import resource
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from common import BINARY, main, tool


class Process(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def test_closed_pipe_ends_it_quietly(self):
        reader, writer = os.pipe()
        os.close(reader)
        done = tool("ascend910b", stdout=writer, restore_signals=False)
        os.close(writer)
        self.assertEqual((done.returncode, done.stderr), (-signal.SIGPIPE, ""))

    def test_full_stdout_beats_a_conflict(self):
        with open("/dev/full", "w") as full:
            done = tool("--detect-conflicts", "ascend910b", stdout=full)
        self.assertEqual(done.returncode, 2)
        self.assertIn("could not be written", done.stderr)

    def test_write_that_fails_midway_leaves_the_earlier_file(self):
        file = self.folder / "snapshot.json"
        file.write_text("earlier")
        done = tool("all", "--snapshot", file, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)))
        self.assertEqual(done.returncode, 2)
        self.assertIn("File too large", done.stdout)
        self.assertEqual([(f.name, f.read_text()) for f in self.folder.iterdir()], [("snapshot.json", "earlier")])

    def test_report_to_redirected_stdout_keeps_the_log(self):
        log = self.folder / "log"
        log.write_text("earlier\n")
        with log.open("a") as out:
            tool("ascend910b", "--report", "junit=/dev/stdout", stdout=out)
        self.assertRegex(log.read_text(), r"(?s)^earlier\n<\?xml.*\[Scan Info\]")

    def test_report_to_a_descriptor_is_appended(self):
        log = self.folder / "log"
        log.write_text("earlier\n")
        with log.open("a") as out:
            tool("ascend910b", "--report", f"junit=/dev/fd/{out.fileno()}", pass_fds=[out.fileno()])
            out.write("later\n")
        self.assertRegex(log.read_text(), r"(?s)^earlier\n<\?xml.*later\n$")

    def test_a_stream_gets_only_the_final_verdict(self):
        done = tool("ascend910b", "--report", "json=/dev/stderr", "--report", "junit=missing/report.xml")
        self.assertEqual(json.loads(done.stderr)["exit_code"], 2)

    def test_a_stream_learns_that_the_allow_file_cannot_be_written(self):
        done = tool("--check", "acme", "--report", "json=/dev/stderr", "--write-allow", "missing/allow.json")
        self.assertEqual(json.loads(done.stderr)["exit_code"], 2)

    def test_a_signal_leaves_no_temporary_file(self):
        names = json.dumps([{"op": f"Name{number}"} for number in range(300)])
        packages = [self.folder / f"{name}.json" for name in "ab"]
        for package in packages:
            package.write_text(names)
        reports = self.folder / "reports"
        reports.mkdir()
        command = [BINARY, "--check", *packages, *(f"--report=json={reports}/{number}" for number in range(20))]
        for number in (signal.SIGTERM, signal.SIGINT):
            restore = functools.partial(signal.signal, number, signal.SIG_DFL)
            with subprocess.Popen(command, env={}, stdout=subprocess.DEVNULL, preexec_fn=restore) as process:
                while process.poll() is None and not any(name.startswith(".") for name in os.listdir(reports)):
                    pass
                process.send_signal(number)
            self.assertEqual(process.returncode, -number)
            self.assertEqual({json.loads(file.read_text())["exit_code"] for file in reports.glob("[0-9]*")}, {1})
            self.assertEqual(list(reports.glob(".*")), [])

    def test_running_out_of_memory_leaves_no_earlier_pass(self):
        def limit_memory():
            resource.setrlimit(resource.RLIMIT_DATA, (48 << 20, 48 << 20))

        if tool("--version", preexec_fn=limit_memory).returncode != 0:
            self.skipTest("a sanitizer needs more memory than that to start")
        report, header = self.folder / "report.xml", self.folder / "mine/op_proto/inc/a.h"
        report.write_text("an earlier pass")
        header.parent.mkdir(parents=True)
        header.write_text(" " * (60 << 20))
        done = tool("--check", self.folder / "mine", "--report", f"junit={report}", preexec_fn=limit_memory)
        self.assertEqual(done.returncode, 2)
        self.assertRegex(report.read_text(), r'name="internal">\s*<error')

    def test_pipe_without_a_reader_does_not_hang(self):
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        for flag, value in (("--report", f"json={pipe}"), ("--allow", pipe), ("--package", pipe), ("--cann", pipe)):
            self.assertEqual(tool("--detect-conflicts", "all", flag, value, timeout=60).returncode, 2, flag)
        self.assertTrue(pipe.is_fifo())


main()
