#include "advice/suggestions.h"
#include "load/install.h"
#include "load/stored_install.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

using namespace internal;

struct Naming {
  Naming() { workspace.install = install_of({}, "cann", InstallForm::snapshot); }

  [[nodiscard]] Names suggest(const Names& optypes, const std::string& package,
                              Form form = Form::source) const {
    Provider candidate;
    candidate.package = package;
    candidate.activation.route = Route::candidate;
    candidate.origin.form = form;
    std::vector<SocReport> socs(1);
    for (const std::string& optype : optypes) {
      Conflict& conflict = socs[0].conflicts.emplace_back();
      conflict.optype = optype;
      conflict.resolution.providers = {candidate};
    }
    suggest_names(socs, workspace,
                  "release next - derived\n[next- aclnn]\nMyLater\n[project a/b]\nMy_theirs\n"
                  "[details]\n");
    Names suggestions;
    for (const Conflict& each : socs[0].conflicts) suggestions.push_back(each.suggestion);
    return suggestions;
  }

  WorkspaceState workspace;
};

TEST_CASE_METHOD(Naming, "a prefix is the project's, the checkout's, the current folder's or My") {
  CHECK(suggest({"Add"}, "csrc") == Names{"MyAdd"});
  CHECK(suggest({"Add"}, "2024") == Names{"MyAdd"});
  CHECK(suggest({"Addcmul"}, "01addcmul") == Names{"MyAddcmul"});
  CHECK(suggest({"Add"}, "vllm-ascend-0.11") == Names{"VllmAscendAdd"});
  CHECK(suggest({"Add"}, "acme-a82b75e") == Names{"AcmeAdd"});
  CHECK(suggest({"Add"}, "flash-linear-attention-npu") == Names{"FlashLinearAdd"});
  workspace.current_folder = "acme_lab";
  CHECK(suggest({"Add"}, "csrc") == Names{"AcmeLabAdd"});
  CHECK(suggest({"Add"}, "proposed", Form::proposal) == Names{"AcmeLabAdd"});
  CHECK(suggest({"Add"}, "repo") == Names{"RepoAdd"});
  workspace.project.names.prefix = "Ac";
  CHECK(suggest({"Add", "a-b"}, "repo") == Names{"AcAdd", "AcOpAB"});
}

TEST_CASE_METHOD(Naming, "a suggestion avoids the catalog, public projects and other suggestions") {
  CHECK(suggest({"Later", "Later2", "Theirs"}, "src") ==
        Names{"MyLater3", "MyLater2", "MyTheirs2"});
}

}  // namespace
}  // namespace optype_collector::testing
