"""The recipes of docs/adopting.md, on the fixture project."""

import json
import os
import re
import sys
from pathlib import Path

from support import GIT, OPERATOR_FILE, ROOT, STAGE, Case, copy_project, copy_repository, run, write

PAGE = (ROOT / "docs/adopting.md").read_text()
CLASH = f"{OPERATOR_FILE}:16: error: "


class SetupPy(Case):
    def build(self, operator):
        os.environ["PYTHONPATH"] = STAGE
        self.put_huaweis_tool_first()
        return run(sys.executable, "setup.py", "build", cwd=copy_project("acme", operator))

    def test_the_page_quotes_the_fixture(self):
        self.assertIn((ROOT / "fixtures/project/setup.py").read_text(), PAGE)

    def test_a_free_name_builds(self):
        done = self.build("AcmeOwnOperator")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertTrue(Path("acme/build/lib/acme_ops/__init__.py").exists())

    def test_a_taken_name_stops_the_build(self):
        done = self.build("MoeGatingTopK")
        self.assertEqual((done.returncode, Path("acme/build").exists()), (1, False))
        self.assertIn(CLASH, done.stderr)


class PreCommit(Case):
    def commit(self, folder):
        self.succeed(*GIT, "add", ".", cwd=folder)
        return run(*GIT, "commit", "--message=test", cwd=folder)

    def check_hook(self, hook):
        self.put_huaweis_tool_first()
        repository = copy_repository("repository")
        self.succeed(*GIT, "init", repository)
        self.commit(repository)
        config = re.search(r"^```yaml\n(repos:.*?)^```", PAGE, re.M | re.S)[1]
        revision = self.succeed(*GIT, "rev-parse", "HEAD", cwd=repository).strip()
        for old, new in (("REPOSITORY", repository), ("REVISION", revision), ("optype-check", hook)):
            config = config.replace(old, str(new))

        project = copy_project("acme")
        write(project / ".pre-commit-config.yaml", config)
        self.succeed(*GIT, "init", project)
        self.succeed("pre-commit", "install", cwd=project)
        done = self.commit(project)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(done.stderr, r"Check operator names\.+Passed")

        source = project / OPERATOR_FILE
        source.write_text(source.read_text().replace("AcmeOwnOperator", "MoeGatingTopK"))
        done = self.commit(project)
        self.assertEqual(done.returncode, 1)
        self.assertIn(CLASH, done.stderr)

        entry = {"optype": "MoeGatingTopK", "packages": ["@candidate", "builtin"], "reason": "Faster"}
        settings = write(project / "optypes.json", json.dumps({"version": 2, "allow": [entry]}))
        self.assertEqual(self.commit(project).returncode, 0)
        settings.unlink()
        self.assertIn(CLASH, self.commit(project).stderr)

    def test_the_hook_that_builds_the_tool(self):
        self.check_hook("optype-check")

    def test_the_hook_that_uses_the_installed_package(self):
        os.environ["PYTHONPATH"] = STAGE
        # The first python3 on the path may be a shim, which needs the user's home folder.
        os.environ["PATH"] = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        self.check_hook("optype-check-installed")
