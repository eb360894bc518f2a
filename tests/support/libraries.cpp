#include "support/libraries.h"

#include <cstdlib>
#include <filesystem>

#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

std::string marked_for_aarch64(const std::string& path) {
  constexpr std::size_t kMachineAt = 18;
  return put(path, content_of(path).replace(kMachineAt, 2, std::string("\xB7\0", 2)));
}

}  // namespace

std::string compile_library(const std::string& path, const LibrarySpec& spec) {
  std::string source;
  std::string body = "0";
  for (const std::string& name : spec.calls) {
    source += "int aclnn" + name + "GetWorkspaceSize(void);\n";
    body += " + aclnn" + name + "GetWorkspaceSize()";
  }
  for (const std::string& name : spec.defines)
    source.append("int aclnn")
        .append(name)
        .append("GetWorkspaceSize(void) { return ")
        .append(body) += "; }\n";
  const std::string link = "cc -shared -fPIC -nostdlib ";
  std::string command = link + put(".link/a.c", source) + " -Wl,--no-as-needed -o " + put(path, "");
  for (const std::string& needed : spec.needs) {
    const std::string stub = ".link/" + needed;
    std::string make_stub = link;
    make_stub.append("-xc /dev/null -Wl,-soname,").append(needed).append(" -o ").append(stub);
    command.insert(0, make_stub + " && ") += " " + stub;
  }
  REQUIRE(std::system(command.c_str()) == 0);
  std::filesystem::remove_all(".link");
  return marked_for_aarch64(path);
}

std::string compile_cpp_library(const std::string& path, const std::string& source) {
  const std::string command =
      "c++ -shared -fPIC -nostdlib " + put(".link/a.cpp", source) + " -o " + put(path, "");
  REQUIRE(std::system(command.c_str()) == 0);
  std::filesystem::remove_all(".link");
  return marked_for_aarch64(path);
}

}  // namespace optype_collector::testing
