"""The API against the built tool."""

import dataclasses
import json
import os
import pickle
import sys
from pathlib import Path
from unittest import mock

from support import BINARY, DEMO, GIT, OPERATOR_FILE, Case, ascend_optypes, copy_project, run, write, write_package


def packages(row):
    return list(dict.fromkeys(provider.package for provider in row.providers))


def codes(report):
    return [diagnostic.code for diagnostic in report.diagnostics]


class InstallCase(Case):
    """The demo install is active, and the process has no distributions."""

    def setUp(self):
        super().setUp()
        os.environ["ASCEND_HOME_PATH"] = str(DEMO / "cann")
        self.patch(mock.patch.object(sys, "path", [entry for entry in sys.path if not entry.endswith("-packages")]))

    def pip_install(self, name, operator):
        site = Path("site [1]").resolve()
        package = write_package(site / name / "vendors" / f"{name}_ops", [operator])
        files = "".join(f"{file.relative_to(site)},,\n" for file in package.rglob("*.json"))
        write(site / f"{name}-1.2.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.2\n")
        write(site / f"{name}-1.2.dist-info/RECORD", files)
        sys.path += [str(site), "no-such-folder"]
        return package


class Settings(Case):
    def test_the_project_file_is_found_unless_turned_off(self):
        copy_project("acme", "LightningIndexer")
        write("optypes.json", json.dumps({"version": 2, "paths": ["acme"], "cann": "@8.1"}))
        report = ascend_optypes.check()
        self.assertEqual((report.exit_code, report.project_file), (0, "optypes.json"))
        report = ascend_optypes.check(config="none")
        self.assertEqual((report.exit_code, report.project_file), (1, None))
        self.assertEqual(codes(ascend_optypes.check(config=Path("gone.json"))), ["bad-project-file"])

    def test_a_path_is_no_pattern(self):
        copy_project("z")
        copy_project("[z]", "MoeGatingTopK")
        self.assertEqual([row.optype for row in ascend_optypes.check("[z]").conflicts], ["MoeGatingTopK"])


class Review(Case):
    def test_the_keywords_become_flags(self):
        with mock.patch("ascend_optypes._run_tool", wraps=ascend_optypes._run_tool) as tool:
            ascend_optypes.check(copy_project("acme"), base=Path("-old"), renamed=["A", "B"], fail_on="breaking")
            ascend_optypes.detect_conflicts(cann="@8.1", fail_on="any")
        check, detect = (call.args[0] for call in tool.call_args_list)
        self.assertEqual(check[1:5], ["--base=-old", "--renamed=A", "--renamed=B", "--fail-on=breaking"])
        self.assertIn("--fail-on=any", detect)

    def test_what_a_rename_left_is_a_diagnostic(self):
        write(copy_project("acme") / "tests/call.cpp", "\nEXEC_NPU_CMD(aclnnRope, x);")
        report = ascend_optypes.check("acme", renamed="Rope")
        (bound,) = [diagnostic for diagnostic in report.diagnostics if diagnostic.code == "old-name-bound"]
        self.assertEqual((report.exit_code, bound.path, bound.line), (1, "acme/tests/call.cpp", 2))

    def test_bad_values_raise(self):
        for words, keywords in (("identifier", {"renamed": "Not A Name"}), ("--fail-on", {"fail_on": "never"})):
            with self.subTest(keywords), self.assertRaisesRegex(ascend_optypes.UsageError, words):
                ascend_optypes.check(**keywords)

    def test_pairs_and_what_was_unread_on_any_soc(self):
        known = {"name": "x", "paramType": "required", "dtype": "float"}
        whole, vague = {"input0": known, "output0": known}, {"dtype": "float"}
        for soc, unread in (("ascend310p", "input0"), ("ascend910b", "output0")):
            for package, operator in (("a", whole), ("b", whole | {unread: vague})):
                write(next(write_package(package, [], [soc]).rglob(f"*{soc}*.json")), json.dumps({"Own": operator}))
        report = ascend_optypes.check("a", "b", cann="@8.1")
        self.assertEqual([soc["conflicts"][0]["unread"] for soc in report.data["socs"]], [["inputs"], ["outputs"]])
        self.assertEqual([row.unread for row in report.conflicts], [("inputs", "outputs")])
        self.assertEqual(report.pairs, (ascend_optypes.Pair(("a", "b"), (), (), ("Own",), ()),))

    def test_the_version_of_cann(self):
        for cann, version in (("@9.1", "9.1"), ("@next", None)):
            self.assertEqual(ascend_optypes.check(names="Add", cann=cann).cann_version, version)


class WholeJson(Case):
    """Add conflicts on three SoCs, with a file for each, and is allowed on one. Relu is only proposed."""

    def setUp(self):
        super().setUp()
        write_package("mine", ["Add", '{"part": 0}'], ["ascend310p", "ascend310b", "ascend910b"])
        entry = {"optype": "Add", "packages": ["mine", "builtin"], "socs": ["ascend910b"], "reason": '\n\n{"part": 0}'}
        write("allow.json", json.dumps({"version": 1, "allow": [entry]}))
        self.report = ascend_optypes.check("mine", names="Relu", cann="@8.1", allow="allow.json")
        flags = ["--name=Relu", "--cann=@8.1", "--allow=allow.json", "--format=json"]
        self.printed = json.loads(run(BINARY, "--check", "mine", *flags).stdout)

    def test_data_is_what_the_command_prints_even_after_the_files_change(self):
        write_package("mine", ["Other"])
        self.assertEqual(json.dumps(self.report.data), json.dumps(self.printed))
        allowed = [row.socs for row in self.report.conflicts if row.allowed]
        self.assertEqual(allowed, [("ascend910b",)])

    def test_data_is_made_once_and_only_on_demand(self):
        with mock.patch("ascend_optypes._parts._whole_json", return_value={}) as whole:
            report = ascend_optypes.check("mine", cann="@8.1")
            self.assertIn("Add", repr(report))
            self.assertEqual(len({report, report}), 1)
            whole.assert_not_called()
            self.assertIs(report.data, report.data)
            whole.assert_called_once()

    def test_a_change_to_one_soc_leaves_the_others(self):
        self.report.data["socs"][0]["conflicts"][-1]["providers"][0].clear()
        self.assertEqual(self.report.data["socs"][1:], self.printed["socs"][1:])

    def test_data_is_a_field_like_any_other(self):
        self.assertEqual(pickle.loads(pickle.dumps(self.report)), self.report)
        self.assertEqual(dataclasses.asdict(self.report)["data"], self.printed)
        self.assertEqual(dataclasses.replace(self.report, data={"own": 1}).data, {"own": 1})
        with self.assertRaises(dataclasses.FrozenInstanceError):
            self.report.data = {}


class Repository(Case):
    """The current folder is a git checkout, whose branch main has one conflict."""

    def setUp(self):
        super().setUp()
        os.chdir(copy_project("acme", "MoeGatingTopK"))
        write(".gitignore", "scratch/\n")
        for command in (["init", "--initial-branch=main"], ["add", "."], ["commit", "--message=Start"]):
            self.succeed(*GIT, *command)

    def add_operator(self, folder, name):
        write(f"{folder}/new_def.cpp", Path(OPERATOR_FILE).read_text().replace("MoeGatingTopK", name))

    def test_a_base_may_be_a_revision(self):
        self.assertEqual(ascend_optypes.check(base="main").exit_code, 0)
        self.add_operator("csrc", "RmsNorm")
        report = ascend_optypes.check(base="main")
        allowed = {row.optype: row.allowed for row in report.conflicts}
        self.assertEqual((report.exit_code, allowed), (1, {"MoeGatingTopK": True, "RmsNorm": False}))

    def test_an_unknown_revision_is_a_report(self):
        report = ascend_optypes.check(base="gone")
        self.assertEqual(report.exit_code, 2)
        self.assertIn("bad-base", codes(report))

    def test_each_function_can_read_what_git_ignores(self):
        self.add_operator("scratch", "RmsNorm")
        given = {"packages": ".", "cann": "@8.1", "python": "none", "soc": "ascend910b"}
        for no_ignore in (False, True):
            with self.subTest(no_ignore=no_ignore):
                checked = ascend_optypes.check(no_ignore=no_ignore)
                detected = ascend_optypes.detect_conflicts(**given, no_ignore=no_ignore)
                for report in (checked, detected):
                    self.assertEqual("RmsNorm" in [row.optype for row in report.conflicts], no_ignore)
                (answer,) = ascend_optypes.which("RmsNorm", **given, no_ignore=no_ignore).answers
                self.assertEqual("acme" in packages(answer), no_ignore)

    def test_the_doctor_can_read_what_git_ignores(self):
        write_package("scratch/vendors/stray", ["StrayOperator"])
        for no_ignore in (False, True):
            report = ascend_optypes.doctor(packages=".", cann="@8.1", python="none", no_ignore=no_ignore)
            self.assertEqual("stray" in [package["name"] for package in report.data["load_order"]], no_ignore)


class Signatures(Case):
    def test_a_provider_has_its_signature_and_a_conflict_its_aspects(self):
        for package, default in (("a", "1"), ("b", "2")):
            operator = {
                "input0": {"name": "x", "paramType": "required", "dtype": "float,float16"},
                "attr": {"list": "k"},
                "attr_k": {"type": "int", "paramType": "optional", "defaultValue": default},
            }
            write(next(write_package(package, []).rglob("*.json")), json.dumps({"AcmeOwn": operator}))
        (row,) = ascend_optypes.check("a", "b").conflicts
        self.assertEqual(row.differences, ("defaults",))
        self.assertIn("dtypes", row.compared)
        x = ascend_optypes.Operand("x", "required", ("float16", "float32"))
        k = ascend_optypes.Attribute("k", "int", "1")
        self.assertEqual(row.providers[0].signature, ascend_optypes.Signature((x,), (), (k,)))

    def test_failing_on_breaking_conflicts_allows_just_those_with_no_breakage(self):
        x = {"name": "x", "paramType": "required", "dtype": "float"}
        k = {"type": "int", "paramType": "optional", "defaultValue": "1"}
        plain = {"input0": x, "attr": {"list": "k"}, "attr_k": k}
        cases = {
            "Same": ({}, "none"),
            "Dtypes": ({"input0": x | {"dtype": "int8"}}, "none"),
            "Defaults": ({"attr_k": k | {"defaultValue": "2"}}, "none"),
            "Inputs": ({"input1": x | {"name": "z"}}, "certain"),
            "Outputs": ({"output0": x | {"name": "y"}}, "certain"),
            "Attributes": ({"attr_k": k | {"type": "float"}}, "certain"),
            "Unread": ({"input0": {"dtype": "float"}}, "possible"),
        }
        ours = dict.fromkeys([*cases, "OnlyNamed"], plain)
        theirs = {name: plain | change for name, (change, _) in cases.items()}
        for package, operators in (("a", ours), ("b", theirs)):
            write(next(write_package(package, []).rglob("*.json")), json.dumps(operators))
        rows = ascend_optypes.check("a", "b", names="OnlyNamed", fail_on="breaking").conflicts
        expected = {name: breakage for name, (_, breakage) in cases.items()} | {"OnlyNamed": "possible"}
        self.assertEqual({row.optype: row.breakage for row in rows}, expected)
        self.assertEqual([row.allowed for row in rows], [row.breakage == "none" for row in rows])

    def test_a_conflict_takes_its_earlier_fields_by_position(self):
        row = ascend_optypes.Conflict("Add", (), (), None, "", "unknown", True, "AcmeAdd")
        self.assertEqual((row.allowed, row.suggestion, row.differences), (True, "AcmeAdd", ()))
        self.assertIsInstance(row, ascend_optypes.Resolution)


class DetectConflicts(InstallCase):
    def test_conflicts_have_their_providers_and_winner(self):
        report = ascend_optypes.detect_conflicts("Ascend910B1")
        self.assertEqual((report.exit_code, report.complete), (1, True))
        self.assertEqual(
            [(row.optype, row.socs, packages(row), row.winner, row.interface) for row in report.conflicts],
            [
                ("RmsNorm", ("Ascend910B1",), ["llm_ops", "builtin"], "llm_ops", "different"),
                ("RotaryEmbedding", ("Ascend910B1",), ["vision_ops", "llm_ops"], "vision_ops", "different"),
            ],
        )
        provider = report.conflicts[0].providers[0]
        file = DEMO / "cann/opp/vendors/llm_ops/op_impl/ai_core/tbe/config/ascend910b/aic-ascend910b-ops-info.json"
        self.assertEqual((provider.kind, provider.file, provider.loaded), ("ai_core", str(file), True))
        self.assertEqual(report.data["socs"][0]["folder"], "ascend910b")

    def test_str_is_the_text_of_the_command(self):
        printed = run(BINARY, "--detect-conflicts", "all", "--python", "none").stdout
        self.assertIn("[Conflict 1]", printed)
        self.assertEqual(str(ascend_optypes.detect_conflicts()), printed.rstrip("\n"))

    def test_one_conflict_lists_its_socs(self):
        both = write_package("both", ["Add"], ["ascend310p", "ascend910b"])
        (add,) = [row for row in ascend_optypes.detect_conflicts(packages=both).conflicts if row.optype == "Add"]
        self.assertEqual((add.socs, add.winner), (("ascend310p", "ascend910b"), "both"))
        folders = [Path(provider.file).parent.name for provider in add.providers if provider.package == "both"]
        self.assertEqual(folders, ["ascend310p", "ascend910b"])

    def test_socs_with_different_winners_stay_apart(self):
        given = [write_package("first", ["Add"], ["ascend310p"]), write_package("second", ["Add"])]
        report = ascend_optypes.detect_conflicts(packages=given, scope="aicore")
        self.assertEqual(
            [(row.socs, row.winner) for row in report.conflicts if row.optype == "Add"],
            [(("ascend310p",), "first"), (("ascend910b",), "second")],
        )

    def test_allowed_conflicts_stay_in_the_report(self):
        report = ascend_optypes.detect_conflicts(allow=DEMO / "optypes.json")
        self.assertEqual((report.exit_code, [row.allowed for row in report.conflicts]), (0, [True, True]))

    def test_strict_fails_an_incomplete_scan(self):
        os.environ["ASCEND_CUSTOM_OPP_PATH"] = str(Path("gone").resolve())
        for strict, exit_code in ((False, 1), (True, 2)):
            report = ascend_optypes.detect_conflicts(strict=strict)
            self.assertEqual((report.exit_code, report.complete), (exit_code, False))

    def test_an_error_is_a_report(self):
        report = ascend_optypes.detect_conflicts("Ascend1")
        self.assertEqual((report.exit_code, report.complete, report.conflicts), (2, False, ()))
        (error,) = [diagnostic for diagnostic in report.diagnostics if diagnostic.severity == "error"]
        self.assertIn("SoC version is not supported: Ascend1", error.message)

    def test_reports_larger_than_a_pipe(self):
        names = [f"Operator{number:04}" for number in range(1000)]
        given = [write_package(folder, names) for folder in ("one", "two")]
        report = ascend_optypes.detect_conflicts(packages=given)
        self.assertEqual([row.optype for row in report.conflicts], [*names, "RmsNorm", "RotaryEmbedding"])
        self.assertGreater(len(str(report)), 2**16)

    def test_a_path_that_is_not_utf8(self):
        report = ascend_optypes.detect_conflicts(packages=write_package(os.fsdecode(b"caf\xe9"), ["Add"]))
        self.assertEqual((report.conflicts[0].optype, report.conflicts[0].winner), ("Add", "caf\ufffd"))

    def test_a_package_that_looks_like_a_flag(self):
        write_package("--help", ["Add"])
        self.assertEqual(ascend_optypes.detect_conflicts(packages="--help").conflicts[0].winner, "--help")

    def test_site_packages_are_searched_unless_turned_off(self):
        self.pip_install("fast", "Add")
        self.assertEqual(ascend_optypes.detect_conflicts().conflicts[0].winner, "fast_ops")
        for nothing in ("none", []):
            self.assertEqual(ascend_optypes.detect_conflicts(python=nothing).conflicts[0].optype, "RmsNorm")


class Which(InstallCase):
    def test_each_name_has_an_answer(self):
        report = ascend_optypes.which("RmsNorm", "Gelu", "Absent", soc="ascend910b")
        self.assertEqual(report.exit_code, 1)
        self.assertEqual(
            [(row.optype, row.winner, packages(row)) for row in report.answers],
            [("RmsNorm", "llm_ops", ["llm_ops", "builtin"]), ("Gelu", "builtin", ["builtin"]), ("Absent", None, [])],
        )

    def test_without_a_soc(self):
        (answer,) = ascend_optypes.which("Add").answers
        self.assertEqual((answer.socs, answer.winner), (("ascend310p", "ascend910b"), "builtin"))

    def test_a_name_that_looks_like_a_flag(self):
        report = ascend_optypes.which("--version", soc="ascend910b")
        self.assertEqual((report.exit_code, report.answers[0].optype), (1, "--version"))

    def test_the_distribution_is_named(self):
        self.pip_install("fast", "Gelu")
        (answer,) = ascend_optypes.which("Gelu", soc="ascend910b").answers
        self.assertEqual(answer.winner, "fast_ops")
        self.assertEqual(
            [provider.distribution for provider in answer.providers], [ascend_optypes.Distribution("fast", "1.2"), None]
        )

    def test_an_import_settles_the_winner(self):
        fast, slow = self.pip_install("fast", "Gelu"), self.pip_install("slow", "Gelu")
        self.assertIsNone(ascend_optypes.which("Gelu", soc="ascend910b").answers[0].winner)
        # Importing a distribution puts its package first on this path.
        os.environ["ASCEND_CUSTOM_OPP_PATH"] = str(fast)
        self.assertEqual(ascend_optypes.which("Gelu", soc="ascend910b", python="none").answers[0].winner, "fast_ops")
        os.environ["ASCEND_CUSTOM_OPP_PATH"] = f"{slow}:{fast}"
        self.assertEqual(ascend_optypes.which("Gelu", soc="ascend910b").answers[0].winner, "slow_ops")

    def test_the_environment_of_the_shell_is_not_this_process(self):
        site = self.pip_install("fast", "Gelu").parents[2]
        sys.path.remove(str(site))
        os.environ["PYTHONPATH"] = str(site)
        self.assertEqual(ascend_optypes.which("Gelu", soc="ascend910b").answers[0].winner, "builtin")
        self.assertEqual(ascend_optypes.which("Gelu", soc="ascend910b", python="auto").answers[0].winner, "fast_ops")


class Doctor(InstallCase):
    def test_hazards_are_diagnostics(self):
        os.environ["ASCEND_CUSTOM_OPP_PATH"] = str(DEMO / "downloads/audio_ops")
        report = ascend_optypes.doctor("ascend910b")
        self.assertEqual(report.exit_code, 1)
        (hazard,) = [diagnostic for diagnostic in report.diagnostics if diagnostic.code == "shadows-libopapi"]
        self.assertEqual(hazard.impact, "finding")
        self.assertEqual(hazard.path, str(DEMO / "downloads/audio_ops/op_api/lib/libopapi.so"))
        self.assertIn("libcust_opapi.so", hazard.fix)
        self.assertIsNone(hazard.command)

    def test_a_fix_gives_its_command(self):
        os.environ["ASCEND_CUSTOM_OPP_PATH"] = str(DEMO / "team")
        (hazard,) = [each for each in ascend_optypes.doctor().diagnostics if each.code == "entry-not-loaded"]
        self.assertRegex(hazard.command, "^export ASCEND_CUSTOM_OPP_PATH=.*/team/vendors/fast_gelu'?$")

    def test_without_a_soc(self):
        order = [package["name"] for package in ascend_optypes.doctor().data["load_order"]]
        self.assertEqual(order, ["vision_ops", "llm_ops", "builtin"])


class Check(Case):
    def test_a_free_name_passes(self):
        report = ascend_optypes.check(copy_project("acme"))
        self.assertEqual((report.exit_code, report.complete, report.conflicts), (0, True, ()))
        self.assertIn("catalog-derived", codes(report))
        self.assertRegex(str(report).splitlines()[-1], "^OK")

    def test_a_taken_name_points_to_its_source(self):
        report = ascend_optypes.check(copy_project("acme", "MoeGatingTopK"))
        (conflict,) = report.conflicts
        self.assertEqual((report.exit_code, conflict.optype, conflict.winner), (1, "MoeGatingTopK", "acme"))
        self.assertEqual((conflict.socs, packages(conflict)), (("ascend910b",), ["acme", "builtin"]))
        (ours,) = [row for row in conflict.providers if (row.package, row.kind) == ("acme", "ai_core")]
        self.assertEqual((ours.file, ours.line), (f"acme/{OPERATOR_FILE}", 16))
        self.assertEqual((ours.inputs, ours.outputs, ours.attributes), (1, 2, ("top_k",)))
        self.assertIn(f"acme/{OPERATOR_FILE}:16: error: ", str(report))
        self.assertEqual(ascend_optypes.check(names=conflict.suggestion).exit_code, 0)

    def test_the_default_is_the_current_folder(self):
        os.chdir(copy_project("acme", "MoeGatingTopK"))
        self.assertEqual([row.optype for row in ascend_optypes.check().conflicts], ["MoeGatingTopK"])

    def test_names_against_a_release(self):
        for cann, taken in (("@8.1", ["Add"]), ("@9.1", ["Add", "LightningIndexer"])):
            report = ascend_optypes.check(names=["Add", "LightningIndexer"], soc="ascend910b", cann=cann)
            self.assertEqual([row.optype for row in report.conflicts], taken)

    def test_exclude(self):
        copy_project("acme")
        copy_project("acme/vendored", "MoeGatingTopK")
        self.assertEqual(ascend_optypes.check("acme").exit_code, 1)
        self.assertEqual(ascend_optypes.check("acme", exclude="vendored").exit_code, 0)

    def test_paths_that_look_like_flags(self):
        for folder in ("-h", "--version"):
            copy_project(folder, "MoeGatingTopK")
            self.assertEqual([row.winner for row in ascend_optypes.check(folder).conflicts], [folder])


class Failures(InstallCase):
    def test_a_usage_error_raises(self):
        with self.assertRaisesRegex(ascend_optypes.UsageError, "--scope"):
            ascend_optypes.detect_conflicts(scope="everything")

    def test_a_name_that_is_no_identifier_raises(self):
        with self.assertRaisesRegex(ascend_optypes.UsageError, "identifier"):
            ascend_optypes.check(names="Not A Name")

    def test_an_empty_value_raises(self):
        # It must neither be dropped nor take the next argument for its value.
        for arguments in ({"soc": ""}, {"cann": ""}, {"allow": ""}, {"packages": ""}):
            with self.subTest(arguments), self.assertRaises(ascend_optypes.UsageError):
                ascend_optypes.detect_conflicts(**arguments)

    def test_a_crash_raises(self):
        crashing = write("crashing", "#!/bin/sh\necho last words >&2\nkill -KILL $$\n").resolve()
        crashing.chmod(0o755)
        self.patch(mock.patch("ascend_optypes._tool.executable", lambda: str(crashing)))
        with self.assertRaisesRegex(ascend_optypes.ToolError, "status -9\nlast words"):
            ascend_optypes.doctor()

    def test_a_report_that_is_cut_short_raises(self):
        failing = write("failing", "#!/bin/sh\necho {}\necho no memory >&2\nexit 2\n").resolve()
        failing.chmod(0o755)
        self.patch(mock.patch("ascend_optypes._tool.executable", lambda: str(failing)))
        with self.assertRaisesRegex(ascend_optypes.ToolError, "status 2\nno memory"):
            ascend_optypes.doctor()

    def test_a_missing_binary_raises(self):
        self.patch(mock.patch("ascend_optypes._tool.executable", lambda: "./gone"))
        with self.assertRaisesRegex(ascend_optypes.ToolError, "cannot run ./gone: No such file"):
            ascend_optypes.doctor()

    def test_no_descriptor_is_left_open(self):
        before = os.listdir("/proc/self/fd")
        ascend_optypes.detect_conflicts()
        self.assertEqual(os.listdir("/proc/self/fd"), before)
