#include "grading/reports/html/pictures.hpp"

#include <sys/mman.h>

#include <algorithm>

#include "io/descriptor.hpp"
#include "io/png.hpp"
#include "io/program.hpp"
#include "replays/playback.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading::html {
namespace {

// Gives 0 if it cannot be started. Its input is a file, so that nothing waits on a pipe.
pid_t start_viewer(const std::string& viewer, std::string_view list) {
  const io::Descriptor input(io::checked(memfd_create("shots", MFD_CLOEXEC), "list the pictures"));
  write_all(input, list, "list the pictures");
  lseek(input.get(), 0, SEEK_SET);
  try {
    return io::start_program({.words = {viewer, "export-shots"},
                              .streams = {input.get(), STDERR_FILENO, STDERR_FILENO}});
  } catch (const std::system_error&) {
    return 0;
  }
}

bool ends_well(pid_t child) {
  return child != 0 && io::wait_for_program(child) == 0;
}

// Less the sequences that set colours and move the cursor.
std::string last_lines(std::string_view text) {
  constexpr std::size_t most_lines = 24;
  constexpr std::size_t most_bytes = 4000;
  text.remove_prefix(text.size() - std::min(text.size(), most_bytes));
  std::string plain;
  while (!text.empty()) {
    std::size_t length = 1;
    if (text.starts_with("\x1b[")) {
      length = std::min(text.find_first_not_of("0123456789;?", 2), text.size() - 1) + 1;
    } else if (text[0] != '\r') {
      plain += text[0];
    }
    text.remove_prefix(length);
  }
  const std::vector<std::string_view> lines = sim::split_lines(plain);
  return sim::joined({lines.end() - std::min(lines.size(), most_lines), lines.end()}, "\n");
}

}  // namespace

bool draw_shots(const std::string& viewer, const std::vector<replays::Shot>& shots, int jobs) {
  // Neighbours stay together, as they often share a replay.
  const std::size_t count = std::min<std::size_t>(std::max(jobs, 1), shots.size());
  std::vector<std::string> lists(count);
  for (std::size_t i = 0; i < shots.size(); ++i) {
    lists[i * count / shots.size()] += encode_shot(shots[i]);
  }
  std::vector<pid_t> children;
  children.reserve(count);
  for (const std::string& list : lists) children.push_back(start_viewer(viewer, list));
  return std::ranges::count_if(children, ends_well) == std::ssize(children);
}

Recorded recorded_at(const std::string& replay, std::optional<sim::Tick> tick) {
  try {
    replays::Replay run = replays::read_replay(replay);
    if (run.is_simulated()) return {};
    replays::Playback playback(std::move(run));
    const sim::Observation seen = playback.at(tick.value_or(playback.length()));
    if (seen.picture && !seen.picture->pixels.empty()) {
      constexpr int shown_width = 480;
      const int scale =
          std::clamp(shown_width / std::max(seen.picture->width, seen.picture->height), 1, 4);
      return {.png = io::encode_png(*seen.picture, scale)};
    }
    return {.text = last_lines(seen.text)};
  } catch (const sim::InputError&) {
    return {};
  }
}

}  // namespace grading::html
