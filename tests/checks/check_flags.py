"""Every flag in --help is in the man page, the completion and the usage page."""

import re
import subprocess
import unittest

from common import ROOT, main, tool


def flags_in(text):
    return set(re.findall(r"--[a-z][a-z-]+", text))


def complete(*words):
    script = 'source "$0"; COMP_WORDS=(optype_collector "$@"); COMP_CWORD=$#; _optype_collector; echo "${COMPREPLY[*]}"'
    return subprocess.check_output(["bash", "-c", script, ROOT / "tools/completion.bash", *words], text=True)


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


main()
