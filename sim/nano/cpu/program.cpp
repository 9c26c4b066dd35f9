#include "sim/nano/cpu/program.hpp"

#include <cstring>
#include <utility>

#include "sim/nano/cpu/translation.hpp"

namespace sim::nano {

Program::Program(Image loaded, FastPaths fast_paths)
    : image(std::move(loaded)), hash(hash_bytes(image.flash)) {
  flash.fill(0xFF);
  std::memcpy(flash.data(), image.flash.data(), image.flash.size());
  for (std::size_t offset = 0; offset < image.flash.size(); offset += 2) {
    Word encoding = ~Word{0};
    std::memcpy(&encoding, &flash[offset], offset + 4 <= flash.size() ? 4 : 2);
    instructions.push_back(decode(encoding));
  }
  code = prepare_slots(instructions, fast_paths.skipping);
  if (fast_paths.translation) translation = translate(*this);
}

}  // namespace sim::nano
