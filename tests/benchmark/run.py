#!/usr/bin/env python3
"""Times optype_collector on a full-size CANN install, as ratios from one run.

Usage: run.py BINARY STATIC_BINARY INSTALL [CHECKOUT]

STATIC_BINARY is used for the start-up figures only. The install is only read. Peak memory comes from GNU time.
CHECKOUT is the git checkout of a large real project with conflicts, such as hicann/ops-nn.
"""

import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from dataclasses import dataclass, field, replace
from pathlib import Path

CONFIG = "op_impl/ai_core/tbe/config"
PYTHON_PACKAGE = Path(__file__).resolve().parents[2] / "tools/python/ascend_optypes"
ROUNDS = 41
RATIO_HEADER = "| Job | Time | Baseline | Its time | Ratio | Target | Peak memory |\n|---|---|---|---|---|---|---|"


@dataclass
class Job:
    """Commands that are timed together, each of which must exit with `exit_code`."""

    commands: list[list[str]]
    exit_code: int = 0
    environment: dict[str, str] = field(default_factory=dict)
    folder: Path | None = None

    def seconds(self, prefix: tuple[str, ...] = ()) -> float:
        start = time.perf_counter()
        for command in self.commands:
            done = subprocess.run([*prefix, *command], env=self.environment, cwd=self.folder, stdout=subprocess.DEVNULL)
            if done.returncode != self.exit_code:
                sys.exit(f"exit {done.returncode}, not {self.exit_code}: {' '.join(command)}")
        return time.perf_counter() - start

    def peak_megabytes(self) -> float:
        with tempfile.NamedTemporaryFile("r") as log:
            self.seconds(("/usr/bin/time", "--quiet", "--format=%M", f"--output={log.name}"))
            return int(log.read()) * 1024 / 1e6


def mean_seconds(first: Job, second: Job, count: int = ROUNDS) -> tuple[float, float]:
    """The two take turns, so that noise falls on both. A median would jump between fast and slow cores."""
    rounds = [(first.seconds(), second.seconds()) for _ in range(count)]
    return statistics.mean(a for a, _ in rounds), statistics.mean(b for _, b in rounds)


def write_list(package: Path, operators: dict[str, object], soc: str = "ascend910b") -> Path:
    file = package / CONFIG / soc / f"aic-{soc}-ops-info.json"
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


def program(name: str, *arguments: object) -> Job:
    return Job([[shutil.which(name) or sys.exit(f"{name} is not installed"), *map(str, arguments)]])


def print_ratio(name: str, ours: float, baseline: str, theirs: float, target: str, job: Job) -> None:
    times = f"{ours * 1e3:.1f} ms | {baseline} | {theirs * 1e3:.1f} ms"
    print(f"| {name} | {times} | {ours / theirs:.2f} | {target} | {job.peak_megabytes():.1f} MB |")


def compare(name: str, job: Job, baseline: str, other: Job, target: str, count: int = ROUNDS) -> None:
    ours, theirs = mean_seconds(job, other, count)
    print_ratio(name, ours, baseline, theirs, target, job)


def write_checkout(root: Path) -> None:
    """22,000 files with 128 MB of C++, shaped like hicann/ops-nn but with no folder that a checkout skips."""
    code = (
        "/* Computes one tile. 计算一个分块 */\n"
        'OP_CHECK_IF(shape == nullptr, OP_LOGE(context->GetNodeName(), "no shape"), return ge::GRAPH_FAILED);\n'
        "const int64_t workspace = tiling.GetWorkspaceSize() / BLOCK_SIZE;  // bytes\n"
    )
    slot = (
        '    this->Input("x%d").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_FLOAT}).Format({ge::FORMAT_ND});\n'
    )
    for number in range(1000):
        name = "MoeGatingTopK" if number == 0 else f"Bench{number}"
        definition = f"class {name} : public OpDef {{\n  {name}(const char* n) : OpDef(n) {{\n"
        definition += "".join(slot % n for n in range(40)) + '    AICore().AddConfig("ascend910b");\n  }\n};\n'
        files = {
            "op_host/def.cpp": f"{definition}OP_ADD({name});\n",
            "op_host/tiling.cpp": f"{code * 80}IMPL_OP_OPTILING({name}).Tiling(Tile);\n",
            "op_host/shape.cpp": f"{code * 20}IMPL_OP_INFERSHAPE({name}).InferShape(Infer);\n",
            "op_graph/proto.h": f"/*\n{' * Describes one input.' * 100}*/\nREG_OP({name}).ATTR(axis, Int, 0)\n",
            "op_api/aclnn.cpp": f"{code * 40}int aclnn{name}GetWorkspaceSize(int x) {{\n{code * 10}}}\n",
        }
        files |= {f"op_kernel/arch{n % 4}/kernel{n}.h": code * 33 for n in range(13)}
        files |= {f"docs/page{n}.md": code * 10 for n in range(4)}
        for path, text in files.items():
            file = root / f"group{number % 20}/op{number}" / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)


def write_environment(site: Path) -> list[Path]:
    """300 distributions that record 100,000 files. One ships an operator package."""
    chance = random.Random(0)
    digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
    write_list(site / "project0/vendors/customize", {"Own": {}})
    records = []
    for number in range(300):
        paths = [f"project{number}/package{n % 20}/module_{n}.py" for n in range(334)]
        if number == 0:
            paths.append(f"project0/vendors/customize/{CONFIG}/ascend910b/aic-ascend910b-ops-info.json")
        record = site / f"project{number}-1.0.dist-info/RECORD"
        record.parent.mkdir()
        record.write_text("".join(f"{p},sha256={''.join(chance.choices(digits, k=43))},4321\r\n" for p in paths))
        records.append(record)
    return records


class Benchmark:
    def __init__(self, binary: str, static_binary: str, install: Path, scratch: Path) -> None:
        self.binary, self.static_binary, self.install, self.scratch = binary, static_binary, install, scratch
        self.config = install / "opp/built-in" / CONFIG
        self.operators: dict[str, object] = {}
        for file in sorted((self.config / "ascend910b").glob("*.json")):
            self.operators |= json.loads(file.read_bytes())

    def tool(self, *arguments: object, exit_code: int = 0, cann: object = None, path: object = "") -> Job:
        command = [self.binary, *map(str, arguments), "--cann", str(cann or self.install)]
        return Job([command], exit_code, {"ASCEND_CUSTOM_OPP_PATH": str(path)})

    def static(self, job: Job) -> Job:
        return Job([[self.static_binary, *job.commands[0][1:]]], job.exit_code, job.environment)

    def baseline(self, socs: str) -> Job:
        """Python doing only json.load on the AI Core list, one process per SoC."""
        script = "import json, sys\nfor name in sys.argv[1:]: json.load(open(name))"
        folders = sorted(self.config.glob(socs))
        return Job([["/usr/bin/python3", "-c", script, *map(str, f.glob("*.json"))] for f in folders])

    def files_for(self, soc: str) -> list[Path]:
        """The built-in lists and headers, without the lists of other SoCs."""
        files = [file for file in (self.install / "opp/built-in").rglob("*") if file.suffix in (".h", ".json")]
        return [file for file in files if file.parent.parent.name != "config" or file.parent.name == soc]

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
            ("List all SoCs", self.tool("all"), "*", 10),
            ("Gate an installer against a snapshot", gate, "ascend910b", 3),
        ):
            ours, theirs = mean_seconds(job, self.baseline(socs))
            print(
                f"| {name} | {ours * 1e3:.1f} ms | {theirs * 1e3:.0f} ms | {theirs / ours:.1f} "
                f"| {target} | {job.peak_megabytes():.1f} MB |"
            )
        print(f"\nSnapshot of all SoCs: {snapshot.stat().st_size / 1e3:.0f} kB\n")

        print(RATIO_HEADER)
        [whole_list] = (self.config / "ascend910b").glob("*.json")
        for name, job, file in (("list", self.tool("Ascend910B1"), whole_list), ("gate", gate, snapshot)):
            compare(f"Static {name}", self.static(job), "`cat` of its file", program("cat", file), "4", 10 * ROUNDS)
        cat = program("cat", *self.files_for("ascend910b"), *(self.scratch / "three").rglob("*.json"))
        compare("Detect with three vendors", detect, "`cat` of the files that it reads", cat, "1.1")
        compare("The same, static tool", self.static(detect), "The same", cat, "1.1")
        name_check = Job([[self.binary, "--check", "--name", "Unique"]], 1)
        compare("`--check --name`", name_check, "The gate above", gate, "1")

    def checkout(self) -> None:
        root = self.scratch / "checkout"
        write_checkout(root)
        check = Job([[self.binary, "--check", str(root)]], 1)
        search = program("rg", "-l", "OP_ADD", root)
        compare("Check 22,000 files", check, "`rg -l OP_ADD`", search, "0.9, under 40 MB", 11)

    def from_python(self, statement: str, command: Job) -> Job:
        """Runs in place of the command, with the Python package laid out as in its wheel."""
        site = self.scratch / "python"
        package = shutil.copytree(PYTHON_PACKAGE, site / PYTHON_PACKAGE.name)
        (package / "bin").mkdir()
        (package / "bin/optype_collector").symlink_to(self.binary)
        script = [sys.executable, "-c", f"import sys, ascend_optypes; {statement}"]
        return replace(command, commands=[script], environment=command.environment | {"PYTHONPATH": str(site)})

    def real_checkout(self, original: Path) -> None:
        """On a clone of it, in which one more commit changes one file."""
        root = self.scratch / original.name
        git = ["git", "-c", "user.name=Bench", "-c", "user.email=bench@example.com"]
        subprocess.run([*git, "clone", "--quiet", "--shared", original, root], check=True)
        with min(root.rglob("*_def.cpp")).open("a") as definition:
            definition.write("// Edited.\n")
        subprocess.run([*git, "commit", "--quiet", "--all", "--message=Edit"], cwd=root, check=True)

        def check(*arguments: str, exit_code: int = 1) -> Job:
            return Job([[self.binary, "--check", *arguments]], exit_code, {"PATH": os.environ["PATH"]}, root)

        search = program("rg", "-l", "OP_ADD", root)
        compare(f"Check {root.name} as a git checkout", check(), "`rg -l OP_ADD`", search, "1.3", 21)
        compare("The same for one SoC", check("--soc", "ascend910b"), "The same", search, "1.3", 21)
        with_base = check("--base", "HEAD~1", exit_code=0)
        compare("The same with `--base HEAD~1`", with_base, "The check", check(), "3, under 100 MB", 11)
        from_python = self.from_python("sys.exit(ascend_optypes.check().exit_code)", check())
        compare("The same with `ascend_optypes.check`", from_python, "The check", check(), "3, under 100 MB", 11)

        cluttered = shutil.copytree(root, self.scratch / "cluttered", symlinks=True, copy_function=os.link)
        (cluttered / ".git/info/exclude").unlink(missing_ok=True)
        (cluttered / ".git/info/exclude").write_text("/env/\n")
        for number in range(200_000):
            file = cluttered / f"env/package{number // 100}/header{number % 100}.h"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch()
        beside = replace(check(), folder=cluttered)
        compare("The same beside 200,000 ignored files", beside, "The check", check(), "1.1", 21)

    def review(self) -> None:
        """On the tree that `checkout` wrote, whose copy is the base."""
        root = self.scratch / "checkout"
        base = shutil.copytree(root, self.scratch / "base", copy_function=os.link)
        (root / "optypes.json").write_text('{"version": 3}')
        check = [self.binary, "--check", "--config", str(root / "optypes.json")]
        with_base = Job([[*check, "--base", str(base)]])
        compare("The same with `--base`", with_base, "A plain check", Job([check], 1), "2.2", 11)
        renamed = Job([[*check, "--renamed", "Bench7"]], 1)
        compare("The same with `--renamed`", renamed, "`rg -l Bench7`", program("rg", "-l", "Bench7", root), "2", 11)

    def environment(self) -> None:
        site = self.scratch / "site-packages"
        records = write_environment(site)
        with_python, without = (self.tool("ascend910b", "--custom", "--python", each) for each in (site, "none"))
        cat = program("cat", *records)
        rounds = [(with_python.seconds() - without.seconds(), cat.seconds()) for _ in range(4 * ROUNDS)]
        added, theirs = (statistics.mean(column) for column in zip(*rounds))
        print_ratio("Added by 300 distributions", added, "`cat` of their `RECORD`s", theirs, "2", with_python)
        print()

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

    def with_namesakes(self, count: int, kind: str) -> Job:
        """Builds called customize in one folder, of which each two may be one project."""
        folder = self.scratch / f"{kind}{count}"
        for n in range(count):
            prefix = "Own" if kind == "copies" else f"P{n}"
            own = {f"{prefix}{name}": op for name, op in list(self.operators.items())[:20]}
            if kind == "rivals":
                own["Shared"] = {}
            write_list(folder / f"team{n}/customize", own)
        return self.tool("--check", folder, exit_code=int(kind == "rivals"), cann="@8.1")

    def growth(self) -> None:
        print("| Ten times the input | Time grows | Memory grows |\n|---|---|---|")
        pairs = [
            ("Built-in operators", self.with_operators(1), self.with_operators(10)),
            ("From 10 to 100 packages", self.with_packages(10), self.with_packages(100)),
        ]
        for kind in ("copies", "strangers", "rivals"):
            name = f"From 25 to 250 {kind} of one default name"
            pairs.append((name, self.with_namesakes(25, kind), self.with_namesakes(250, kind)))
        for name, small, large in pairs:
            before, after = mean_seconds(small, large)
            print(f"| {name} | {after / before:.1f} | {large.peak_megabytes() / small.peak_megabytes():.1f} |")

    def many_conflicts(self) -> None:
        """Every name of a vendor clashes on every SoC, and each has a signature of real size."""
        real = list(self.operators.values())
        operators = {f"Op{n}": real[n % len(real)] for n in range(6000)}
        home = self.scratch / "conflicts"
        for soc in range(21):
            for package in ("built-in", "vendors/mine"):
                write_list(home / "opp" / package, operators, f"ascend{soc}")
        job = self.tool("--detect-conflicts", "all", "--format", "json", exit_code=1, cann=home)
        figures = f"{job.peak_megabytes():.0f} MB (target: under 300), {job.seconds():.1f} s"
        print(f"\nJSON report of 6,000 conflicts on 21 SoCs: {figures}")
        shutil.rmtree(home)

    def large_installer(self) -> None:
        package = self.vendor(self.scratch / "large")
        with (package / "op_impl/kernels.o").open("wb") as kernels:
            for _ in range(1000):
                kernels.write(os.urandom(1_000_000))
        installer = write_installer(package, self.scratch / "large.run")
        job = self.tool("--detect-conflicts", "all", "--package", installer, exit_code=1)
        size = installer.stat().st_size / 1e9
        print(f"Installer of {size:.1f} GB: {job.peak_megabytes():.1f} MB, {job.seconds():.1f} s")

    def large_library(self) -> None:
        """patchelf moves the symbol names to the end, so the reader has to go back and forth."""
        package = self.vendor(self.scratch / "library")
        library = package / "op_api/lib/libcust_opapi.so"
        library.parent.mkdir(parents=True)
        source = b"const char table[400000000] = {1}; int aclnnMeanGetWorkspaceSize(int n) { return table[n]; }"
        subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", library], input=source, check=True)
        subprocess.run(["patchelf", "--set-rpath", "$ORIGIN/../../bundled.libs", library], check=True)
        job = self.tool("--check", write_installer(package, self.scratch / "library.run"), exit_code=1)
        if b"error: Mean is" not in subprocess.run(job.commands[0], env=job.environment, capture_output=True).stdout:
            sys.exit("the library's API was not found")
        print(f"Installer with a library of 400 MB: {job.peak_megabytes():.1f} MB, {job.seconds():.1f} s")


def main() -> None:
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(
            os.path.abspath(sys.argv[1]), os.path.abspath(sys.argv[2]), Path(sys.argv[3]), Path(scratch)
        )
        benchmark.speed()
        benchmark.checkout()
        benchmark.review()
        if len(sys.argv) == 5:
            benchmark.real_checkout(Path(sys.argv[4]))
        benchmark.environment()
        benchmark.growth()
        benchmark.many_conflicts()
        benchmark.large_installer()
        benchmark.large_library()


if __name__ == "__main__":
    main()
