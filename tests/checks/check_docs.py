"""The docs' examples are real: commands are run, and quoted files and links are compared."""

import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from common import BINARY, DEMO, ROOT, main

BASH = shutil.which("bash")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
TOOL = "(?:ascend-optypes|optype_collector)"
PAGES_WITH_CANN = {"troubleshooting.md", "upgrading.md"}


def blocks(language):
    return [
        (page, block)
        for page in PAGES
        for block in re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)
    ]


def run_in_demo(script, has_cann):
    """Returns the process, and its output with the folder shown as /demo."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(DEMO, Path(scratch).resolve() / "demo")
        # No example may see this machine's Python.
        tools = Path(scratch, "bin")
        tools.mkdir()
        for name in ("ascend-optypes", "optype_collector"):
            (tools / name).symlink_to(Path(BINARY).resolve())
        for name in ("cp", "git", "mkdir", "mv", "sed"):
            (tools / name).symlink_to(shutil.which(name))
        environment = {"PATH": str(tools), "base": "main"}
        if has_cann:
            environment["ASCEND_HOME_PATH"] = "cann"
        done = subprocess.run([BASH, "-c", script], cwd=folder, env=environment, capture_output=True, text=True)
        return done, (done.stdout + done.stderr).replace(str(folder), "/demo")


class Docs(unittest.TestCase):
    def test_console_examples(self):
        """Each runs in a copy of fixtures/demo, and ends with its exit code. `...` stands for lines left out."""
        self.assertTrue(blocks("console"))
        for page, block in blocks("console"):
            with self.subTest(page=page.name, block=block[:80]):
                lines = block.splitlines()
                self.assertEqual(lines[-2], "$ echo $?")
                script = "\n".join(line[2:] for line in lines if line.startswith("$ "))
                _, output = run_in_demo(script, page.name in PAGES_WITH_CANN)
                shown = [line for line in lines if not line.startswith("$ ")]
                pattern = "".join(r"(?:.*\n)*?" if line == "..." else re.escape(line) + "\n" for line in shown)
                self.assertTrue(re.fullmatch(pattern, output), output)

    def test_every_other_command_is_taken(self):
        """The commands in recipes, tables and sentences run to a report, whatever its verdict."""
        commands = {line for page in PAGES for line in re.findall(rf"`({TOOL} (?!@)[^`]+)`", page.read_text())}
        for _, block in blocks("sh") + blocks("yaml"):
            block = block.replace("/oc IMAGE", "ascend-optypes")
            commands |= set(re.findall(rf"{TOOL} (?:--|all ).*", block))
        self.assertGreater(len(commands), 15)
        for command in sorted(commands):
            with self.subTest(command=command):
                done, _ = run_in_demo(command, has_cann=True)
                self.assertEqual((done.stderr, bool(done.stdout)), ("", True))

    def test_recipes_avoid_the_name_that_huaweis_tool_has_too(self):
        recipes = blocks("yaml") + blocks("cmake") + [each for each in blocks("sh") if each[0].name == "adopting.md"]
        self.assertGreater(len(recipes), 5)
        for page, block in recipes:
            self.assertNotRegex(block, r"(?<!find_package\()optype_collector(?!::)", page.name)

    def test_the_chinese_readme_has_the_same_commands(self):
        english, chinese = (
            re.findall(rf"(?:{TOOL}|tools/dev\.sh) [-a-z][^`#\n]*", (ROOT / name).read_text())
            for name in ("README.md", "docs/README.zh-CN.md")
        )
        self.assertEqual(
            {each.strip() for each in english if "--" in each}, {each.strip() for each in chinese if "--" in each}
        )

    def test_quoted_files(self):
        shown = [block for language in ("cpp", "cmake") for _, block in blocks(language)]
        for file in ("main.cpp", "names.cpp", "operator_project/gate.cmake", "tool_project/target.cmake"):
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

    def test_the_diagnostics_page_is_made_from_the_table(self):
        made = subprocess.check_output([sys.executable, ROOT / "tools/diagnostics_page.py"], text=True)
        self.assertIn("`json-parse`", made)
        self.assertEqual((ROOT / "docs/reference/diagnostics.md").read_text(), made)


main()
