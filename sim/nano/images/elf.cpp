#include <fmt/core.h>
#include <libelf.h>

#include <algorithm>
#include <memory>
#include <span>
#include <tuple>

#include "sim/core/error.hpp"
#include "sim/core/text.hpp"
#include "sim/nano/images/formats.hpp"

namespace sim::nano {
namespace {

constexpr std::size_t most_sections = 4096;
constexpr std::size_t most_functions = 65536;
constexpr std::size_t longest_name = 120;

[[noreturn]] void refuse_damaged() {
  throw InputError("the ELF file is truncated or damaged");
}

std::string processor_name(Word machine) {
  // clang-format off
  switch (machine) {
    case EM_386: return "x86";
    case EM_X86_64: return "x86-64";
    case EM_ARM: return "ARM";
    case EM_AARCH64: return "64-bit ARM";
    case EM_AVR: return "AVR";
    case EM_XTENSA: return "Xtensa";
    case EM_MIPS: return "MIPS";
    case EM_RISCV: return "64-bit RISC-V";
    default: return fmt::format("processor number {}", machine);
  }
  // clang-format on
}

// libelf offers no header for a foreign file that is also cut short, so this reads the bytes.
void check_processor(std::string_view file) {
  if (file.size() < sizeof(Elf32_Ehdr)) refuse_damaged();
  const auto byte = [file](std::size_t index) -> Word {
    return static_cast<unsigned char>(file[index]);
  };
  const bool little = byte(EI_DATA) == ELFDATA2LSB;
  const Word machine = little ? byte(18) | byte(19) << 8 : byte(18) << 8 | byte(19);
  if (machine != EM_RISCV || byte(EI_CLASS) == ELFCLASS64) {
    throw InputError(
        fmt::format("the ELF file is for another chip ({}), not the GD32VF103's "
                    "32-bit RISC-V",
                    processor_name(machine)));
  }
  if (!little) refuse_damaged();
}

class ElfFile {
 public:
  explicit ElfFile(std::string_view file) : bytes_(file) {
    static const unsigned version = elf_version(EV_CURRENT);
    if (version != EV_NONE) elf_.reset(elf_memory(bytes_.data(), bytes_.size()));
    const Elf32_Ehdr* header = elf_ ? elf32_getehdr(elf_.get()) : nullptr;
    if (header == nullptr) refuse_damaged();
    if (header->e_type != ET_EXEC) {
      throw InputError("the ELF file is an object file or a library, not linked firmware");
    }
    if ((header->e_flags & EF_RISCV_FLOAT_ABI) != EF_RISCV_FLOAT_ABI_SOFT) {
      throw InputError("the ELF file is for another chip: the GD32VF103 has no floating point");
    }
    // libelf gives pointers into the file, however its tables are aligned.
    if ((header->e_shoff | header->e_phoff) % alignof(Elf32_Word) != 0) refuse_damaged();
    part(header->e_shoff, std::size_t{header->e_shnum} * sizeof(Elf32_Shdr));
    part(header->e_phoff, std::size_t{header->e_phnum} * sizeof(Elf32_Phdr));
    const Elf32_Phdr* segments = elf32_getphdr(elf_.get());
    if (segments == nullptr || header->e_phnum > most_sections) refuse_damaged();
    segments_ = {segments, header->e_phnum};
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
      if (elf32_getshdr(section) == nullptr || sections_.size() == most_sections) refuse_damaged();
      sections_.push_back(section);
    }
  }

  // A segment can take in the file's own headers, so sections say what is loaded, if it has any.
  std::string flash() const {
    FlashBuilder builder;
    for (const Elf32_Phdr& segment : segments_) {
      if (segment.p_type != PT_LOAD || segment.p_filesz == 0) continue;
      const std::string_view contents = part(segment.p_offset, segment.p_filesz);
      if (sections_.empty()) builder.place(segment.p_paddr, contents);
    }
    for (Elf_Scn* section : sections_) {
      const Elf32_Shdr& header = *elf32_getshdr(section);
      if ((header.sh_flags & SHF_ALLOC) == 0 || header.sh_type == SHT_NOBITS) continue;
      const auto holder =
          std::find_if(segments_.begin(), segments_.end(), [&](const auto& segment) {
            return segment.p_type == PT_LOAD &&
                   header.sh_offset - segment.p_offset < segment.p_filesz;
          });
      if (holder == segments_.end()) continue;
      builder.place(holder->p_paddr + (header.sh_offset - holder->p_offset),
                    part(header.sh_offset, header.sh_size));
    }
    return builder.finish();
  }

  void check_variables() const {
    for (Elf_Scn* section : sections_) {
      const Elf32_Shdr& header = *elf32_getshdr(section);
      if ((header.sh_flags & SHF_ALLOC) == 0 || header.sh_size == 0 || in_flash(header.sh_addr))
        continue;
      if (in_ram(header.sh_addr) && header.sh_size <= ram_base + ram_size - header.sh_addr)
        continue;
      throw InputError(
          fmt::format("the firmware is linked for another chip: it wants {} bytes of RAM at "
                      "{:#010x}, and the GD32VF103 has {} KB at {:#010x}",
                      header.sh_size, header.sh_addr, ram_size / 1024, ram_base));
    }
  }

  std::vector<Function> functions() const {
    std::vector<Function> found;
    const auto table = std::find_if(sections_.begin(), sections_.end(), [](Elf_Scn* section) {
      return elf32_getshdr(section)->sh_type == SHT_SYMTAB;
    });
    const Elf_Data* data = table == sections_.end() ? nullptr : elf_getdata(*table, nullptr);
    if (data == nullptr || data->d_buf == nullptr) return found;
    for (std::size_t index = 0; index < data->d_size / sizeof(Elf32_Sym); ++index) {
      Elf32_Sym symbol;
      std::copy_n(static_cast<const char*>(data->d_buf) + index * sizeof symbol, sizeof symbol,
                  reinterpret_cast<char*>(&symbol));
      const Word size = code_size(symbol);
      const char* name = elf_strptr(elf_.get(), elf32_getshdr(*table)->sh_link, symbol.st_name);
      if (size == 0 || name == nullptr || found.size() == most_functions) continue;
      const char* end = name;
      while (*end != '\0' && end != name + longest_name) ++end;
      found.push_back({symbol.st_value, size, printable({name, end})});
    }
    // Of those at one address the last is used, so it is to be the one with a size of its own.
    std::sort(found.begin(), found.end(), [](const Function& a, const Function& b) {
      return std::tie(a.address, b.size, a.name) < std::tie(b.address, a.size, b.name);
    });
    return found;
  }

 private:
  std::string_view part(std::size_t offset, std::size_t size) const {
    if (offset > bytes_.size() || size > bytes_.size() - offset) refuse_damaged();
    return std::string_view(bytes_).substr(offset, size);
  }

  // 0 unless the symbol names code. An assembly routine without a size runs to the next one.
  Word code_size(const Elf32_Sym& symbol) const {
    const bool is_function = ELF32_ST_TYPE(symbol.st_info) == STT_FUNC;
    if (is_function && symbol.st_size != 0) return symbol.st_size;
    const bool is_label =
        ELF32_ST_TYPE(symbol.st_info) == STT_NOTYPE && ELF32_ST_BIND(symbol.st_info) != STB_LOCAL;
    if (!is_function && !is_label) return 0;
    if (symbol.st_shndx == 0 || symbol.st_shndx > sections_.size()) return 0;
    const Elf32_Shdr& section = *elf32_getshdr(sections_[symbol.st_shndx - 1]);
    const Word offset = symbol.st_value - section.sh_addr;
    const bool in_code = (section.sh_flags & SHF_EXECINSTR) != 0 && offset < section.sh_size;
    return in_code ? section.sh_size - offset : 0;
  }

  std::string bytes_;  // libelf wants memory that it may write to.
  std::unique_ptr<Elf, int (*)(Elf*)> elf_{nullptr, elf_end};
  std::span<const Elf32_Phdr> segments_;
  std::vector<Elf_Scn*> sections_;
};

}  // namespace

Image read_elf(std::string_view file) {
  check_processor(file);
  const ElfFile elf(file);
  Image image{elf.flash(), elf.functions()};
  elf.check_variables();
  return image;
}

}  // namespace sim::nano
