#include "formats/elf_library.h"

#include <elf.h>
#include <fmt/format.h>

#include <array>
#include <map>

#include "formats/byte_window.h"
#include "model/input_limits.h"
#include "model/spelling.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

struct Elf32 {
  using Header = Elf32_Ehdr;
  using Segment = Elf32_Phdr;
  using Dynamic = Elf32_Dyn;
  using Symbol = Elf32_Sym;
  using Address = Elf32_Addr;
};

struct Elf64 {
  using Header = Elf64_Ehdr;
  using Segment = Elf64_Phdr;
  using Dynamic = Elf64_Dyn;
  using Symbol = Elf64_Sym;
  using Address = Elf64_Addr;
};

InputError damaged_library(std::string_view cause) {
  return {code::kBadFormat, fmt::format("the library is truncated or corrupt ({})", cause),
          "Build or download the package again."};
}

ByteWindow open_elf(Bytes& library) {
  ByteWindow file(library, damaged_library("it ends early"));
  if (file.size() < EI_NIDENT || !starts_with(file.view(0, EI_NIDENT), ELFMAG)) {
    throw InputError(code::kBadFormat, "it is not an ELF library",
                     "If it is a Git LFS pointer, run git lfs pull; otherwise build it again.");
  }
  if (file.get<std::uint8_t>(EI_DATA) != ELFDATA2LSB) {
    throw InputError(code::kBadFormat, "it is not a little-endian library, as all of CANN's are");
  }
  return file;
}

/// Whether it is an `aclnnInner…` function. C++ mangling puts a name's length before it, as in
/// `_Z13aclnnInnerAddv`, so the digit shows that the name starts there.
bool is_inner_symbol(std::string_view symbol) {
  const std::size_t at = symbol.find("aclnnInner");
  return at == 0 ||
         (at != std::string_view::npos && starts_with(symbol, "_Z") && is_digit(symbol[at - 1]));
}

/// Reads the dynamic symbols of a library of one word size.
template <typename Elf>
class LinkReader {
 public:
  explicit LinkReader(ByteWindow& file) : file_(file) {
    const auto header = file.get<typename Elf::Header>(0);
    if (header.e_type != ET_DYN || header.e_phentsize != sizeof(Segment)) {
      throw damaged_library("its header is not that of a shared library");
    }
    std::optional<Segment> dynamic;
    for (std::uint64_t i = 0; i < header.e_phnum; ++i) {
      const auto segment = file.get<Segment>(header.e_phoff + i * sizeof(Segment));
      if (segment.p_type == PT_DYNAMIC) dynamic = segment;
      // Tables are named by their address in memory. Only a loaded segment that has bytes in the
      // file can turn such an address into an offset, in `offset_of`.
      if (segment.p_type != PT_LOAD || segment.p_filesz == 0) continue;
      if (segment.p_offset > file.size() || segment.p_filesz > file.size() - segment.p_offset) {
        throw damaged_library("it ends early");
      }
      loaded_.push_back(segment);
    }
    if (!dynamic) throw damaged_library("it has no dynamic segment");
    read_tags(*dynamic);
  }

  LibraryLinks links() {
    LibraryLinks links;
    std::vector<std::string> apis;
    DeclarationCount count;
    const std::vector<NameUse> uses = name_uses();
    const std::uint64_t strings = offset_of(DT_STRTAB);
    for (const auto& [at, use] : uses) {
      const std::string_view name = name_at(strings, at);
      const std::optional<std::string_view> api = api_name_in(name);
      if (use == Use::needed_library) {
        links.needed.emplace_back(name);
      } else if (is_inner_symbol(name)) {
        (use != Use::undefined ? links.inner_defined : links.inner_needed).emplace_back(name);
      } else if (api && use != Use::undefined) {
        apis.emplace_back(*api);
      } else {
        continue;
      }
      // The limit is there to bound memory, so a long name counts as several declarations.
      count.add(1 + name.size() / sizeof(FileDeclaration));
    }
    for (auto* names : {&apis, &links.inner_defined, &links.inner_needed}) sort_unique(*names);
    for (std::string& name : apis) links.apis.push_back({std::move(name), Kind::aclnn});
    return links;
  }

  void visit_strong_exports(const SymbolVisitor& visit) {
    const std::uint64_t strings = offset_of(DT_STRTAB);
    for (const auto& [at, use] : name_uses()) {
      if (use == Use::strong) visit(name_at(strings, at));
    }
  }

 private:
  using Segment = typename Elf::Segment;
  using Dynamic = typename Elf::Dynamic;
  using Symbol = typename Elf::Symbol;

  /// Why a name is in the string table. `otherwise_defined` is an export that is not strong, such
  /// as a weak symbol or one of the linker's marks.
  enum class Use { strong, otherwise_defined, undefined, needed_library };
  using NameUse = std::pair<std::uint64_t, Use>;  ///< with its offset in the string table

  /// The name at offset `at` of the string table, which starts at `strings` in the file. A very
  /// long name is cut short. The view lasts until the next read.
  std::string_view name_at(std::uint64_t strings, std::uint64_t at) {
    constexpr std::uint64_t kMaxSymbolBytes = 1024;
    const std::uint64_t string_bytes = tags_[DT_STRSZ];
    if (at >= string_bytes) throw damaged_library("a symbol has no name");
    std::string_view text = file_.view(strings + at, std::min(kMaxSymbolBytes, string_bytes - at));
    return take_until(text, '\0');
  }

  void read_tags(const Segment& dynamic) {
    constexpr std::size_t kMaxNeeded = 1024;
    constexpr std::array<std::int64_t, 5> kWanted = {DT_SYMTAB, DT_STRTAB, DT_STRSZ, DT_HASH,
                                                     DT_GNU_HASH};
    for (std::uint64_t i = 0; i < dynamic.p_filesz / sizeof(Dynamic); ++i) {
      const auto entry = file_.get<Dynamic>(dynamic.p_offset + i * sizeof(Dynamic));
      if (entry.d_tag == DT_NULL) break;
      if (entry.d_tag == DT_NEEDED) needed_.emplace_back(entry.d_un.d_val, Use::needed_library);
      if (needed_.size() > kMaxNeeded) throw count_limit("needed libraries", kMaxNeeded);
      if (contains(kWanted, entry.d_tag)) tags_[entry.d_tag] = entry.d_un.d_val;
    }
  }

  /// Where in the file the table lies whose address the tag gives.
  [[nodiscard]] std::uint64_t offset_of(std::int64_t tag) const {
    const auto found = tags_.find(tag);
    for (const Segment& segment : loaded_) {
      if (found == tags_.end() || found->second < segment.p_vaddr) continue;
      const std::uint64_t within = found->second - segment.p_vaddr;
      if (within < segment.p_filesz) return segment.p_offset + within;
    }
    throw damaged_library("its symbol tables are missing");
  }

  /// No tag gives the number of symbols, so it is worked out from the hash table.
  std::uint64_t symbol_count() {
    constexpr std::uint64_t kWord = sizeof(std::uint32_t);
    const auto word = [&](std::uint64_t at) -> std::uint64_t {
      return file_.get<std::uint32_t>(at);
    };
    // The old kind of table has the number as its second word.
    if (tags_.count(DT_GNU_HASH) == 0) return word(offset_of(DT_HASH) + kWord);
    // GNU's has a header, a Bloom filter, buckets and chains. The last chain ends at the last
    // symbol.
    constexpr std::uint64_t kHeaderBytes = 4 * kWord;
    const std::uint64_t table = offset_of(DT_GNU_HASH);
    const std::uint64_t bucket_count = word(table);
    const std::uint64_t first_hashed = word(table + kWord);
    const std::uint64_t filter_bytes = word(table + 2 * kWord) * sizeof(typename Elf::Address);
    const std::uint64_t buckets = table + kHeaderBytes + filter_bytes;
    std::uint64_t last = 0;
    for (std::uint64_t i = 0; i < bucket_count; ++i)
      last = std::max(last, word(buckets + i * kWord));
    // A bucket holds the index of the first symbol of its chain, or 0 if it is empty, so `last`
    // starts the last chain. No chain can start below `first_hashed`. With no chain at all, there
    // are only the symbols that come before the hashed ones.
    if (last == 0 || last < first_hashed) return first_hashed;
    // The chains have a word for each symbol from `first_hashed` on. Its low bit ends a chain.
    const std::uint64_t chains = buckets + bucket_count * kWord;
    while ((word(chains + (last - first_hashed) * kWord) & 1U) == 0) ++last;
    return last + 1;
  }

  /// Each symbol and needed library, sorted so that the string table is read front to back.
  std::vector<NameUse> name_uses() {
    constexpr std::uint64_t kMaxSymbols = 4'000'000;
    const std::uint64_t count = symbol_count();
    if (count > kMaxSymbols) throw count_limit("symbols", kMaxSymbols);
    const std::uint64_t table = offset_of(DT_SYMTAB);
    std::vector<NameUse> uses = needed_;
    for (std::uint64_t i = 0; i < count; ++i) {
      const auto symbol = file_.get<Symbol>(table + i * sizeof(Symbol));
      // The ELF64 macros are the same as those for ELF32.
      const unsigned visibility = ELF64_ST_VISIBILITY(symbol.st_other);
      const unsigned binding = ELF64_ST_BIND(symbol.st_info);
      if (symbol.st_shndx == SHN_UNDEF) {
        // A weak reference may stay unresolved, so the library does not need that symbol.
        if (binding == STB_GLOBAL) uses.emplace_back(symbol.st_name, Use::undefined);
      } else if (binding != STB_LOCAL &&
                 (visibility == STV_DEFAULT || visibility == STV_PROTECTED)) {
        // The linker's own marks, such as `_end` and the names of versions, are no code or data.
        const bool is_strong = binding == STB_GLOBAL && symbol.st_shndx != SHN_ABS &&
                               ELF64_ST_TYPE(symbol.st_info) != STT_NOTYPE;
        uses.emplace_back(symbol.st_name, is_strong ? Use::strong : Use::otherwise_defined);
      }
    }
    sort_unique(uses);
    return uses;
  }

  ByteWindow& file_;
  std::vector<Segment> loaded_;
  std::vector<NameUse> needed_;
  std::map<std::int64_t, std::uint64_t> tags_;
};

template <typename Read>
auto with_link_reader(Bytes& library, Read read) {
  ByteWindow file = open_elf(library);
  const bool is_32_bit = file.get<std::uint8_t>(EI_CLASS) == ELFCLASS32;
  return is_32_bit ? read(LinkReader<Elf32>(file)) : read(LinkReader<Elf64>(file));
}

}  // namespace

std::string read_library_cpu(Bytes& library) {
  // `e_machine` is at the same offset in a 32-bit header.
  const auto machine = open_elf(library).get<std::uint16_t>(offsetof(Elf64_Ehdr, e_machine));
  if (machine == EM_AARCH64) return "aarch64";
  if (machine == EM_X86_64) return "x86_64";
  if (machine == EM_ARM) return "arm";
  return machine == EM_386 ? "i386" : fmt::format("ELF machine {}", machine);
}

LibraryLinks read_library_links(Bytes& library) {
  return with_link_reader(library, [](auto reader) { return reader.links(); });
}

void visit_strong_exports(Bytes& library, const SymbolVisitor& visit) {
  with_link_reader(library, [&](auto reader) { reader.visit_strong_exports(visit); });
}

}  // namespace optype_collector::internal
