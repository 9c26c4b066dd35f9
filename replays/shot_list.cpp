#include "replays/shot_list.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace replays {

std::string encode_shot(const Shot& shot) {
  std::string kind = shot.is_clip ? "clip" : "still";
  if (shot.film)
    kind = fmt::format("film{0}{1}{0}{2}", '\0', shot.film->most_frames, shot.film->width);
  return fmt::format("{1}{0}{2}{0}{3}{0}{4}{0}", '\0', shot.replay,
                     shot.tick ? std::to_string(*shot.tick) : "end", kind, shot.output);
}

std::vector<Shot> decode_shots(std::string_view bytes) {
  const auto field = [&] {
    if (bytes.find('\0') == std::string_view::npos) {
      throw sim::InputError("each shot is REPLAY, TICK, its kind and FILE, ended by NULs");
    }
    return std::string(sim::take_until(bytes, '\0'));
  };
  const auto number = [&] {
    return static_cast<int>(
        std::clamp<std::int64_t>(sim::parse_integer(field()).value_or(0), 16, 4096));
  };
  std::vector<Shot> shots;
  while (!bytes.empty()) {
    Shot& shot = shots.emplace_back(Shot{field(), sim::parse_integer(field())});
    const std::string kind = field();
    shot.is_clip = kind == "clip";
    if (kind == "film") shot.film = FilmQuality{number(), number()};
    shot.output = field();
  }
  return shots;
}

}  // namespace replays
