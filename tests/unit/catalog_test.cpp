#include "cann/catalog.h"

#include "../../tools/catalog/catalog_writer.h"
#include "advice/name_history.h"
#include "conflicts/snapshot.h"
#include "formats/catalog_file.h"
#include "load/install.h"
#include "load/stored_install.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

using namespace internal;

Report check_name(const std::string& name, const std::string& cann,
                  const std::string& soc = "ascend910b") {
  Options options;
  options.mode = Mode::check;
  options.names = {name};
  options.cann = cann;
  options.socs = {soc};
  return run(options);
}

TEST_CASE("the compiled catalog is what its writer makes of what its reader reads") {
  const std::string_view text = compiled_catalog();
  Catalog catalog{{}, read_catalog_releases(text)};
  for (std::size_t index = 0; index < catalog.releases.size(); ++index) {
    const Install install = install_of(read_catalog(text, index), "@", InstallForm::catalog);
    catalog.contents.push_back(take_snapshot(install, install.builtin.socs));
    CHECK(catalog.releases[index].is_exact == (index == 0));
  }
  visit_project_names(text, [&](std::string_view name, std::string_view project) {
    if (catalog.projects.empty() || catalog.projects.back().name != project)
      catalog.projects.push_back({std::string(project), {}});
    catalog.projects.back().names.emplace_back(name);
  });
  CHECK(catalog.projects.size() == 8);
  const bool is_same = catalog_text(catalog) == text.substr(text.find("\nrelease ") + 1);
  CHECK(is_same);
}

TEST_CASE("the development branch has a SoC that no platform file names") {
  for (const char* soc : {"mc62", "MC62CM12AA"}) {
    const Report report = check_name("Add", "@next", soc);
    CHECK(report.socs.at(0).folder == "mc62");
    CHECK(conflicts(report) == Names{"Add"});
  }
}

TEST_CASE("a release is spelled as CANN spells it, or has a newer one stand in") {
  struct Case {
    std::string typed, opened;
    bool is_nearest;
  };
  for (const Case& each : std::vector<Case>{{"@8.1.RC1", "@8.1", false},
                                            {"@9.0.0-beta.2", "@9.0", false},
                                            {"@latest", "@9.2", false},
                                            {"@next", "@next", false},
                                            {"@8.0.0", "@8.1", true},
                                            {"@8.3.RC1", "@8.5", true},
                                            {"@8.10", "@9.0", true},
                                            {"@12.0", "@next", true}}) {
    CAPTURE(each.typed);
    const Report report = check_name("AcmeOwn", each.typed);
    CHECK(report.cann == each.opened);
    CHECK(exit_code(report) == 0);
    CHECK(said(report, "catalog-nearest").empty() != each.is_nearest);
  }
  for (const char* typed : {"@7.0", "@9", "@9.1x", "@newest", "@"})
    CHECK(has(said(check_name("AcmeOwn", typed), "unknown-release"), "@9.1, @9.2"));
}

TEST_CASE("the catalog has each sort of name from the release that brought it") {
  struct Case {
    std::string name, free_at, taken_at;
  };
  for (const Case& each :
       std::vector<Case>{{"Trilu", "@8.1", "@8.5"},                  // only in a *_proto_extend.h
                         {"ForeachAbsInplace", "@8.1", "@8.5"},      // closed
                         {"aclnnObfuscationSetup", "@8.1", "@8.5"},  // ops-ras
                         {"aclnnSwiGluQuantV2", "@8.1", "@8.5"},     // generated, with a version
                         {"aclnnCrypto", "@9.0", "@9.1"},
                         {"MoeMaskedScatter", "@8.1", "@9.0"},  // in a 3rd folder
                         {"RmsNormDynamicQuant", "@9.1", "@9.2"}}) {
    CAPTURE(each.name);
    CHECK(exit_code(check_name(each.name, each.free_at, "all")) == 0);
    CHECK(exit_code(check_name(each.name, each.taken_at, "all")) == 1);
  }
}

TEST_CASE("the catalog has no API that CANN's build does not generate") {
  const Report report = check_name("MatMulV3", "@9.1");
  for (const Provider& each : report.socs.at(0).conflicts.at(0).resolution.providers)
    CHECK(each.kind != Kind::aclnn);
}

TEST_CASE("the catalog knows the first later release that has a name") {
  Diagnostics notes;
  const auto later = [&](const std::string& name, const std::string& release) {
    const auto found = first_later_release_with(name, open_release(release, notes).value());
    return found ? found->name : "none";
  };
  CHECK(later("SwigluGroupQuant", "@8.1") == "9.1");
  CHECK(later("LightningIndexer", "@9.0") == "9.1");
  CHECK(later("LightningIndexer", "@next") == "none");
  CHECK(later("AcmeOwn", "@8.1") == "none");
}

TEST_CASE("the old name of ascend950 leads to the new one") {
  CHECK(
      has(said(check_name("AcmeOwn", "@9.1", "Ascend910_95"), "soc-unsupported"), "use ascend950"));
  CHECK_FALSE(has(said(check_name("AcmeOwn", "@8.1", "ascend910_95"), "soc-unsupported"), "950"));
}

TEST_CASE("a name that a public project ships is warned of") {
  const Report report = check_name("MoeInitRoutingCustom", "@latest");
  CHECK(exit_code(report) == 0);
  CHECK(has(said(report, "name-in-use"), "xLLM-AI/xllm-ops"));
  CHECK(said(check_name("AcmeOwn", "@latest"), "name-in-use").empty());
}

}  // namespace
}  // namespace optype_collector::testing
