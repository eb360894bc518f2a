#include "report/json.h"

#include <functional>
#include <map>
#include <tuple>

#include "model/providers.h"
#include "model/verdict.h"
#include "optype_collector/names.h"
#include "optype_collector/optype_collector.h"
#include "report/json_writer.h"

namespace optype_collector::internal {
namespace {

constexpr std::size_t kReportFormatVersion = 1;

/// Takes a conflict that may be folded.
using WriteConflict = std::function<void(JsonWriter&, const Conflict&)>;

void allowance_fields(JsonWriter& out, const std::optional<std::string>& reason) {
  out.key("allowed").boolean(reason.has_value());
  out.key("allowed_reason").text_or_null(reason.value_or(""));
}

void line_field(JsonWriter& out, std::size_t line) {
  line == 0 ? out.key("line").null() : out.key("line").number(line);
}

void distribution_field(JsonWriter& parent, const Origin& origin) {
  parent.key("distribution");
  if (!origin.distribution) return parent.null();
  parent.object(*origin.distribution, [](JsonWriter& out, const Distribution& distribution) {
    out.key("name").text(distribution.name);
    out.key("version").text(distribution.version);
  });
}

void operand_fields(JsonWriter& out, const Operand& operand) {
  out.key("name").text_or_null(operand.name);
  out.key("param").text_or_null(operand.param ? name_of(*operand.param) : "");
  out.key("dtypes");
  operand.dtypes ? out.texts(*operand.dtypes) : out.null();
}

void attribute_fields(JsonWriter& out, const Attribute& attribute) {
  out.key("name").text(attribute.name);
  out.key("type").text_or_null(attribute.type);
  out.key("default");
  attribute.default_value ? out.text(*attribute.default_value) : out.null();
}

void signature_fields(JsonWriter& out, const Signature& signature) {
  const auto list = [&](const char* name, const auto& items, auto fields) {
    items ? out.key(name).objects(*items, fields) : out.key(name).null();
  };
  list("inputs", signature.inputs, operand_fields);
  list("outputs", signature.outputs, operand_fields);
  list("attributes", signature.attributes, attribute_fields);
}

void provider_fields(JsonWriter& out, const Provider& provider) {
  out.key("package").text(provider.package);
  out.key("kind").text(name_of(provider.kind));
  out.key("file").text(provider.file);
  out.key("package_index").number(provider.package_index);
  out.key("loaded").boolean(is_loaded(provider.activation));
  line_field(out, provider.line);
  if (provider.interface) {
    out.key("inputs").number(provider.interface->inputs);
    out.key("outputs").number(provider.interface->outputs);
    out.key("attributes").texts(provider.interface->attributes);
  } else {
    for (const char* name : {"inputs", "outputs", "attributes"}) out.key(name).null();
  }
  distribution_field(out, provider.origin);
  out.key("signature");
  provider.signature ? out.part(*provider.signature, signature_fields) : out.null();
  out.key("parameters");
  provider.parameters ? out.texts(*provider.parameters) : out.null();
}

void aspect_value(JsonWriter& out, Aspect aspect) { out.text(name_of(aspect)); }

void resolution_fields(JsonWriter& out, const Resolution& resolution) {
  if (const Provider* winner = winner_of(resolution)) {
    out.key("winner").text(winner->package);
    out.key("winner_index").number(winner->package_index);
  } else {
    for (const char* name : {"winner", "winner_index"}) out.key(name).null();
  }
  out.key("winner_reason").text(resolution.reason);
  out.key("interface").text(name_of(resolution.interfaces.match));
  out.key("interface_differences").texts(resolution.interfaces.differences);
  out.key("compared").array(resolution.interfaces.compared, aspect_value);
  out.key("differences").array(resolution.interfaces.differing, aspect_value);
  out.key("unread").array(resolution.interfaces.unread, aspect_value);
  out.key("providers").parts(resolution.providers, provider_fields);
}

void conflict_fields(JsonWriter& out, const Conflict& conflict) {
  out.key("optype").text(conflict.optype);
  allowance_fields(out, conflict.allowed_reason);
  resolution_fields(out, conflict.resolution);
  out.key("suggestion").text_or_null(conflict.suggestion);
  out.key("builtin_since").text_or_null(conflict.builtin_since);
}

void other_socs_fields(JsonWriter& out, const OtherSocs& other) {
  out.key("package").text(other.package);
  out.key("socs").texts(other.socs);
}

void lookup_fields(JsonWriter& out, const Lookup& lookup) {
  out.key("name").text(lookup.name);
  resolution_fields(out, lookup.resolution);
  out.key("other_socs").objects(lookup.other_socs, other_socs_fields);
  out.key("similar_names").texts(lookup.similar_names);
  out.key("notes").texts(lookup.notes);
  out.key("typed").text(lookup.typed.empty() ? lookup.name : lookup.typed);
  out.key("lacks_api").boolean(lookup.lacks_api);
}

void loss_fields(JsonWriter& out, const Loss& loss) {
  out.key("optype").text(loss.optype);
  allowance_fields(out, loss.allowed_reason);
}

void overwrite_fields(JsonWriter& out, const Overwrite& overwrite) {
  out.key("vendor").text(overwrite.vendor);
  out.key("installed_path").text(overwrite.installed_path);
  out.key("candidate_path").text(overwrite.candidate_path);
  out.key("losses").objects(overwrite.losses, loss_fields);
}

void pair_fields(JsonWriter& out, const PackagePair& pair) {
  out.key("packages").texts({pair.first, pair.second});
  out.key("breaking").texts(pair.breaking);
  out.key("different").texts(pair.different);
  out.key("same").texts(pair.same);
  out.key("unknown").texts(pair.unknown);
  out.key("allowed").texts(pair.allowed);
  out.key("without_kernel").texts(pair.without_kernel);
  out.key("socs_without_kernel").texts(pair.socs_without_kernel);
  out.key("shares_no_name").boolean(pair.shares_no_name);
}

void package_info_fields(JsonWriter& out, const PackageInfo& package) {
  out.key("name").text(package.name);
  out.key("type").text(name_of(package.type));
  out.key("path").text(package.path);
  out.key("loaded").boolean(is_loaded(package.activation));
  out.key("route").text(name_of(package.activation.route));
  out.key("form").text(name_of(package.origin.form));
  distribution_field(out, package.origin);
}

void source_fields(JsonWriter& out, const Source& source) {
  out.key("path").text(source.path);
  out.key("status").text(name_of(source.status));
  out.key("file_count").number(source.file_count);
  out.key("optype_count").number(source.optypes.size());
}

void package_fields(JsonWriter& out, const PackageReport& package) {
  package_info_fields(out, package);
  out.key("sources").objects(package.sources, source_fields);
  out.key("optypes").texts(package.optypes);
}

void changed_name(JsonWriter& out, const InterfaceChange& change) { out.text(change.optype); }

void change_fields(JsonWriter& out, const InterfaceChange& change) {
  out.key("optype").text(change.optype);
  out.key("differences").texts(change.differences);
}

void soc_fields(JsonWriter& out, const SocReport& soc, const WriteConflict& write_conflict) {
  out.key("soc").text(soc.soc);
  out.key("folder").text(soc.folder);
  out.key("packages").objects(soc.packages, package_fields);
  out.key("conflicts").array(soc.conflicts, write_conflict);
  out.key("overwrites").objects(soc.overwrites, overwrite_fields);
  out.key("which").parts(soc.lookups, lookup_fields);
  out.key("added").texts(soc.added);
  out.key("removed").texts(soc.removed);
  out.key("changed").array(soc.changed, changed_name);
  out.key("changes").objects(soc.changed, change_fields);
}

void supported_soc_fields(JsonWriter& out, const SupportedSoc& soc) {
  out.key("folder").text(soc.folder);
  out.key("names").texts(soc.names);
}

void diagnostic_fields(JsonWriter& out, const Diagnostic& each) {
  out.key("severity").text(name_of(each.severity));
  out.key("impact").text(name_of(each.impact));
  out.key("code").text(each.code);
  out.key("message").text(each.message);
  out.key("path").text(each.path);
  out.key("fix").text(each.fix);
  line_field(out, each.line);
  out.key("optype").text_or_null(each.optype);
  out.key("command").text_or_null(each.command);
}

void report_fields(JsonWriter& out, const Report& report, const WriteConflict& write_conflict) {
  out.key("format_version").number(kReportFormatVersion);
  out.key("exit_code").number(static_cast<std::size_t>(exit_code(report)));
  out.key("complete").boolean(is_complete(report));
  out.key("mode").text(name_of(report.mode));
  out.key("scope").text(name_of(report.scope));
  out.key("cann").text_or_null(report.cann);
  out.key("cann_version").text_or_null(report.cann_version);
  out.key("diff_against").text_or_null(report.diff_against);
  out.key("written_allow_file").text_or_null(report.written_allow_file);
  out.key("written_snapshot").text_or_null(report.written_snapshot);
  out.key("project_file").text_or_null(report.project_file);
  out.key("allow_file").text_or_null(report.allow_file);
  out.key("base").text_or_null(report.base);
  out.key("socs").objects(report.socs, [&](JsonWriter& same, const SocReport& soc) {
    soc_fields(same, soc, write_conflict);
  });
  out.key("pairs").objects(report.pairs, pair_fields);
  out.key("passing_pairs").objects(report.passing_pairs, pair_fields);
  out.key("supported_socs").objects(report.supported_socs, supported_soc_fields);
  out.key("load_order").objects(report.load_order, package_info_fields);
  out.key("diagnostics").objects(report.diagnostics, diagnostic_fields);
}

/// Writes the report as an object on each line, in which `{"part": 3}` stands for the object on
/// line 3, counted from 0. So a conflict that many SoCs have is written once. The report itself
/// comes last.
void write_parts(std::ostream& out, const Report& report) {
  JsonParts parts(out);
  // A conflict that several SoCs have is looked up by what can differ between them: its original,
  // its allowance and its places. Making its JSON each time, only to find that the line is known,
  // would take as long as the check itself.
  using Places = decltype(Repeat::places);
  using Key = std::tuple<const Conflict*, std::optional<std::string>, Places>;
  std::map<Key, std::size_t> numbers;
  const auto write_conflict = [&](JsonWriter& writer, const Conflict& conflict) {
    const auto [known, is_new] =
        numbers.try_emplace(Key{&original_of(report, conflict), conflict.allowed_reason,
                                conflict.repeat ? conflict.repeat->places : Places()});
    if (is_new) {
      known->second =
          parts.add([&](JsonWriter& own) { conflict_fields(own, unfolded(report, conflict)); });
    }
    writer.refer_to(known->second);
  };
  parts.add([&](JsonWriter& writer) { report_fields(writer, report, write_conflict); });
}

}  // namespace

void write_json_report(std::ostream& out, const Report& report) {
  const auto write_conflict = [&](JsonWriter& same, const Conflict& conflict) {
    same.object(unfolded(report, conflict), conflict_fields);
  };
  JsonWriter writer(out);
  writer.object([&] { report_fields(writer, report, write_conflict); });
}

}  // namespace optype_collector::internal

void optype_collector::render_json_parts(std::ostream& out, const Report& report) {
  internal::write_parts(out, report);
}
