// A raw image has no header, so the only way to know it is to see whether it starts up.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "sim/core/error.hpp"
#include "sim/nano/images/formats.hpp"
#include "sim/nano/images/start_up.hpp"

namespace sim::nano {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view bytes;
  std::string_view kind;
};

constexpr auto signatures = std::to_array<Signature>({
    {"PK\x03\x04", "a zip archive"},
    {"PK\x05\x06", "a zip archive"},
    {"Rar!", "a RAR archive"},
    {"7z\xBC\xAF", "a 7z archive"},
    {"\x1F\x8B\x08", "a gzip archive"},
    {"\3757zXZ", "an xz archive"},
    {"!<arch>", "a library archive"},
    {"%PDF", "a PDF document"},
    {"\xD0\xCF\x11\xE0", "an Office document"},
    {"\x89PNG", "a PNG picture"},
    {"\xFF\xD8\xFF", "a JPEG picture"},
    {"GIF8", "a GIF picture"},
    {"MZ\x90\0"sv, "a Windows program"},
    {"\xCF\xFA\xED\xFE", "a macOS program"},
    {"\0\x05\x16\x07"sv, "macOS's metadata about another file"},
    {"DfuSe", "a DfuSe container"},
    {"version https://git-lfs", "a Git LFS pointer"},
});

bool is_text(std::string_view file) {
  if (file.starts_with("\xFF\xFE") || file.starts_with("\xFE\xFF")) return true;
  return std::none_of(file.begin(), file.end(), [](char character) {
    const auto byte = static_cast<unsigned char>(character);
    return byte < '\t' || (byte > '\r' && byte < ' ' && byte != '\x1B');
  });
}

// A Cortex-M image opens with the top of its stack and the odd address of its reset handler.
bool is_for_arm(std::string_view file) {
  std::array<Word, 2> vectors{};
  if (file.size() < sizeof vectors) return false;
  std::memcpy(vectors.data(), file.data(), sizeof vectors);
  return vectors[0] >> 20 == ram_base >> 20 && vectors[0] % 4 == 0 && vectors[1] % 2 == 1 &&
         vectors[1] % flash_base < 0x200000;
}

// PlatformIO appends this to the file when it uploads, and the loader on the chip never sees it.
std::string_view without_dfu_suffix(std::string_view file) {
  constexpr std::size_t length = 16;
  while (file.size() > length && file.substr(file.size() - 8, 4) == "UFD\x10")
    file.remove_suffix(length);
  return file;
}

// A few instructions that end in a loop need no stack and no device to be a program.
bool is_nothing_but_code(const Program& program, std::size_t size) {
  Instruction last;
  for (std::size_t offset = 0; offset < size; offset += last.length) {
    last = program.instructions[offset / 2];
    if (last.op == Op::illegal) return false;
    if (last.op == Op::jal && last.rd == discard && -last.imm <= offset &&
        offset + last.length + 2 >= size) {
      return true;
    }
  }
  return false;
}

}  // namespace

Image read_raw(std::string_view file) {
  for (const Signature& signature : signatures) {
    if (file.starts_with(signature.bytes)) {
      throw InputError(fmt::format("not firmware: the file is {}", signature.kind));
    }
  }
  const std::string_view flash = programmed_part(without_dfu_suffix(file));
  if (flash.empty()) throw InputError("not firmware: the file holds only erased flash");
  if (is_for_arm(file)) {
    throw InputError("the firmware is for another chip (ARM), not the GD32VF103's 32-bit RISC-V");
  }
  const auto program =
      std::make_unique<Program>(Image{std::string(flash.substr(0, flash_size))}, no_fast_paths);
  const StartUp start_up = try_start_up(*program);
  if (!start_up.suits_chip && !is_nothing_but_code(*program, program->image.flash.size())) {
    if (is_text(file))
      throw InputError("not firmware: the file is text, not an ELF, bin or HEX image");
    throw InputError(
        "not firmware for the GD32VF103: the file does not start like a 32-bit RISC-V program "
        "with its stack in that chip's RAM");
  }
  if (flash.size() > flash_size) {
    throw InputError(fmt::format("the firmware is too large: {} bytes, for {} KB of flash",
                                 flash.size(), flash_size / 1024));
  }
  return std::move(program->image);
}

}  // namespace sim::nano
