"""The docs' examples are real: commands are run, and quoted files and links are compared."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from common import BINARY, DEMO, ROOT, main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        (page, block) for page in PAGES for block in re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)
    ]


class Docs(unittest.TestCase):
    def test_console_examples(self):
        """Each runs in a copy of fixtures/demo, or in the root if it names that. `...` stands for lines left out."""
        self.assertTrue(blocks("console"))
        for page, block in blocks("console"):
            with self.subTest(page=page.name, block=block[:80]), tempfile.TemporaryDirectory() as scratch:
                folder = shutil.copytree(DEMO, Path(scratch).resolve() / "demo")
                subprocess.run([BINARY, "all", "--cann", "cann", "--snapshot", "cann.json"], cwd=folder, capture_output=True)
                lines = block.splitlines()
                script = "\n".join(line[2:] for line in lines if line.startswith("$ "))
                if "fixtures/demo" in script:
                    folder, script = ROOT, script.replace("build/optype_collector", "optype_collector")
                environment = {"PATH": f"{Path(BINARY).parent}:{os.defpath}", "ASCEND_HOME_PATH": "cann"}
                done = subprocess.run(["bash", "-c", script], cwd=folder, env=environment, capture_output=True, text=True)
                pattern = "".join(
                    r"(?:.*\n)*?" if line == "..." else re.escape(line) + "\n" for line in lines if not line.startswith("$ ")
                )
                output = (done.stdout + done.stderr).replace(str(folder), "/demo")
                self.assertTrue(re.fullmatch(pattern + r"\n*", output), output)

    def test_quoted_files(self):
        shown = [block for language in ("cpp", "cmake") for _, block in blocks(language)]
        self.assertIn((ROOT / "tests/consumer/main.cpp").read_text(), shown)
        self.assertIn((ROOT / "tests/consumer/operator_project/gate.cmake").read_text(), shown)

    def test_links(self):
        for page in PAGES:
            for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_every_diagnostic_code_is_listed(self):
        source = "".join(file.read_text() for file in (ROOT / "lib/src").rglob("*.cpp"))
        codes = set(re.findall(r'(?:\b(?:warning|error|gap|finding|InputError|to_error)\)?\(|return \{)\s*"([a-z-]+)",', source))
        self.assertIn("json-parse", codes)
        listed = set(re.findall(r"`([a-z-]+)`", (ROOT / "docs/diagnostics.md").read_text()))
        self.assertEqual(codes - listed, set())


main()
