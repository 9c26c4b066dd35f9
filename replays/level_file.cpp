#include "replays/level_file.hpp"

#include <fmt/core.h>

#include "io/charset.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace replays {

sim::Level LevelFile::read(const sim::GameInfo& game) const {
  constexpr std::size_t most_bytes = 16 << 20;
  if (!game.read_level) throw sim::InputError(fmt::format("{} takes no level", game.name));
  return game.read_level(io::read_text(path, most_bytes), path, number);
}

LevelFile locate_level(const std::string& file_and_number, const std::string& beside) {
  std::string whole = file_and_number;
  if (!whole.starts_with('/')) whole.insert(0, beside.substr(0, beside.rfind('/') + 1));
  // A file's own name may hold a colon.
  const std::size_t colon = whole.rfind(':');
  if (colon == std::string::npos || io::file_exists(whole)) return {whole};

  const std::string path = whole.substr(0, colon);
  const std::string written = whole.substr(colon + 1);
  const auto number = sim::parse_integer(written);
  if (!number && !io::file_exists(path)) return {whole};
  if (!number || *number < 1 || *number > INT32_MAX) {
    throw sim::InputError(fmt::format("{}: levels count from 1, and there is no level {}", path,
                                      sim::excerpt(written)));
  }
  return {path, static_cast<int>(*number)};
}

}  // namespace replays
