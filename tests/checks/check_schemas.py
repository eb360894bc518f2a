"""Real output and the stored formats against the JSON Schemas in docs/schemas."""

import json
import re
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
from common import ROOT, main, tool

COMMANDS = [
    "all --all",
    "--list-socs",
    "nope",
    "all --cann missing",
    "--detect-conflicts all --package staging --package log_sum_exp.json --allow optypes.json",
    "--detect-conflicts all --package cann-next",
    "ascend310p --which RmsNorm --which Add --which add",
    "all --doctor --package downloads",
    "all --diff cann-next",
    "Ascend910B1 --diff @9.1",
    "--check acme --name Add --cann @9.1",
    "--check --config ../formats/allow-v2.json",
    "--which aclnnMatMul --python venv",
    "--doctor --python venv --package overwritten",
]


def closed(schema):
    """The published schema admits later fields. Today's output must have none that it omits."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    return ({"additionalProperties": False} if "properties" in schema else {}) | {
        key: closed(value) for key, value in schema.items()
    }


def validate(name, text):
    schema = json.loads((ROOT / f"docs/schemas/{name}.schema.json").read_text())
    document = json.loads(text)
    jsonschema.validate(document, closed(schema))
    return document


class Schemas(unittest.TestCase):
    def test_reports(self):
        for command in COMMANDS:
            with self.subTest(command):
                done = tool(*command.split(), "--format", "json")
                self.assertEqual(validate("report", done.stdout)["exit_code"], done.returncode)

    def test_junit_agrees_with_the_exit_code(self):
        for command in COMMANDS:
            with self.subTest(command):
                done = tool(*command.split(), "--format", "junit")
                xml = ElementTree.fromstring(done.stdout)
                names = [case.get("name") for case in xml.iter("testcase")]
                self.assertTrue(0 < len(names) == len(set(names)))
                self.assertEqual(
                    2 if xml.findall(".//error") else int(bool(xml.findall(".//failure"))), done.returncode
                )

    def test_written_files(self):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "file.json")
            header = Path(folder, "llm_ops/op_proto/inc/a.h")
            header.parent.mkdir(parents=True)
            header.write_text("REG_OP(RmsNorm)")
            done = tool("--detect-conflicts", "all", "--package", folder, "--write-allow", file, "--format", "json")
            self.assertTrue(any(soc["overwrites"] for soc in validate("report", done.stdout)["socs"]))
            self.assertTrue(validate("allow", file.read_text())["allow"])
            file.unlink()  # A snapshot never replaces an allow file.
            validate("report", tool("all", "--snapshot", file, "--format", "json").stdout)
            validate("snapshot", file.read_text())

    def test_frozen_files(self):
        formats = ROOT / "fixtures/formats"
        for version in (1, 2, 3, 4):
            validate("snapshot", (formats / f"snapshot-v{version}.json").read_text())
        for version in (1, 2, 3):
            validate("allow", re.sub(r"//.*|/\*.*\*/", "", (formats / f"allow-v{version}.json").read_text()))

    def test_schema_refuses_what_the_tool_refuses(self):
        entry = {"optype": "A", "packages": ["a"], "reason": "r"}
        for document in (
            {"version": 1, "allow": [entry | {"reason": " "}]},
            {"version": 1, "allow": [entry | {"differences": []}]},
            {"version": 1, "allow": [], "cann": "@8.1"},
            {"version": 1},
            {"version": 2, "allow": [entry | {"differences": ["dtype"]}]},
            {"version": 2, "paths": []},
            {"version": 2, "prefix": "Acme Ops"},
            {"version": 2, "allow": [entry | {"reviewed": []}]},
            {"version": 2, "fail_on": "any"},
            {"version": 3, "fail_on": "all"},
            {"version": 4},
        ):
            with self.subTest(document), tempfile.NamedTemporaryFile("w") as file:
                self.assertRaises(jsonschema.ValidationError, validate, "allow", json.dumps(document))
                print(json.dumps(document), file=file, flush=True)
                self.assertIn("Bad allow file", tool("--check", "acme", "--allow", file.name).stdout)


main()
