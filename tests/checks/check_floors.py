"""Each folder of the library includes only the floors below it."""

import re
import unittest

from common import ROOT, main

BASE = {"util", "model"}
READERS = BASE | {"cpp", "opdef", "formats", "cann"}
INPUT = ["files", "archives", "sources", "checkout", "search"]
ANALYSIS = ["compare", "conflicts", "advice", "hazards", "policy"]


def stacked(folders, ground):
    """Each of the folders may include the ground, and those before it."""
    return {folder: ground | set(folders[:place]) for place, folder in enumerate(folders)}


# What each folder may include besides itself and the public headers.
FLOORS = {
    **stacked(["util", "model", "cpp", "opdef", "formats", "cann"], set()),
    # The two stacks know nothing of each other, so a walk only collects, and analysis opens no file.
    **stacked(INPUT, READERS),
    **stacked(ANALYSIS, READERS),
    **stacked(["load", "commands"], READERS | set(INPUT) | set(ANALYSIS)),
    "report": BASE,
    "output": BASE | {"formats", "files", "archives"},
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

    def test_each_source_file_has_its_header(self):
        """A file that only implements a public header needs none."""
        sources = (ROOT / "lib/src").glob("*/*.cpp")
        without = {file.stem for file in sources if not file.with_suffix(".h").exists()}
        self.assertEqual(without, {"names", "render", "resolution"})


main()
