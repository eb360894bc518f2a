#include <nlohmann/json.hpp>

#include "optype_collector/names.h"
#include "report/formats.h"

namespace optype_collector::internal {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kReportFormatVersion = 1;

template <typename Item, typename Convert>
Json array_of(const std::vector<Item>& items, Convert convert) {
  Json array = Json::array();
  for (const Item& item : items) array.push_back(convert(item));
  return array;
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

void add_allowance(Json& object, const std::optional<std::string>& reason) {
  object["allowed"] = reason.has_value();
  object["allowed_reason"] = text_or_null(reason.value_or(""));
}

Json line_or_null(std::size_t line) { return line == 0 ? Json() : Json(line); }

Json distribution_json(const Origin& origin) {
  if (!origin.distribution) return {};
  return {{"name", origin.distribution->name}, {"version", origin.distribution->version}};
}

template <typename Item, typename Convert>
Json array_or_null(const std::optional<std::vector<Item>>& items, Convert convert) {
  return items ? array_of(*items, convert) : Json();
}

Json operand_json(const Operand& operand) {
  return {{"name", text_or_null(operand.name)},
          {"param", operand.param ? Json(name_of(*operand.param)) : Json()},
          {"dtypes", operand.dtypes ? Json(*operand.dtypes) : Json()}};
}

Json attribute_json(const Attribute& attribute) {
  return {{"name", attribute.name},
          {"type", text_or_null(attribute.type)},
          {"default", attribute.default_value ? Json(*attribute.default_value) : Json()}};
}

Json signature_json(const Signature& signature) {
  return {{"inputs", array_or_null(signature.inputs, operand_json)},
          {"outputs", array_or_null(signature.outputs, operand_json)},
          {"attributes", array_or_null(signature.attributes, attribute_json)}};
}

Json aspect_json(Aspect aspect) { return name_of(aspect); }

Json provider_json(const Provider& provider) {
  const std::optional<Interface>& shape = provider.interface;
  return {{"package", provider.package},
          {"kind", name_of(provider.kind)},
          {"file", provider.file},
          {"package_index", provider.package_index},
          {"loaded", is_loaded(provider.activation)},
          {"line", line_or_null(provider.line)},
          {"inputs", shape ? Json(shape->inputs) : Json()},
          {"outputs", shape ? Json(shape->outputs) : Json()},
          {"attributes", shape ? Json(shape->attributes) : Json()},
          {"distribution", distribution_json(provider.origin)},
          {"signature", provider.signature ? signature_json(*provider.signature) : Json()},
          {"parameters", provider.parameters ? Json(*provider.parameters) : Json()}};
}

void add_resolution(Json& object, const Resolution& resolution) {
  const Provider* winner =
      resolution.winner ? &resolution.providers.at(*resolution.winner) : nullptr;
  object["winner"] = winner != nullptr ? Json(winner->package) : Json();
  object["winner_index"] = winner != nullptr ? Json(winner->package_index) : Json();
  object["winner_reason"] = resolution.reason;
  object["interface"] = name_of(resolution.interfaces.match);
  object["interface_differences"] = resolution.interfaces.differences;
  object["compared"] = array_of(resolution.interfaces.compared, aspect_json);
  object["differences"] = array_of(resolution.interfaces.differing, aspect_json);
  object["providers"] = array_of(resolution.providers, provider_json);
}

Json conflict_json(const Conflict& conflict) {
  Json object = {{"optype", conflict.optype}};
  add_allowance(object, conflict.allowed_reason);
  add_resolution(object, conflict.resolution);
  object["suggestion"] = text_or_null(conflict.suggestion);
  object["builtin_since"] = text_or_null(conflict.builtin_since);
  return object;
}

Json lookup_json(const Lookup& lookup) {
  Json object = {{"name", lookup.name}};
  add_resolution(object, lookup.resolution);
  object["other_socs"] = array_of(lookup.other_socs, [](const OtherSocs& other) {
    return Json{{"package", other.package}, {"socs", other.socs}};
  });
  object["similar_names"] = lookup.similar_names;
  object["notes"] = lookup.notes;
  object["typed"] = lookup.typed.empty() ? lookup.name : lookup.typed;
  object["lacks_api"] = lookup.lacks_api;
  return object;
}

Json overwrite_json(const Overwrite& overwrite) {
  const auto loss_json = [](const Loss& loss) {
    Json object = {{"optype", loss.optype}};
    add_allowance(object, loss.allowed_reason);
    return object;
  };
  return {{"vendor", overwrite.vendor},
          {"installed_path", overwrite.installed_path},
          {"candidate_path", overwrite.candidate_path},
          {"losses", array_of(overwrite.losses, loss_json)}};
}

Json package_info_json(const PackageInfo& package) {
  return {{"name", package.name},
          {"type", name_of(package.type)},
          {"path", package.path},
          {"loaded", is_loaded(package.activation)},
          {"route", name_of(package.activation.route)},
          {"form", name_of(package.origin.form)},
          {"distribution", distribution_json(package.origin)}};
}

Json package_json(const PackageReport& package) {
  Json object = package_info_json(package);
  object["sources"] = array_of(package.sources, [](const Source& source) {
    return Json{{"path", source.path},
                {"status", name_of(source.status)},
                {"file_count", source.file_count},
                {"optype_count", source.optypes.size()}};
  });
  object["optypes"] = package.optypes;
  return object;
}

Json soc_json(const SocReport& soc) {
  const auto name_json = [](const InterfaceChange& change) { return Json(change.optype); };
  const auto change_json = [](const InterfaceChange& change) {
    return Json{{"optype", change.optype}, {"differences", change.differences}};
  };
  return {{"soc", soc.soc},
          {"folder", soc.folder},
          {"packages", array_of(soc.packages, package_json)},
          {"conflicts", array_of(soc.conflicts, conflict_json)},
          {"overwrites", array_of(soc.overwrites, overwrite_json)},
          {"which", array_of(soc.lookups, lookup_json)},
          {"added", soc.added},
          {"removed", soc.removed},
          {"changed", array_of(soc.changed, name_json)},
          {"changes", array_of(soc.changed, change_json)}};
}

Json diagnostic_json(const Diagnostic& each) {
  return {{"severity", name_of(each.severity)},
          {"impact", name_of(each.impact)},
          {"code", each.code},
          {"message", each.message},
          {"path", each.path},
          {"fix", each.fix},
          {"line", line_or_null(each.line)},
          {"optype", text_or_null(each.optype)}};
}

}  // namespace

std::string json_report(const Report& report) {
  const auto supported_json = [](const SupportedSoc& soc) {
    return Json{{"folder", soc.folder}, {"names", soc.names}};
  };
  const Json document = {
      {"format_version", kReportFormatVersion},
      {"exit_code", exit_code(report)},
      {"complete", is_complete(report)},
      {"mode", name_of(report.mode)},
      {"scope", name_of(report.scope)},
      {"cann", text_or_null(report.cann)},
      {"diff_against", text_or_null(report.diff_against)},
      {"written_allow_file", text_or_null(report.written_allow_file)},
      {"written_snapshot", text_or_null(report.written_snapshot)},
      {"socs", array_of(report.socs, soc_json)},
      {"supported_socs", array_of(report.supported_socs, supported_json)},
      {"load_order", array_of(report.load_order, package_info_json)},
      {"diagnostics", array_of(report.diagnostics, diagnostic_json)},
  };
  return document.dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) + "\n";
}

}  // namespace optype_collector::internal
