#include <sys/mman.h>
#include <unistd.h>

#include <map>
#include <optional>
#include <string>

#include "cann/layout.h"
#include "cpp/translation_unit.h"
#include "cpp/words.h"
#include "formats/allow_file.h"
#include "formats/elf_library.h"
#include "formats/ini.h"
#include "formats/listed_signature.h"
#include "formats/makeself.h"
#include "formats/op_info.h"
#include "formats/operator_list.h"
#include "formats/python_metadata.h"
#include "formats/python_operators.h"
#include "formats/snapshot_file.h"
#include "fuzz/fuzz_targets.h"
#include "fuzz/stored_targets.h"
#include "opdef/api_declarations.h"
#include "opdef/cpp_source.h"
#include "opdef/hidden_names.h"
#include "opdef/op_definitions.h"
#include "opdef/project_macros.h"
#include "opdef/prototypes.h"
#include "search/search.h"
#include "sources/sightings.h"
#include "support/from_text.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::testing {
namespace {

using namespace internal;

bool check_makeself(std::string_view input) {
  const Payload payload = read_makeself_header(input, input.size());
  return payload.offset <= input.size() && payload.size <= input.size() - payload.offset;
}

bool check_header(std::string_view input) {
  Declarations found = read_prototype_header(input);
  append(found, read_aclnn_header(input));
  return !any(found, [&](const FileDeclaration& each) {
    // A signature is only ever read from its own kind of declaration.
    const std::string_view rest = input.substr(each.offset);
    if (read_prototype_signature(rest) && each.kind != Kind::prototype) return true;
    if (read_api_parameters(rest) && each.kind != Kind::aclnn) return true;
    return each.name.empty() || input.find(each.name) == std::string_view::npos;
  });
}

bool check_ini(std::string_view input) {
  const std::string shown = printable(input);
  if (printable(shown) != shown || contains(read_vendor_priority(input).names, "")) return false;
  if (input.find(read_version_info(input)) == std::string_view::npos) return false;
  return !read_platform_config(input).folder.empty();
}

std::string outcome_of(Declarations (*read)(std::string_view, Kind), std::string_view input) {
  try {
    Declarations found = read(input, Kind::ai_core);
    read_later(found, read_list_entry, Excerpts::from_text(std::string(input)));
    return snapshot_text({"", {}, {}, {{Kind::ai_core, {}, found}}});
  } catch (const InputError& failure) {
    return failure.what();
  }
}

/// The skimmer must never change what nlohmann_json would say.
bool check_operator_list(std::string_view input) {
  if (outcome_of(operator_list_in, input) != outcome_of(read_operator_list_unskimmed, input))
    return false;
  operator_list_in(input, Kind::ai_core);  // Throws if both refuse it.
  return true;
}

/// What was read can be written, and reads back the same.
template <auto Read, auto Write>
bool check_round_trip(std::string_view input) {
  const std::string written = Write(Read(input));
  try {
    return Write(Read(written)) == written;
  } catch (const InputError&) {
    return false;
  }
}

/// With every other entry moved to the end, the file reads back as just that.
bool check_allow_file(std::string_view input) {
  AllowChanges changes;
  std::vector<std::string> expected;
  for (const AllowEntry& entry : read_allow_file_to_change(input)) {
    const bool moves = changes.kept.size() % 2 == 0;
    changes.kept.push_back(moves ? std::nullopt : std::optional(entry));
    moves ? changes.added.push_back(entry) : expected.push_back(entry_json(entry));
  }
  append(expected, mapped(changes.added, entry_json));
  try {
    return mapped(read_allow_file(changed_allow_file(input, changes)).entries, entry_json) ==
           expected;
  } catch (const InputError&) {
    return false;
  }
}

/// The whole search, with archives inside archives.
bool check_candidate(std::string_view input) {
  static const int kFile = ::memfd_create("candidate", 0);
  if (::ftruncate(kFile, 0) != 0 || ::pwrite(kFile, input.data(), input.size(), 0) < 0)
    return false;
  const SearchResult result = search_path("/proc/self/fd/" + std::to_string(kFile),
                                          {Extent::everything, {}, false, {4 * kMiB, 1000, kMiB}});
  if (has_error(result.diagnostics)) throw InputError(code::kBadCandidate, "refused");
  // A file that is read later would find its archive in use by another thread.
  return !any(result.built, [](const FoundPackage& found) {
    return any(found.package.files,
               [](const DeclaringFile& file) { return !file.content.is_read(); }) ||
           any(found.package.runtime.libraries,
               [](const Library& library) { return !library.content.is_read(); });
  });
}

/// Each name stands on the line that is reported, and line ends change nothing.
bool check_source(std::string_view input) {
  const auto names_of = [](std::string_view text) {
    CppSource source = read_cpp_source(text);
    Declarations found = source.apis;
    for (const OpDefinition& each : source.definitions) found.push_back(each.declaration);
    std::vector<std::pair<std::string, std::uint32_t>> names;
    for (const FileDeclaration& each : found) names.emplace_back(each.name, each.line);
    return names;
  };
  const auto names = names_of(input);
  if (contains(input, '\r')) return true;
  const std::vector<std::string_view> lines = split(input, '\n');
  for (const auto& [name, line] : names) {
    const std::string_view text = lines.at(line - 1);
    if (text.find(name) == std::string_view::npos && text.find("OP_ADD") == std::string_view::npos)
      return false;
  }
  if (input.find("R\"") != std::string_view::npos) return true;
  std::string crlf;
  std::string cr;
  for (const char c : input) {
    crlf += c == '\n' ? "\r\n" : std::string(1, c);
    cr += c == '\n' ? '\r' : c;
  }
  return names_of(crlf) == names && names_of(cr) == names;
}

/// An expansion has a line of the file for each of its own, and keeps the names that no macro has.
bool check_macros(std::string_view input) {
  std::string joined;
  const CppFile file{std::string(join_split_words(input, joined))};
  const CppSource plain = read_cpp_source(file.text);
  const CppSource expanded = ProjectMacros({&plain}).read(file, plain);
  const auto lines = static_cast<std::size_t>(
      std::count_if(input.begin(), input.end(), [](char c) { return c == '\n' || c == '\r'; }));
  const auto is_in_file = [&](std::uint32_t line) { return line >= 1 && line <= lines + 1; };
  for (const OpDefinition& each : expanded.definitions) {
    if (!is_in_file(each.declaration.line) || !is_identifier(each.declaration.name)) return false;
  }
  if (any(expanded.hidden, [&](const HiddenName& each) { return !is_in_file(each.line); }))
    return false;
  return input.find_first_of("#\\") != std::string_view::npos ||
         plain.registrations.size() <= expanded.registrations.size();
}

bool check_op_info(std::string_view input) {
  const bool is_json = starts_with(input, "{");
  const Declarations found =
      is_json ? read_aicpu_info(input) : read_op_info_ini(input, Kind::ai_core);
  return !any(found, [](const FileDeclaration& each) { return each.name.empty(); });
}

bool check_library(std::string_view input) {
  MemoryBytes library(input);
  return !read_library_cpu(library).empty() &&
         !any(read_library_links(library).apis, [&](const FileDeclaration& each) {
           return input.find("aclnn" + each.name + "GetWorkspaceSize") == std::string_view::npos;
         });
}

bool check_python_operators(std::string_view input) {
  return !any(read_python_operators(input), [&](const FileDeclaration& each) {
    return each.line == 0 || input.find(each.name) == std::string_view::npos;
  });
}

bool check_python_metadata(std::string_view input) {
  if (starts_with(input, "{")) return starts_with(read_editable_folder(input).value_or("/"), "/");
  if (input.find(read_metadata(input).name) == std::string_view::npos) return false;
  const RecordedFiles files = read_record(input);
  if (files.failure) throw InputError(*files.failure);
  std::size_t lines = 0;
  for (std::string_view rest = input; !rest.empty(); take_line(rest)) ++lines;
  return files.paths.size() <= 2 * lines;
}

}  // namespace

FuzzResult try_input(std::string_view target, std::string_view input) {
  static const std::map<std::string_view, bool (*)(std::string_view)> kChecks = {
      {"allow_file", check_allow_file},
      {"candidate", check_candidate},
      {"cpp_header", check_header},
      {"cpp_source", check_source},
      {"ini", check_ini},
      {"library", check_library},
      {"macros", check_macros},
      {"makeself", check_makeself},
      {"op_info", check_op_info},
      {"operator_list", check_operator_list},
      {"python_metadata", check_python_metadata},
      {"python_operators", check_python_operators},
      {"snapshot", check_round_trip<snapshot_in, snapshot_text>},
      {"stored_signature", check_stored_signature},
  };
  try {
    return kChecks.at(target)(input) ? FuzzResult::accepted : FuzzResult::broke_a_property;
  } catch (const InputError&) {
    return FuzzResult::refused;
  }
}

}  // namespace optype_collector::testing
