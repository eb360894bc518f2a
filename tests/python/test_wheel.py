"""How a wheel is packed, and how its notices are gathered. Nothing here rebuilds the tool."""

import os
import platform
import re
import shutil
import sys
import unittest
import zipfile
from pathlib import Path

from support import BINARY, DEMO, ROOT, Case, copy_repository, run, write

MACHINE = platform.machine()
NOTICES = "THIRD_PARTY_NOTICES.txt"


def pack(repository, target="wheel"):
    command = [sys.executable, "-B", "-m", "hatchling", "build", "-t", target, "-d", os.path.abspath("dist")]
    return run(*command, cwd=repository / "tools/python")


class LinkingCase(Case):
    def link_statically(self, output, *flags):
        write("main.cpp", "int main() {}\n")
        self.succeed(os.environ.get("CXX", "c++"), "-c", "main.cpp")
        self.succeed(os.environ.get("CXX", "c++"), "-static", "main.o", "-o", output, *flags)


class Wheel(LinkingCase):
    def setUp(self):
        super().setUp()
        Path("prefix/bin").mkdir(parents=True)

    def packed(self, repository):
        done = pack(repository)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        (wheel,) = Path("dist").iterdir()
        return wheel

    def packed_from_prefix(self):
        os.environ["ASCEND_OPTYPES_PREFIX"] = os.path.abspath("prefix")
        return self.packed(ROOT)

    def test_a_packed_build_installs_and_runs(self):
        shutil.copy(BINARY, "prefix/bin/ascend-optypes")
        write(f"prefix/share/doc/optype_collector/{NOTICES}", "The notices.\n")
        wheel = self.packed_from_prefix()
        banner = self.succeed(BINARY, "--version")
        self.assertEqual(wheel.name.split("-")[:4], ["ascend_optypes", banner.split()[1], "py3", "none"])
        with zipfile.ZipFile(wheel) as archive:
            self.assertEqual(archive.read(f"ascend_optypes/{NOTICES}"), b"The notices.\n")
            self.assertIn("ascend_optypes/py.typed", archive.namelist())

        self.succeed(sys.executable, "-m", "venv", "--without-pip", "venv")
        self.succeed(sys.executable, "-m", "pip", "--python", "venv/bin/python", "install", "--no-index", wheel)
        self.assertEqual(self.succeed("venv/bin/optype_collector", "--version"), banner)
        # Huawei's distribution writes its own command there.
        write("venv/bin/optype_collector", "#!/bin/sh\nexit 2\n")
        self.assertEqual(self.succeed("venv/bin/ascend-optypes", "--version"), banner)
        os.environ["ASCEND_HOME_PATH"] = str(DEMO / "cann")
        program = "import ascend_optypes as a; print(a.which('RmsNorm', soc='ascend910b').answers[0].winner)"
        self.assertEqual(self.succeed("venv/bin/python", "-c", program), "llm_ops\n")

    def test_a_static_tool_is_tagged_for_any_linux_of_its_cpu(self):
        self.link_statically("prefix/bin/ascend-optypes")
        tool = Path("prefix/bin/ascend-optypes")
        for number, machine in ((62, "x86_64"), (183, "aarch64")):
            image = bytearray(tool.read_bytes())
            image[18] = number
            tool.write_bytes(image)
            wheel = self.packed_from_prefix()
            tag = f"manylinux_2_17_{machine}.manylinux2014_{machine}.musllinux_1_1_{machine}"
            self.assertEqual(wheel.stem.split("-")[-1], tag)
            wheel.unlink()

    def test_a_dynamic_tool_is_tagged_for_this_machine_only(self):
        shutil.copy(sys.executable, "prefix/bin/ascend-optypes")
        self.assertEqual(self.packed_from_prefix().stem.split("-")[-1], f"linux_{MACHINE}")

    def test_without_a_prefix_cmake_builds_the_tool(self):
        wheel = self.packed(copy_repository("repository"))
        self.assertEqual(wheel.name.split("-")[1], "7.8.9")
        with zipfile.ZipFile(wheel) as archive:
            self.assertEqual(archive.getinfo("ascend_optypes/bin/optype_collector").file_size, BINARY.stat().st_size)

    def test_a_failed_build_says_what_it_needs(self):
        repository = copy_repository("repository")
        with open(repository / "CMakeLists.txt", "a") as file:
            file.write("find_package(Absent REQUIRED)\n")
        done = pack(repository)
        self.assertEqual((done.returncode, list(Path().glob("dist/*"))), (1, []))
        self.assertIn("It needs CMake 3.18", done.stderr)

    def test_an_sdist_is_refused(self):
        done = pack(ROOT, "sdist")
        self.assertEqual(done.returncode, 1)
        self.assertIn("builds only as a plain wheel", done.stderr)


@unittest.skipUnless(Path("/usr/share/doc/zlib1g-dev/copyright").exists(), "needs Debian's copyright files")
class Notices(LinkingCase):
    def gather(self, *packages):
        return run(ROOT / "tools/notices.sh", NOTICES, "link.map", *packages)

    def test_linked_and_named_packages_are_quoted_with_their_licences(self):
        self.link_statically("program", "-Wl,-Map=link.map", "-lz")
        self.assertEqual(self.gather("libarchive-dev").stderr, "")
        text = Path(NOTICES).read_text()
        named = set(re.findall(r"^(\S+) \S+, from the source package ", text, re.M))
        self.assertLessEqual({"libarchive-dev", "libc6-dev", "zlib1g-dev"}, named)
        for file in ("doc/zlib1g-dev/copyright", "doc/libarchive-dev/copyright", "common-licenses/LGPL-2.1"):
            self.assertIn(Path("/usr/share", file).read_text(), text)

    def test_a_missing_copyright_file_fails(self):
        self.link_statically("program", "-Wl,-Map=link.map")
        done = self.gather("libabsent-dev")
        self.assertEqual((done.returncode, Path(NOTICES).exists()), (1, False))
        self.assertIn("the copyright file of libabsent-dev is missing", done.stderr)

    def test_a_library_from_no_package_fails(self):
        library = write("libown.a", "!<arch>\n").resolve()
        self.link_statically("program", "-Wl,-Map=link.map", library)
        done = self.gather()
        self.assertEqual((done.returncode, Path(NOTICES).exists()), (1, False))
        self.assertIn(f"no Debian package owns {library}", done.stderr)
