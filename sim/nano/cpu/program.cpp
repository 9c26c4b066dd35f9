#include "sim/nano/cpu/program.hpp"

#include <cstring>
#include <utility>

#include "sim/nano/cpu/handlers.hpp"
#include "sim/nano/cpu/translation.hpp"

namespace sim::nano {
namespace {

Flash flash_with(const std::string& contents) {
  Flash flash;
  flash.fill(0xFF);
  std::memcpy(flash.data(), contents.data(), contents.size());
  return flash;
}

std::vector<Instruction> decode_each_halfword(const Flash& flash, std::size_t size) {
  std::vector<Instruction> instructions;
  for (std::size_t offset = 0; offset < size; offset += 2) {
    Word encoding = ~Word{0};
    std::memcpy(&encoding, &flash[offset], offset + 4 <= flash.size() ? 4 : 2);
    instructions.push_back(decode(encoding));
  }
  return instructions;
}

}  // namespace

Program::Program(Image loaded, FastPaths fast_paths)
    : image(std::move(loaded)),
      hash(hash_bytes(image.flash)),
      flash(flash_with(image.flash)),
      instructions(decode_each_halfword(flash, image.flash.size())),
      code(instructions) {
  if (fast_paths.skipping) add_shortcuts(instructions, code);
  if (fast_paths.translation) translation = translate(*this);
  // A translation hands over one instruction at a time, and must get the next one back.
  if (!translation) join_pairs(code);
}

}  // namespace sim::nano
