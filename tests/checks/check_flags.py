"""Every flag in --help is in the man page, the completion and the usage page."""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from common import ROOT, main, tool


def flags_in(text):
    return set(re.findall(r"--[a-z][a-z-]+", text))


def with_completion(script, *words, cwd=None):
    command = ["bash", "-c", f'source "$0"; {script}', ROOT / "tools/completion.bash", *words]
    return subprocess.check_output(command, text=True, cwd=cwd)


def complete(*words, cwd=None):
    """Returns the options that were set for bash, and then the replies."""
    script = 'COMP_WORDS=(ascend-optypes "$@"); COMP_CWORD=$#; _optype_collector; echo "${COMPREPLY[*]}"'
    # The real compopt works only at a prompt.
    return with_completion(f'compopt() {{ echo "$*"; }}; {script}', *words, cwd=cwd)


class Flags(unittest.TestCase):
    def setUp(self):
        self.flags = flags_in(tool("--help").stdout)
        self.assertIn("--detect-conflicts", self.flags)

    def test_man_page(self):
        page = (ROOT / "docs/optype_collector.1").read_text().replace("\\-", "-")
        self.assertEqual(flags_in(" ".join(re.findall(r"^\.TP\n(.*)", page, re.M))), self.flags)

    def test_usage_page(self):
        self.assertEqual(self.flags - flags_in((ROOT / "docs/reference/usage.md").read_text()), set())

    def test_completion(self):
        self.assertEqual(flags_in(complete("--")), self.flags)
        self.assertEqual(complete("--format", "j").split(), ["json", "junit"])
        self.assertEqual(complete("--python", "a").split(), ["auto"])
        self.assertEqual(complete("--fail-on", "").split(), ["any", "breaking"])
        self.assertEqual(complete("--config", "n").split(), ["none"])
        self.assertEqual(complete("--check", "a").split(), [])

    def test_both_names_are_completed(self):
        self.assertEqual(with_completion("complete -p ascend-optypes optype_collector").count("-F _optype_"), 2)

    def test_a_base_is_a_revision_or_a_folder(self):
        folders = "-o plusdirs +o default"
        with tempfile.TemporaryDirectory() as top:
            self.assertEqual(complete("--base", "", cwd=top).splitlines(), [folders, ""])
            for command in (
                "init --quiet --initial-branch=main",
                "-c user.name=a -c user.email=a@example.invalid -c commit.gpgsign=false commit -qm A --allow-empty",
                "update-ref refs/tags/v1.0 HEAD",
                "update-ref refs/remotes/origin/main HEAD",
                "branch a$(>made)",
            ):
                subprocess.check_call(["git", *command.split()], cwd=top)
            self.assertEqual(complete("--base", "", cwd=top).splitlines(), [folders, "HEAD main v1.0 origin/main"])
            self.assertEqual(complete("--base", "o", cwd=top).splitlines(), [folders, "origin/main"])
            self.assertFalse(Path(top, "made").exists())


main()
