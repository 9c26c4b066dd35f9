// Programs that use Qt Widgets, with no display and under the probe.

#include "grading/hosts/host.hpp"

#include <fmt/core.h>

#include <array>
#include <stdexcept>

#include "grading/builds/libraries.hpp"
#include "grading/hosts/qt/timeline.hpp"
#include "sim/core/text.hpp"

extern "C" const char playgrade_qt5_probe_start[], playgrade_qt5_probe_end[],
    playgrade_qt6_probe_start[], playgrade_qt6_probe_end[];

namespace grading::qt {
namespace {

// As Qt numbers it.
int key_code(const std::string& name) {
  constexpr std::array<int, 11> codes{0x1000012, 0x1000014, 0x1000013, 0x1000015,
                                      ' ',       0x1000004, 0x1000020, 0x1000021,
                                      0x1000000, 0x1000003, 0x1000001};
  const std::optional<int> index = sim::index_of(scene::named_keys, name);
  return index ? codes.at(*index) : std::toupper(name[0]);
}

std::string request_for(const scene::Step& step) {
  using enum scene::Event::Kind;
  std::string words;
  for (const auto& [kind, key, at] : step.events) {
    if (kind == mouse_down || kind == mouse_up) {
      words += fmt::format("{} {} {} ", kind == mouse_down ? "press" : "release", at.x, at.y);
    } else if (kind == type) {
      for (const char letter : key) words += fmt::format("down {0} up {0} ", key_code({letter}));
    } else if (kind == key_down || kind == key_up || kind == key_repeat) {
      words += fmt::format("{} {} ",
                           kind == key_down ? "down"
                           : kind == key_up ? "up"
                                            : "repeat",
                           key_code(key));
    }
  }
  return fmt::format("{}run {}", words, step.ms);
}

scene::Launch open(const Build& build) {
  const auto library = library_used(build, {"libQt5Widgets.so", "libQt6Widgets.so"});
  if (!library) return {};
  const int version = *library == 0 ? 5 : 6;
  const std::string_view probe =
      version == 5 ? std::string_view(playgrade_qt5_probe_start, playgrade_qt5_probe_end)
                   : std::string_view(playgrade_qt6_probe_start, playgrade_qt6_probe_end);
  if (probe.empty()) {
    throw std::runtime_error(
        fmt::format("this Playgrade has no probe for Qt {}: install {}, and build it with "
                    "PLAYGRADE_QT_PROBE on",
                    version, version == 5 ? "qtbase5-dev" : "qt6-base-dev"));
  }
  Job job = build.job;
  preload(job, fmt::format("qt{}-probe", version), probe);
  return [job](std::uint64_t seed) { return run_under_the_probe(job, seed, request_for); };
}

}  // namespace

Host host() {
  return {scene::Medium::window, open};
}

}  // namespace grading::qt
