// Programs that use Qt Widgets, with no display and under the probe.

#include "grading/hosts/host.hpp"

#include <fmt/core.h>

#include <array>
#include <stdexcept>

#include "grading/builds/libraries.hpp"
#include "grading/hosts/qt/timeline.hpp"

extern "C" const char playgrade_qt5_probe_start[], playgrade_qt5_probe_end[],
    playgrade_qt6_probe_start[], playgrade_qt6_probe_end[];

namespace grading::qt {
namespace {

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
  return [job](std::uint64_t seed) { return run_under_the_probe(job, seed); };
}

}  // namespace

Host host() {
  return {scene::Medium::window, open};
}

}  // namespace grading::qt
