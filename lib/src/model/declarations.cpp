#include "model/declarations.h"

#include "model/diagnostics.h"
#include "model/signature_spelling.h"

namespace optype_collector::internal {
namespace {

void respell(std::vector<Operand>& operands) {
  for (Operand& each : operands) {
    if (each.dtypes) each.dtypes = dtypes_named({each.dtypes->begin(), each.dtypes->end()});
  }
}

void respell(std::vector<Attribute>& attributes) {
  for (Attribute& each : attributes) {
    each.type = attribute_type_named(each.type);
    if (!each.default_value) continue;
    each.has_default = true;
    // A supplied string is the value itself, so any quotes around it belong to it.
    if (each.type != "str") each.default_value = default_spelling(each.type, *each.default_value);
  }
}

}  // namespace

const Details& DetailPool::read(ExcerptReader reader, std::string_view excerpt) {
  const std::lock_guard<std::mutex> lock(mutex_);
  const auto [entry, is_new] = read_[reader].try_emplace(std::string(excerpt));
  try {
    if (is_new) entry->second = reader(excerpt);
  } catch (const InputError&) {
    entry->second = {};
  }
  return entry->second;
}

std::shared_ptr<const Signature> DetailPool::merge(const Shared& listed, const Shared& prototype) {
  const std::lock_guard<std::mutex> lock(mutex_);
  Shared& merged = merged_[{listed, prototype}];
  if (!merged) merged = std::make_shared<const Signature>(with_prototype(*listed, *prototype));
  return merged;
}

Excerpts::Fetch Excerpts::from_text(std::string text) {
  return [kept = std::make_shared<const std::string>(std::move(text))](std::size_t offset,
                                                                       std::size_t length) {
    return std::string_view(*kept).substr(offset, length);
  };
}

Excerpts::Excerpts(ExcerptReader reader, Fetch fetch, std::shared_ptr<DetailPool> pool)
    : reader_(reader), fetch_(std::move(fetch)), pool_(std::move(pool)) {}

Details Excerpts::details_at(std::uint32_t offset, std::uint32_t length) {
  const std::lock_guard<std::mutex> lock(mutex_);
  const auto [entry, is_new] = by_offset_.try_emplace(offset);
  try {
    if (is_new) entry->second = &pool_->read(reader_, fetch_(offset, length));
  } catch (const InputError&) {
    entry->second = nullptr;
  }
  return entry->second == nullptr ? Details() : *entry->second;
}

void read_later(Declarations& declarations, ExcerptReader reader, Excerpts::Fetch fetch,
                std::shared_ptr<DetailPool> pool) {
  if (declarations.empty()) return;
  const auto excerpts = std::make_shared<Excerpts>(
      reader, std::move(fetch), pool ? std::move(pool) : std::make_shared<DetailPool>());
  for (FileDeclaration& each : declarations) {
    if (each.length != 0) each.excerpts = excerpts;
  }
}

Details details_of(const FileDeclaration& declaration) {
  if (declaration.excerpts)
    return declaration.excerpts->details_at(declaration.offset, declaration.length);
  return {declaration.signature, declaration.parameters};
}

Signature with_prototype(Signature listed, const Signature& prototype) {
  if (!prototype.attributes) return listed;
  std::vector<Attribute> attributes = *prototype.attributes;
  std::map<std::string, std::size_t> places;
  for (std::size_t place = 0; place < attributes.size(); ++place)
    places.emplace(attributes[place].name, place);
  for (const Attribute& own : listed.attributes.value_or(std::vector<Attribute>())) {
    const auto [place, is_new] = places.emplace(own.name, attributes.size());
    Attribute& merged = is_new ? attributes.emplace_back(own) : attributes[place->second];
    if (merged.type.empty()) merged.type = own.type;
    if (!merged.has_default) merged.has_default = own.has_default;
    // A default is spelled by its type, so the list's value fits only if the types agree.
    if (merged.has_default == true && !merged.default_value && merged.type == own.type)
      merged.default_value = own.default_value;
  }
  listed.attributes = std::move(attributes);
  listed.has_attribute_order = listed.has_attribute_order && prototype.has_attribute_order;
  return listed;
}

FileDeclaration supplied_declaration(const Declaration& supplied) {
  FileDeclaration declaration{supplied.name, supplied.kind,
                              static_cast<std::uint32_t>(supplied.location.line)};
  std::optional<Signature> signature = supplied.signature;
  if (signature) {
    if (signature->inputs) respell(*signature->inputs);
    if (signature->outputs) respell(*signature->outputs);
    if (signature->attributes) respell(*signature->attributes);
  } else if (supplied.interface) {
    signature = signature_of(*supplied.interface, supplied.kind);
  }
  declaration.signature = shared(std::move(signature));
  declaration.parameters = shared(supplied.parameters);
  return declaration;
}

}  // namespace optype_collector::internal
