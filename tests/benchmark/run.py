#!/usr/bin/env python3
"""Times optype_collector on a full-size CANN install, as ratios from one run.

Usage: run.py BINARY INSTALL

The baseline is /usr/bin/python3 doing only json.load on the AI Core list, one process per SoC.
The install is only read. Peak memory comes from GNU time.
"""

import json
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

CONFIG = "op_impl/ai_core/tbe/config"
ROUNDS = 41


@dataclass
class Job:
    """Commands that are timed together, each of which must exit with `exit_code`."""

    commands: list[list[str]]
    exit_code: int = 0
    environment: dict[str, str] = field(default_factory=dict)

    def seconds(self, prefix: tuple[str, ...] = ()) -> float:
        start = time.perf_counter()
        for command in self.commands:
            done = subprocess.run([*prefix, *command], env=self.environment, stdout=subprocess.DEVNULL)
            if done.returncode != self.exit_code:
                sys.exit(f"exit {done.returncode}, not {self.exit_code}: {' '.join(command)}")
        return time.perf_counter() - start

    def peak_megabytes(self) -> float:
        with tempfile.NamedTemporaryFile("r") as log:
            self.seconds(("/usr/bin/time", "--quiet", "--format=%M", f"--output={log.name}"))
            return int(log.read()) * 1024 / 1e6


def mean_seconds(first: Job, second: Job) -> tuple[float, float]:
    """The two take turns, so that noise falls on both. A median would jump between fast and slow cores."""
    rounds = [(first.seconds(), second.seconds()) for _ in range(ROUNDS)]
    return statistics.mean(a for a, _ in rounds), statistics.mean(b for _, b in rounds)


def write_list(package: Path, operators: dict[str, object]) -> Path:
    file = package / CONFIG / "ascend910b/aic-ascend910b-ops-info.json"
    file.parent.mkdir(parents=True)
    file.write_text(json.dumps(operators, indent=4))
    return package


def write_installer(package: Path, target: Path) -> Path:
    payload = target.with_suffix(".tar.gz")
    with tarfile.open(payload, "w:gz", compresslevel=1) as archive:
        archive.add(package, f"./packages/vendors/{package.name}")
    header = f'#!/bin/sh\n# Makeself 2.5.0\nfilesizes="{payload.stat().st_size}"\nskip="4"\n'
    with target.open("wb") as out, payload.open("rb") as source:
        out.write(header.encode())
        while block := source.read(1 << 20):
            out.write(block)
    payload.unlink()
    return target


class Benchmark:
    def __init__(self, binary: str, install: Path, scratch: Path) -> None:
        self.binary, self.install, self.scratch = binary, install, scratch
        self.config = install / "opp/built-in" / CONFIG
        self.operators: dict[str, object] = {}
        for file in sorted((self.config / "ascend910b").glob("*.json")):
            self.operators |= json.loads(file.read_bytes())

    def tool(self, *arguments: object, exit_code: int = 0, cann: object = None, path: object = "") -> Job:
        command = [self.binary, *map(str, arguments), "--cann", str(cann or self.install)]
        return Job([command], exit_code, {"ASCEND_CUSTOM_OPP_PATH": str(path)})

    def baseline(self, socs: str) -> Job:
        script = "import json, sys\nfor name in sys.argv[1:]: json.load(open(name))"
        folders = sorted(self.config.glob(socs))
        return Job([["/usr/bin/python3", "-c", script, *map(str, f.glob("*.json"))] for f in folders])

    def vendor(self, folder: Path) -> Path:
        """Twenty operators of real size, one of which overrides a built-in one."""
        chosen = list(self.operators.items())[:20]
        return write_list(folder, dict(chosen[:1]) | {f"{folder.name}{n}": op for n, op in chosen[1:]})

    def speed(self) -> None:
        vendors = [self.vendor(self.scratch / "three" / name) for name in "abc"]
        installer = write_installer(vendors[0], self.scratch / "small.run")
        snapshot = self.scratch / "snapshot.json"
        self.tool("all", "--snapshot", snapshot).seconds()
        detect = self.tool("--detect-conflicts", "Ascend910B1", exit_code=1, path=self.scratch / "three")
        gate = self.tool("--detect-conflicts", "all", "--package", installer, exit_code=1, cann=snapshot)
        print("| Job | Time | Baseline | Times as fast | Target | Peak memory |\n|---|---|---|---|---|---|")
        for name, job, socs, target in (
            ("List Ascend910B1", self.tool("Ascend910B1"), "ascend910b", 3),
            ("Detect with three vendors", detect, "ascend910b", 2),
            ("List all SoCs", self.tool("all"), "*", 10),
            ("Gate an installer against a snapshot", gate, "ascend910b", 3),
        ):
            ours, theirs = mean_seconds(job, self.baseline(socs))
            print(f"| {name} | {ours * 1e3:.1f} ms | {theirs * 1e3:.0f} ms | {theirs / ours:.1f} "
                  f"| {target} | {job.peak_megabytes():.1f} MB |")
        print(f"\nSnapshot of all SoCs: {snapshot.stat().st_size / 1e3:.0f} kB\n")

    def with_operators(self, times: int) -> Job:
        home = self.scratch / f"operators{times}"
        copies = {f"{name}{'X' * n}": op for n in range(times) for name, op in self.operators.items()}
        write_list(home / "opp/built-in", copies)
        self.vendor(home / "opp/vendors/mine")
        return self.tool("--detect-conflicts", "ascend910b", exit_code=1, cann=home)

    def with_packages(self, count: int) -> Job:
        """Against a tiny install, so that the built-in package does not hide the growth."""
        home = self.scratch / f"packages{count}"
        write_list(home / "opp/built-in", {"Add": {}})
        for n in range(count):
            own = {f"P{n}{name}": op for name, op in list(self.operators.items())[:100]}
            write_list(home / f"opp/vendors/p{n}", own | {f"Pair{n // 2}": {}})
        return self.tool("--detect-conflicts", "ascend910b", exit_code=1, cann=home)

    def growth(self) -> None:
        print("| Ten times the input | Time grows | Memory grows |\n|---|---|---|")
        for name, small, large in (
            ("Built-in operators", self.with_operators(1), self.with_operators(10)),
            ("From 10 to 100 packages", self.with_packages(10), self.with_packages(100)),
        ):
            before, after = mean_seconds(small, large)
            print(f"| {name} | {after / before:.1f} | {large.peak_megabytes() / small.peak_megabytes():.1f} |")

    def large_installer(self) -> None:
        package = self.vendor(self.scratch / "large")
        with (package / "op_impl/kernels.o").open("wb") as kernels:
            for _ in range(1000):
                kernels.write(os.urandom(1_000_000))
        installer = write_installer(package, self.scratch / "large.run")
        job = self.tool("--detect-conflicts", "all", "--package", installer, exit_code=1)
        size = installer.stat().st_size / 1e9
        print(f"\nInstaller of {size:.1f} GB: {job.peak_megabytes():.1f} MB, {job.seconds():.1f} s")


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(os.path.abspath(sys.argv[1]), Path(sys.argv[2]), Path(scratch))
        benchmark.speed()
        benchmark.growth()
        benchmark.large_installer()


if __name__ == "__main__":
    main()
