#include <random>

#include "cann/layout.h"
#include "search/search.h"
#include "sources/member.h"
#include "support/archives.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

const std::string kConfig = "mine/op_impl/ai_core/tbe/config/";

TEST_CASE_METHOD(Sandbox, "no cut of an archive passes") {
  const Packing packing = GENERATE(Packing::tar, Packing::tar_gz, Packing::zip);
  const std::string whole =
      archive_of({list_member("a", "Mine"), list_member("b", "Add")}, packing);
  REQUIRE(exit_code(gate(put("whole", whole))) == 1);
  // One of a tar's two end blocks is enough to show that it is whole.
  const std::size_t needed = whole.size() - (packing == Packing::tar ? 512 : 0);
  for (std::size_t size = 0; size < needed; size += packing == Packing::tar ? 64 : 1) {
    CAPTURE(size);
    REQUIRE(has(said(gate(put("cut", whole.substr(0, size))), "bad-candidate"), "cut"));
  }
}

TEST_CASE_METHOD(Sandbox, "no flipped bit in a gzip stream hides a conflict") {
  const std::string whole = archive_of({list_member("mine", "Add")});
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] = static_cast<char>(damaged[at] ^ 4);
    CAPTURE(at);
    REQUIRE(exit_code(gate(put("damaged", damaged))) != 0);
  }
}

TEST_CASE_METHOD(Sandbox, "a damaged tar header is an error, not a skipped member") {
  std::string bytes = archive_of({list_member("a", "Mine"), list_member("b", "Add")}, Packing::tar);
  bytes[bytes.find("b/op_impl") + 2] = 'X';
  CHECK(has(said(gate(put("a.tar", bytes)), "bad-candidate"), "corrupt"));
}

TEST_CASE_METHOD(Sandbox, "members that point outside are read, and touch nothing") {
  put("in/a.tar",
      archive_of(
          {list_member("../up", "Add"), list_member(absolute("root"), "Relu"), {"../x", "x"}}));
  CHECK(conflicts(gate("in/a.tar")) == Names{"Add", "Relu"});
  for (const char* path : {"up", "root", "x", "../x"}) CHECK_FALSE(std::filesystem::exists(path));
}

TEST_CASE_METHOD(Sandbox, "a name in another encoding does not hide a package") {
  CHECK(conflicts(gate(put("gbk.tar", archive_of({list_member("\xB2\xE2", "Add")})))) ==
        Names{"Add"});
  CHECK(custom_packages(gate(put(
            "a.zip", archive_of({list_member("算子", "Add")}, Packing::zip)))) == Names{"算子"});
}

TEST_CASE_METHOD(Sandbox, "of two members with one name, the later counts") {
  CHECK(conflicts(gate(put(
            "a.tar", archive_of({list_member("mine", "Add"), list_member("./mine", "Relu")})))) ==
        Names{"Relu"});
}

TEST_CASE_METHOD(Sandbox, "links inside an archive are followed") {
  const Member target = list_member("mine", "Add", "ascend910_93");
  const Member link = GENERATE_COPY(
      Member{kConfig + "ascend910b/a.json", target.name, Member::hard_link},
      Member{kConfig + "ascend910b/a.json", "../ascend910_93/ops.json", Member::symlink},
      Member{kConfig + "ascend910b", "ascend910_93", Member::symlink});
  const Report report =
      gate(put("a.tar", archive_of({target, link, {"vendors/alias", "../mine", Member::symlink}})));
  CHECK(exit_code(report) == 1);
  CHECK(conflicts(report) == Names{"Add"});
}

TEST_CASE_METHOD(Sandbox, "a link that may hide declarations fails a strict run") {
  options.strict = true;
  const Member link =
      GENERATE(Member{kConfig + "ascend910b/a.json", "/etc/a.json", Member::symlink},
               Member{kConfig + "ascend910b/a.json", "a.json", Member::symlink},
               Member{kConfig + "ascend310b", "ascend310b", Member::symlink},
               Member{"mine/op_api/include", "../../include", Member::symlink},
               Member{"mine/op_proto", "gone", Member::symlink},
               Member{"vendors/other", "/opt/other", Member::symlink});
  const Report report = gate(put("a.tar", archive_of({list_member("mine", "Mine"), link})));
  CHECK(exit_code(report) == 2);
  CHECK(has(said(report, "dangling-link"), link.name));
}

TEST_CASE_METHOD(Sandbox, "every container that libarchive has built in is read") {
  const std::vector<Member> members = {list_member("usr/vendors/mine", "Add")};
  const Packing packing =
      GENERATE(Packing::tar_xz, Packing::tar_bz2, Packing::tar_zst, Packing::seven_zip);
  CHECK(conflicts(gate(put("no_suffix", archive_of(members, packing)))) == Names{"Add"});
  put("a/b/x.deb", archive_of({{"debian-binary", "2.0\n"},
                               {"data.tar.xz", archive_of(members, Packing::tar_xz)}},
                              Packing::ar));
  CHECK(conflicts(gate("a")) == Names{"Add"});
}

TEST_CASE_METHOD(Sandbox, "bytes after the end of an archive do not pass as read") {
  const Packing packing =
      GENERATE(Packing::tar, Packing::tar_gz, Packing::tar_xz, Packing::tar_bz2, Packing::zip);
  const std::string clean = archive_of({list_member("a", "Mine")}, packing);
  const std::string clashing = archive_of({list_member("b", "Add")}, Packing::zip);
  CHECK(exit_code(gate(put("x", clean))) == 0);
  CHECK(exit_code(gate(put("x", clean + clashing))) == 2);
  if (packing == Packing::zip) return;
  CHECK(exit_code(gate(put("x", clean + std::string(1024, '\0')))) == 0);
  CHECK(exit_code(gate(put("x", clean + archive_of({list_member("b", "Add")}, packing)))) == 1);
  CHECK(exit_code(gate(put("x", installer_of(clean) + installer_of(clean)))) == 2);
}

TEST_CASE_METHOD(Sandbox, "a zip whose header and directory disagree is refused") {
  std::string bytes = archive_of({list_member("a", "Mine"), list_member("b", "Add")}, Packing::zip);
  bytes.replace(bytes.find("b/op_impl"), 9, "b/no_impl");
  CHECK(has(said(gate(put("a.zip", bytes)), "bad-candidate"), "disagree on b/op_impl"));
}

TEST_CASE_METHOD(Sandbox, "a large zip in a compressed tar is read without being held whole") {
  std::mt19937 random(1);
  std::string noise(5U << 20U, ' ');
  for (char& c : noise) c = static_cast<char>(random());
  const std::string wheel =
      archive_of({{"kernel.o", noise}, list_member("mine", "Add")}, Packing::zip);
  CHECK(conflicts(
            gate(put("a.tgz", archive_of({{"z/mine.whl", wheel}, list_member("a", "Relu")})))) ==
        Names{"Add", "Relu"});
}

TEST_CASE_METHOD(Sandbox, "each archive limit is named") {
  using internal::kMiB;
  const auto why = [](const std::vector<Member>& members, internal::SearchLimits limits,
                      Packing packing = Packing::tar_gz) {
    put("a", archive_of(members, packing));
    Report report;
    report.diagnostics =
        internal::search_path("a", {internal::Extent::every_kind, {}, false, limits}).diagnostics;
    return said(report, "bad-candidate");
  };
  const Member binary = {"mine/kernel.o", std::string(2 * kMiB, 'x')};
  const Member header = {"mine/op_proto/inc/a.h", std::string(2 * kMiB, ' ')};
  CHECK(why({binary}, {3 * kMiB, 2, kMiB}).empty());
  CHECK(has(why({binary}, {kMiB, 9, kMiB}), "unpacked size is over the limit of 1 MiB"));
  CHECK(has(why({binary}, {kMiB, 9, kMiB}, Packing::zip),
            "unpacked size is over the limit of 1 MiB"));
  CHECK(has(why({binary, binary}, {9 * kMiB, 2, kMiB}), "limit of 2 members"));
  CHECK(has(why({header}, {9 * kMiB, 9, kMiB}), "declarations is over the limit of 1 MiB"));
  CHECK(has(why({{std::string(4097, 'a'), ""}}, {}), "limit of 4096 bytes"));
  std::string deep;
  for (int level = 0; level < 257; ++level) deep += "d/";
  CHECK(has(why({{deep + "file", ""}}, {}), "limit of 256 folders"));
  put("padded", archive_of({{"mine/op_proto/inc/a.h", std::string(64 * kMiB + 1, ' ')}}));
  CHECK(has(said(gate("padded"), "limit"), "a.h; reason: the file is over the limit of 64 MiB"));

  const internal::SearchLimits defaults;
  CHECK(has(internal::size_limit("it", defaults.unpacked_bytes).what(), "8 GiB"));
  CHECK(defaults.members == 1000000);
  CHECK(defaults.declaration_bytes == 256 * kMiB);
}

}  // namespace
}  // namespace optype_collector::testing
