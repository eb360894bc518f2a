"""The GitHub Action and the GitLab job, on clones such as their runners make. Every remote is a local folder."""

import itertools
import os
import re
import shutil
from pathlib import Path

import yaml
from support import GIT, OPERATOR_FILE, ROOT, Case, copy_repository, run, write

OPERATOR = (ROOT / "fixtures/project" / OPERATOR_FILE).read_text()
ACTION = yaml.safe_load((ROOT / "tools/action/action.yml").read_text())
# CANN has these three names.
OLD, NEW, OTHER = "MoeGatingTopK", "RmsNorm", "LightningIndexer"


def documented(page, start):
    return re.search(rf"^```yaml\n({start}.*?)^```", (ROOT / "docs" / page).read_text(), re.M | re.S)[1]


class ServerCase(Case):
    """The repository `server` has an old conflict on main, and a branch `feature` that starts there."""

    def setUp(self):
        super().setUp()
        self.put_huaweis_tool_first()
        # No test may install a package.
        self.put_first_on_path("apt-get", "exit 0")
        self.put_first_on_path("sudo", 'exec "$@"')
        self.tool_source = copy_repository("tool")
        self.git("init", "--initial-branch=main", "server", cwd=".")
        self.commit("AcmeFirst")
        self.start = self.commit(OLD)
        self.git("branch", "feature")

    def git(self, *arguments, cwd="server"):
        return self.succeed(*GIT, "-c", "protocol.file.allow=always", *arguments, cwd=cwd).strip()

    def commit(self, *added, on=None, removed=None, cwd="server"):
        if on:
            self.git("checkout", on, cwd=cwd)
        for name in added:
            write(f"{cwd}/csrc/{name}.cpp", OPERATOR.replace("AcmeOwnOperator", name))
        if removed:
            Path(f"{cwd}/csrc/{removed}.cpp").unlink()
        self.git("add", "--all", cwd=cwd)
        self.git("commit", "--allow-empty", "--message=A change", cwd=cwd)
        return self.git("rev-parse", "HEAD", cwd=cwd)

    def merge(self):
        """Makes the commit that a code host tests, which is on no branch."""
        self.git("checkout", "--detach", "main")
        self.git("merge", "--no-ff", "--no-edit", "feature")
        self.git("update-ref", "refs/pull/1/merge", "HEAD")
        return self.git("rev-parse", "HEAD")

    def check_out(self, commit, *, shallow=True):
        """Does what actions/checkout does."""
        shutil.rmtree("work", ignore_errors=True)
        self.git("init", "work", cwd=".")
        self.git("remote", "add", "origin", Path("server").resolve().as_uri(), cwd="work")
        depth = ["--depth=1"] if shallow else []
        self.git("fetch", "--no-tags", *depth, "origin", f"+{commit}:refs/remotes/pull/1/merge", cwd="work")
        self.git("checkout", "--force", "--detach", "refs/remotes/pull/1/merge", cwd="work")
        self.git("submodule", "update", "--init", "--recursive", *depth, cwd="work")


class ActionCase(ServerCase):
    def setUp(self):
        super().setUp()
        self.cache = {}
        self.jobs = itertools.count()

    def run_action(self, event, payload=(), ref="refs/pull/1/merge", **inputs):
        """Runs the steps of action.yml in `work`, as a runner would, and returns the last process."""
        job = Path(f"job{next(self.jobs)}").resolve()
        self.summary, self.path = write(job / "summary", "An earlier step\n"), write(job / "path", "")
        values = {f"inputs.{name}": each["default"] for name, each in ACTION["inputs"].items()}
        self.assertLessEqual(set(inputs), set(ACTION["inputs"]))
        values |= {f"inputs.{name}": value for name, value in inputs.items()}
        values |= {f"github.event.{key}": value for key, value in dict(payload).items()}
        values["github.event.repository.default_branch"] = "main"
        variables = {
            "GITHUB_ACTION_PATH": str(self.tool_source / "tools/action"),
            "GITHUB_EVENT_NAME": event,
            "GITHUB_REF": ref,
            "GITHUB_OUTPUT": str(job / "output"),
            "GITHUB_PATH": str(self.path),
            "GITHUB_STEP_SUMMARY": str(self.summary),
            "RUNNER_TEMP": str(job),
        }

        def expand(text):
            return re.sub(r"\$\{\{ (\S+) }}", lambda match: values.get(match[1], ""), text)

        self.log = ""
        for step in ACTION["runs"]["steps"]:
            if "if" in step:
                name, unwanted = re.fullmatch(r"(\S+) != '(.*)'", step["if"]).groups()
                if values[name] == unwanted:
                    continue
            if "uses" in step:
                outputs = self.use_cache(step["uses"], **{key: expand(text) for key, text in step["with"].items()})
            else:
                output = write(job / "output", "")
                own = {name: expand(text) for name, text in step.get("env", {}).items()}
                folder = Path("work", expand(step.get("working-directory", ".")))
                done = run("bash", "-eo", "pipefail", "-c", step["run"], cwd=folder, env=os.environ | variables | own)
                self.log += done.stdout + done.stderr
                if done.returncode != 0:
                    break
                outputs = dict(line.split("=", 1) for line in output.read_text().splitlines())
            values |= {f"steps.{step.get('id')}.outputs.{name}": value for name, value in outputs.items()}
        return done

    def use_cache(self, action, key, path):
        if action.startswith("actions/cache/save@"):
            self.assertNotIn(key, self.cache)
            self.cache[key] = path
            return {}
        self.assertRegex(action, "^actions/cache/restore@")
        if key in self.cache:
            shutil.copytree(self.cache[key], path)
        return {"cache-hit": "true" if key in self.cache else ""}

    def pull_request(self, event="pull_request", **inputs):
        # GitHub does not move the event's base when main moves.
        payload = {"pull_request.head.sha": self.git("rev-parse", "feature"), "pull_request.base.sha": self.start}
        return self.run_action(event, payload, **inputs)

    def assert_blames(self, done, *names):
        blamed = re.findall(r"^::error file=[^,]*csrc/(\w+)\.cpp,line=16,", done.stdout, re.M)
        self.assertEqual((done.returncode, sorted(blamed)), (1 if names else 0, sorted(names)), self.log)

    def assert_error(self, done, words):
        self.assertEqual(done.returncode, 2, self.log)
        self.assertRegex(done.stdout, f"(?m)^::error title=ascend-optypes::.*{words}")


class PullRequest(ActionCase):
    def test_an_old_conflict_passes(self):
        self.commit("AcmeSecond", on="feature")
        self.check_out(self.merge())
        self.assert_blames(self.pull_request())
        self.assertIn("1 allowed", self.log)
        self.assertEqual(self.git("status", "--porcelain", cwd="work"), "")

    def test_a_new_conflict_is_annotated_and_summed_up(self):
        self.commit(NEW, on="feature")
        self.commit("AcmeSecond")
        self.check_out(self.merge())
        self.assert_blames(self.pull_request(), NEW)
        self.assertRegex(self.summary.read_text(), f"(?s)^An earlier step\n.*{NEW}")

    def test_what_main_did_since_is_not_the_pull_requests(self):
        self.commit(OTHER, removed=OLD, on="main")
        for added, blamed in (("AcmeSecond", []), (NEW, [NEW])):
            head = self.commit(added, on="feature")
            for commit in (self.merge(), head):
                self.check_out(commit)
                self.assert_blames(self.pull_request(), *blamed)

    def test_a_conflict_that_main_has_mended_cannot_come_back(self):
        self.commit(removed=OLD, on="main")
        self.git("checkout", "feature")
        write(f"server/more/csrc/{OLD}.cpp", OPERATOR.replace("AcmeOwnOperator", OLD))
        self.commit()
        self.check_out(self.merge())
        self.assert_blames(self.pull_request(), OLD)

    def test_a_submodule_that_moves_keeps_its_old_conflict(self):
        self.git("init", "--initial-branch=main", "kernels", cwd=".")
        self.commit(OTHER, cwd="kernels")
        self.git("submodule", "add", Path("kernels").resolve().as_uri(), "my kernels")
        self.commit()
        self.git("checkout", "-B", "feature")
        self.commit(NEW, cwd="kernels")
        self.git("submodule", "update", "--remote")
        self.commit()
        self.check_out(self.merge())
        self.assert_blames(self.pull_request(), NEW)

        self.git("checkout", "feature")
        self.git("mv", "my kernels", "other kernels")
        self.commit()
        self.check_out(self.merge())
        self.assert_blames(self.pull_request(), NEW)

    def test_a_partial_clone_gets_the_files_of_the_base(self):
        self.git("config", "uploadpack.allowFilter", "true")
        self.commit(NEW, on="feature", removed="AcmeFirst")
        self.merge()
        self.git("branch", "merged")
        for flags in (["--filter=blob:none"], ["--filter=blob:none", "--depth=1"], ["--filter=tree:0"]):
            shutil.rmtree("work", ignore_errors=True)
            self.git("clone", *flags, "--branch=merged", Path("server").resolve().as_uri(), "work", cwd=".")
            self.assert_blames(self.pull_request(), NEW)

    def test_a_full_clone_needs_no_server_and_stays_full(self):
        self.commit(NEW, on="feature")
        self.check_out(self.merge(), shallow=False)
        self.assert_blames(self.pull_request(base="main"), NEW)
        self.assertEqual(self.git("rev-parse", "--is-shallow-repository", cwd="work"), "false")
        self.git("remote", "remove", "origin", cwd="work")
        self.assert_blames(self.pull_request(), NEW)

    def test_a_base_that_cannot_be_fetched_is_an_error(self):
        self.commit("AcmeSecond", on="feature")
        self.check_out(self.merge())
        self.git("remote", "remove", "origin", cwd="work")
        self.assert_error(self.pull_request(), "fetch-depth: 0")
        shutil.rmtree("work/.git")
        self.assert_error(self.pull_request(), "actions/checkout first")

    def test_a_checkout_of_main_does_not_pass_for_the_pull_request(self):
        head = self.commit(NEW, on="feature")
        self.check_out(self.start)
        self.assert_error(self.pull_request("pull_request_target"), "does not hold the pull request")
        self.check_out(head)
        self.assert_blames(self.pull_request("pull_request_target"), NEW)


class OtherEvents(ActionCase):
    def test_a_merge_queue_blames_only_its_last_entry(self):
        ahead = self.commit(OTHER)
        self.commit(NEW)
        self.check_out(self.commit("AcmeSecond"))
        self.assert_blames(self.run_action("merge_group", {"merge_group.base_sha": ahead}), NEW)

    def test_a_push_to_main_is_checked_against_the_commit_before(self):
        self.commit(NEW)
        self.check_out(self.commit("AcmeSecond"))
        self.assert_blames(self.run_action("push", {"before": self.start}, "refs/heads/main"), NEW)
        for gone in ("0" * 40, "1" * 40):
            self.assert_blames(self.run_action("push", {"before": gone}, "refs/heads/main"), OLD, NEW)
            self.assertIn("::notice ", self.log)

    def test_a_push_to_a_branch_is_checked_against_where_it_began(self):
        self.commit(removed=OLD)
        before = self.commit(NEW, on="feature")
        self.check_out(self.commit("AcmeSecond"))
        self.assert_blames(self.run_action("push", {"before": before}, "refs/heads/feature"), NEW)

    def test_the_rest_get_a_plain_check(self):
        self.check_out(self.start)
        self.assert_blames(self.run_action("schedule"), OLD)
        self.assert_blames(self.run_action("push", {"before": "0" * 40}, "refs/tags/v1"), OLD)
        self.assert_blames(self.pull_request(base="none"), OLD)


class Inputs(ActionCase):
    def test_each_reaches_the_tool(self):
        self.check_out(self.commit(NEW, OTHER))
        shutil.move("work/csrc", "work/sub/my ops/csrc")
        given = {"working-directory": "sub", "paths": "\n  my ops\n", "arguments": f"--exclude\n{OLD}.*  --strict"}
        done = self.run_action("schedule", cann="@8.1", **given)
        self.assert_blames(done, NEW)
        self.assertIn("file=sub/my ops/csrc/", done.stdout)
        self.assertEqual(self.run_action("schedule", paths="--version").returncode, 2)

    def test_none_is_shell_code(self):
        self.assertEqual([step for step in ACTION["runs"]["steps"] if "${{" in step.get("run", "")], [])
        odd = "$(>made)`>made`;'\""
        self.git("branch", odd)
        self.check_out(self.commit(NEW))
        self.assert_blames(self.run_action("schedule", base=odd), NEW)
        for name in ("cann", "paths", "arguments"):
            self.assertEqual(self.run_action("schedule", **{name: odd}).returncode, 2)
        for base in ("--all", "main:made", "a\n::notice::b"):
            self.assert_error(self.run_action("schedule", base=base), "could not be fetched")
            self.assertNotIn("\n::notice", self.log)
        self.assertEqual(list(Path().rglob("made")), [])

    def test_the_documented_workflows_run(self):
        self.commit(OTHER, on="feature")
        self.check_out(self.merge())
        (job,) = yaml.safe_load(documented("adopting.md", "name:"))["jobs"].values()
        self.assert_blames(self.pull_request(**job["steps"][-1].get("with", {})), OTHER)

        (job,) = yaml.safe_load(documented("upgrading.md", "name:"))["jobs"].values()
        for release, blamed in zip(job["strategy"]["matrix"]["cann"], ([], [OTHER])):
            given = {key: text.replace("${{ matrix.cann }}", release) for key, text in job["steps"][-1]["with"].items()}
            self.assert_blames(self.pull_request(**given), OLD, *blamed)


class Cache(ActionCase):
    def builds(self):
        self.assert_blames(self.run_action("schedule"), OLD)
        return "-- Installing: " in self.log

    def test_the_tool_is_built_once_for_each_source(self):
        self.check_out(self.start)
        self.assertEqual([self.builds(), self.builds()], [True, False])
        write(self.tool_source / "lib/new.cpp", "")
        self.assertEqual([self.builds(), self.builds()], [True, False])
        self.assertEqual(os.listdir(self.path.read_text().strip()), ["ascend-optypes"])

    def test_a_cached_tool_that_does_not_start_is_built_again(self):
        self.check_out(self.start)
        self.builds()
        (folder,) = self.cache.values()
        write(f"{folder}/ascend-optypes", "#!/bin/sh\nexit 127\n")
        self.assertTrue(self.builds())


class GitLab(ServerCase):
    def run_job(self, commit, **variables):
        """Returns the exit code, and the names that the report fails."""
        text = documented("adopting.md", "optypes:").replace("REPOSITORY", self.tool_source.as_uri())
        job = yaml.safe_load(text.replace("REVISION", "v1"))["optypes"]
        self.check_out(commit)
        (cached,) = job["cache"]["paths"]
        if Path("cache").exists():
            shutil.move("cache", Path("work", cached))
        script = "\n".join(job["before_script"] + job["script"])
        variables |= {"CI_PROJECT_DIR": os.path.abspath("work"), "TMPDIR": os.getcwd()}
        done = run("bash", "-eo", "pipefail", "-c", script, cwd="work", env=os.environ | variables)
        report = Path("work", job["artifacts"]["reports"]["junit"])
        self.assertTrue(report.exists(), done.stdout + done.stderr)
        shutil.move(Path("work", cached), "cache")
        failures = " ".join(re.findall("<failure .*", report.read_text()))
        return done.returncode, [name for name in (OLD, NEW, OTHER) if name in failures]

    def test_the_documented_job(self):
        self.git("init", cwd="tool")
        self.commit(cwd="tool")
        self.git("tag", "v1", cwd="tool")
        main = self.commit(OTHER, removed=OLD)
        head = self.commit("AcmeSecond", on="feature")
        self.assertEqual(self.run_job(head, CI_MERGE_REQUEST_DIFF_BASE_SHA=self.start), (0, []))

        shutil.rmtree("tool")  # From here on, only the cache has the tool.
        head = self.commit(NEW)
        self.assertEqual(self.run_job(head, CI_MERGE_REQUEST_DIFF_BASE_SHA=self.start), (1, [NEW]))
        merged = {"CI_MERGE_REQUEST_DIFF_BASE_SHA": self.start, "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": main}
        self.assertEqual(self.run_job(self.merge(), **merged), (1, [NEW]))
