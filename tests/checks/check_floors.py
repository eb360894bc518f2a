"""Each folder of the library includes only the floors below it."""

import re
import unittest

from common import ROOT, main

BASE = {"util", "model"}
READERS = BASE | {"formats", "cpp", "opdef"}
# What each folder may include besides itself and the public headers.
FLOORS = {
    "util": set(),
    "model": {"util"},
    "cpp": BASE,
    "opdef": BASE | {"cpp"},
    "formats": BASE | {"cpp", "opdef"},
    "cann": READERS,
    "sources": READERS | {"cann"},
    "analysis": READERS | {"cann"},
    "load": READERS | {"cann", "sources", "analysis"},
    "commands": READERS | {"cann", "sources", "analysis", "load"},
    "report": BASE,
    "output": BASE | {"formats", "sources"},
}


class Floors(unittest.TestCase):
    def test_includes_go_down(self):
        folders = [path for path in (ROOT / "lib/src").iterdir() if path.is_dir()]
        self.assertEqual({folder.name for folder in folders}, set(FLOORS))
        for folder in folders:
            allowed = FLOORS[folder.name] | {folder.name, "optype_collector"}
            for file in folder.iterdir():
                included = set(re.findall(r'^#include "([^/"]+)/', file.read_text(), re.M))
                self.assertEqual(included - allowed, set(), file)


main()
