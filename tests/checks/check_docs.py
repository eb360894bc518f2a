"""The docs' examples are real: commands are run, and quoted files and links are compared."""

import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from common import BINARY, DEMO, ROOT, main

BASH = shutil.which("bash")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        (page, block)
        for page in PAGES
        for block in re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)
    ]


class Docs(unittest.TestCase):
    def test_console_examples(self):
        """Each runs in a copy of fixtures/demo, and ends with its exit code. `...` stands for lines left out."""
        self.assertTrue(blocks("console"))
        for page, block in blocks("console"):
            with self.subTest(page=page.name, block=block[:80]), tempfile.TemporaryDirectory() as scratch:
                folder = shutil.copytree(DEMO, Path(scratch).resolve() / "demo")
                lines = block.splitlines()
                self.assertEqual(lines[-2], "$ echo $?")
                script = "\n".join(line[2:] for line in lines if line.startswith("$ "))
                # The READMEs show a machine with no CANN, and no example may see this machine's Python.
                environment = {"PATH": str(Path(BINARY).parent)}
                if not page.name.startswith("README"):
                    environment["ASCEND_HOME_PATH"] = "cann"
                done = subprocess.run([BASH, "-c", script], cwd=folder, env=environment, capture_output=True, text=True)
                shown = [line for line in lines if not line.startswith("$ ")]
                pattern = "".join(r"(?:.*\n)*?" if line == "..." else re.escape(line) + "\n" for line in shown)
                output = (done.stdout + done.stderr).replace(str(folder), "/demo")
                self.assertTrue(re.fullmatch(pattern, output), output)

    def test_quoted_files(self):
        shown = [block for language in ("cpp", "cmake") for _, block in blocks(language)]
        for file in ("main.cpp", "names.cpp", "operator_project/gate.cmake"):
            self.assertIn((ROOT / "tests/consumer" / file).read_text(), shown)

    def test_links(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                if anchor:
                    titles = re.findall(r"^#+ (.*)", target.read_text(), re.M)
                    anchors = [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
                    self.assertIn(anchor, anchors, page.name)

    def test_the_listed_diagnostic_codes_are_those_of_the_table(self):
        codes = set(re.findall(r'ROW\(k\w+, "([a-z-]+)"', (ROOT / "lib/src/model/codes.h").read_text()))
        self.assertIn("json-parse", codes)
        first_cells = " ".join(re.findall(r"^\| (`.*?) \|", (ROOT / "docs/diagnostics.md").read_text(), re.M))
        self.assertEqual(set(re.findall(r"`([a-z-]+)`", first_cells)), codes)


main()
