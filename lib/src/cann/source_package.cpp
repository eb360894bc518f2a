#include "cann/source_package.h"

#include "util/containers.h"

namespace optype_collector::internal {
namespace {

/// The operator's SoCs, in groups that have one signature.
std::vector<std::pair<Socs, std::shared_ptr<const Signature>>> signatures_by_soc(
    const OpDefinition& definition) {
  if (definition.socs.empty() || definition.declaration.kind != Kind::ai_core)
    return {{{}, definition.declaration.signature}};
  std::vector<std::pair<Socs, std::shared_ptr<const Signature>>> groups;
  std::map<const Signature*, std::size_t> places;
  for (const auto& [soc, signature] : definition.socs) {
    const auto [place, is_new] = places.emplace(signature.get(), groups.size());
    if (is_new) groups.emplace_back(Socs(), signature);
    groups[place->second].first.push_back(soc);
  }
  return groups;
}

/// `REGISTER_OP_AICORE_CONFIG` gives an operator a config for one more SoC, and we do not read that
/// config. It can change all of an input or output but its name, so only the names stay known.
std::shared_ptr<const Signature> under_unread_config(
    const std::shared_ptr<const Signature>& known) {
  if (!known) return nullptr;
  Signature signature = *known;
  for (auto* operands : {&signature.inputs, &signature.outputs}) {
    if (!*operands) continue;
    for (Operand& each : **operands) each = {each.name};
  }
  return std::make_shared<const Signature>(std::move(signature));
}

/// Adds the SoCs of `REGISTER_OP_AICORE_CONFIG`s. An empty name may be any SoC.
void add_configs(OpDefinition& definition, const Socs& socs) {
  const auto signature = under_unread_config(definition.declaration.signature);
  // An operator without SoCs counts for all of them. The unread config may then be the one that
  // holds, so the operator's one signature keeps only what that cannot change.
  if (definition.socs.empty() || contains(socs, "")) {
    definition.socs.clear();
    definition.declaration.signature = signature;
    return;
  }
  for (const std::string& soc : socs) definition.socs[soc] = signature;
}

}  // namespace

SourcePackage::SourcePackage(const std::vector<const CppSource*>& sources) {
  for (const CppSource* source : sources) {
    for (const OpDefinition& each : source->definitions)
      operators_.push_back(each.declaration.name);
    for (const FileDeclaration& each : source->registrations) shipped_.push_back(each.name);
    for (const FileDeclaration& each : source->graph_operators) operators_.push_back(each.name);
    for (const AddedConfig& each : source->configs) added_socs_[each.optype].push_back(each.soc);
    append(api_namespaces_, source->api_namespaces);
  }
  sort_unique(api_namespaces_);
  for (auto& [name, socs] : added_socs_) sort_unique(socs);
  sort_unique(operators_);
  append(shipped_, operators_);
  sort_unique(shipped_);
  for (const CppSource* source : sources) {
    for (const FileDeclaration& each : source->prototypes) {
      if (contains_sorted(shipped_, each.name)) prototyped_.push_back(each.name);
    }
    for (const FileDeclaration& each : source->apis) written_apis_.push_back(each.name);
    for (const QualifiedApi& each : source->qualified_apis) {
      if (is_in_namespace(each)) written_apis_.push_back(each.api.name);
    }
  }
  sort_unique(prototyped_);
  append(operators_, prototyped_);
  sort_unique(operators_);
  sort_unique(written_apis_);
}

bool SourcePackage::is_declared_by(const CppSource& source) const {
  return !source.definitions.empty() || !source.apis.empty() || !source.graph_operators.empty() ||
         any(source.qualified_apis,
             [&](const QualifiedApi& each) { return is_in_namespace(each); }) ||
         any(source.prototypes,
             [&](const FileDeclaration& each) { return contains_sorted(shipped_, each.name); });
}

bool SourcePackage::is_in_namespace(const QualifiedApi& api) const {
  return contains_sorted(api_namespaces_, api.qualifier);
}

void SourcePackage::add_file(const Location& location, CppSource source) {
  // The hashes are summed so that the order of the files does not matter.
  for (const NameOnLine& each : names_in(source))
    package_.source_facts.text_hashes[each.name] += source.text_hash;
  add_definitions(location, std::move(source.definitions));
  for (QualifiedApi& each : source.qualified_apis) {
    if (is_in_namespace(each)) source.apis.push_back(std::move(each.api));
  }
  add(package_.files, location, Kind::aclnn, {}, std::move(source.apis));
  remove_where(source.prototypes,
               [&](const FileDeclaration& each) { return !contains_sorted(shipped_, each.name); });
  // If a `REG_OP` declares the name too, that is its prototype.
  remove_where(source.graph_operators, [&](const FileDeclaration& each) {
    return contains_sorted(prototyped_, each.name);
  });
  append(source.prototypes, std::move(source.graph_operators));
  add(prototypes_, location, Kind::prototype, {}, std::move(source.prototypes));
  // A registration counts by itself only if the operator is not this project's own.
  remove_where(source.registrations,
               [&](const FileDeclaration& each) { return contains_sorted(operators_, each.name); });
  add(package_.files, location, Kind::registration, {}, std::move(source.registrations));

  SourceFacts& facts = package_.source_facts;
  for (auto& [name, line] : source.tilings) mention(facts.tilings, std::move(name), location, line);
  for (auto& [name, line] : source.api_calls)
    mention(facts.api_calls, std::move(name), location, line);
}

void SourcePackage::add_definitions(const Location& location,
                                    std::vector<OpDefinition> definitions) {
  std::map<std::pair<Kind, Socs>, Declarations> by_socs;
  Declarations prototypes;
  Declarations apis;
  SourceFacts& facts = package_.source_facts;
  for (OpDefinition& definition : definitions) {
    const FileDeclaration& declaration = definition.declaration;
    // Only an AI Core `OpDef` lists APIs. An `.ini` file or an AI CPU operator takes no further
    // config, and the build generates nothing from it.
    const bool is_ai_core_op_def = !definition.apis.empty();
    const auto added = added_socs_.find(declaration.name);
    if (added != added_socs_.end() && is_ai_core_op_def) add_configs(definition, added->second);
    for (auto& [socs, signature] : signatures_by_soc(definition)) {
      by_socs[{declaration.kind, std::move(socs)}].emplace_back(declaration).signature =
          std::move(signature);
    }
    if (!is_ai_core_op_def) continue;
    prototypes.push_back(declaration);
    if (!definition.may_set_tiling)
      mention(facts.untiled_classes, declaration.name, location, declaration.line);
    // If the source defines the API itself, the build generates only `aclnnInner…`.
    if (contains_sorted(written_apis_, declaration.name) || !definition.has_public_apis) continue;
    append(apis, std::move(definition.apis));
    if (definition.unread_version_line != 0) {
      mention(facts.unread_versions, declaration.name, location, definition.unread_version_line);
    } else if (!definition.is_seen_whole) {
      mention(facts.partly_seen, declaration.name, location, declaration.line);
    }
  }
  for (auto& [key, declarations] : by_socs) {
    const auto& [kind, socs] = key;
    append(package_.socs, socs);
    if (kind == Kind::ai_core && socs.empty()) package_.is_for_every_soc = true;
    add(package_.files, location, kind, socs, std::move(declarations));
  }
  add(generated_, location, Kind::prototype, {}, std::move(prototypes));
  add(generated_, location, Kind::aclnn, {}, std::move(apis));
}

void SourcePackage::mention(std::vector<Mention>& mentions, std::string name, Location location,
                            std::uint32_t line) {
  memory_ += sizeof(Mention) + name.size() + path_of(location).size();
  location.line = line;
  mentions.push_back({std::move(name), std::move(location)});
}

Package SourcePackage::finish(const std::string& name, const std::string& path) {
  for (DeclaringFile& file : generated_) file.is_generated = true;
  append(package_.files, std::move(generated_));
  append(package_.files, std::move(prototypes_));
  sort_unique(package_.socs);
  package_.name = name;
  package_.path = path;
  package_.activation.route = Route::candidate;
  package_.origin.form = Form::source;
  limit_declarations(package_);
  return std::move(package_);
}

void SourcePackage::add(std::vector<DeclaringFile>& files, const Location& location, Kind kind,
                        const Socs& socs, Declarations declarations) {
  if (declarations.empty()) return;
  memory_ += sizeof(DeclaringFile) + path_of(location).size() + memory_of(declarations);
  for (FileDeclaration& each : declarations) each.kind = kind;
  files.push_back(known_file(location, kind, socs, std::move(declarations)));
}

}  // namespace optype_collector::internal
