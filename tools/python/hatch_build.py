"""Puts the tool into the wheel, and tags the wheel for the machines that can run it.

ASCEND_OPTYPES_PREFIX names an installed build to pack. Without it, the tool is built from this checkout.
"""

from __future__ import annotations

import os
import struct
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ELF_64_LITTLE_ENDIAN = b"\x7fELF\x02\x01"
ELF_MACHINES = {62: "x86_64", 183: "aarch64"}
PT_INTERP = 3


def platform_tag(tool: Path) -> str:
    """Reads the tag from the binary itself, so that a cross build cannot be mislabelled."""
    image = tool.read_bytes()
    machine = ELF_MACHINES.get(int.from_bytes(image[18:20], "little"))
    if not image.startswith(ELF_64_LITTLE_ENDIAN) or machine is None:
        return sysconfig.get_platform().replace("-", "_")
    (table,) = struct.unpack_from("<Q", image, 32)
    entry_size, entry_count = struct.unpack_from("<HH", image, 54)
    segment_types = {struct.unpack_from("<I", image, table + i * entry_size)[0] for i in range(entry_count)}
    if PT_INTERP in segment_types:
        return f"linux_{machine}"
    # A static binary needs no C library, so it suits glibc and musl systems alike.
    return f"manylinux_2_17_{machine}.manylinux2014_{machine}.musllinux_1_1_{machine}"


class ToolHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name != "wheel" or version == "editable":
            raise SystemExit("ascend-optypes builds only as a plain wheel: its C++ source is outside this folder.")
        prefix = Path(os.environ.get("ASCEND_OPTYPES_PREFIX") or self.build_tool()).resolve()
        tool = prefix / "bin/ascend-optypes"
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{platform_tag(tool)}"
        # The scripts folder is no place for it: Huawei's distribution writes a command of the same name there.
        build_data["force_include"][str(tool)] = "ascend_optypes/bin/optype_collector"
        for notices in prefix.glob("share/doc/*/THIRD_PARTY_NOTICES.txt"):
            build_data["force_include"][str(notices)] = f"ascend_optypes/{notices.name}"

    def build_tool(self) -> str:
        self.scratch = tempfile.TemporaryDirectory()
        if subprocess.call(["bash", os.path.join(self.root, "build_tool.sh"), self.scratch.name]) != 0:
            raise SystemExit(1)
        return self.scratch.name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if hasattr(self, "scratch"):
            self.scratch.cleanup()
