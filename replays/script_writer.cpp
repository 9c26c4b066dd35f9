#include "replays/script_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "sim/core/counted.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/lurd.hpp"
#include "sim/core/text.hpp"

namespace replays {
namespace {

using sim::KeySet;
using sim::Tick;

// Ticks in which nothing changes and nothing is marked, but at their start.
struct Stretch {
  sim::Input input;
  Tick ticks = 0;
  bool marked = false;
};

std::string level_lines(const sim::Level& level) {
  std::string lines = level.title.empty() ? "level\n" : "level " + sim::quote(level.title) + "\n";
  for (const std::string_view row : sim::split_lines(level.text)) {
    lines += '|';
    // A tab cannot harm a terminal, and may be part of the level.
    for (std::size_t start = 0, end = 0; end != row.npos; start = end + 1) {
      end = row.find('\t', start);
      lines += sim::printable(row.substr(start, end - start)) + (end == row.npos ? "\n" : "\t");
    }
  }
  return lines;
}

std::string header(const Replay& replay, const sim::GameInfo* game) {
  std::string lines = game && game->takes_firmware ? "# Give run the same --firmware.\n" : "";
  lines += fmt::format("game {}\nrules {}\nseed {}\n", sim::printable(replay.game),
                       replay.rules_version, replay.seed);
  for (const auto& [name, value] : changed_settings(replay, game)) {
    lines += sim::printable(fmt::format("set {} {}", name, sim::to_text(value))) + '\n';
  }
  return replay.level ? lines + level_lines(*replay.level) : lines;
}

char lurd_move(std::string_view key) {
  for (const char move : {'l', 'u', 'r', 'd'}) {
    if (sim::lurd_key(move) == key) return move;
  }
  return '\0';
}

// Collects lines, and joins taps in a row into one: `tap up x3`, `moves rrul` or `type "word"`.
class Lines {
 public:
  void add(std::string_view line) {
    flush();
    text_.append(line).push_back('\n');
  }

  void tap(const std::string& key) {
    constexpr std::size_t moves_per_line = 60;
    const char move = lurd_move(key);
    const bool joins = key == key_ || (move && !moves_.empty());
    if (!joins || moves_.size() == moves_per_line) flush();
    if (move) moves_ += move;
    key_ = key;
    ++taps_;
  }

  void type(std::string_view character) {
    if (typed_.empty()) flush();
    typed_ += character;
  }

  std::string text() && {
    flush();
    return std::move(text_);
  }

 private:
  void flush() {
    if (!typed_.empty()) {
      text_ += fmt::format("type {}\n", sim::quote(typed_));
    } else if (!moves_.empty() && moves_.find_first_not_of(moves_[0]) != moves_.npos) {
      text_ += fmt::format("moves {}\n", moves_);
    } else if (taps_ > 0) {
      text_ += fmt::format("tap {}{}\n", key_, taps_ > 1 ? fmt::format(" x{}", taps_) : "");
    }
    typed_ = moves_ = key_ = "";
    taps_ = 0;
  }

  std::string text_;
  std::string typed_;
  std::string moves_;
  std::string key_;
  std::int64_t taps_ = 0;
};

// Walks through the run, choosing at each point the shortest command that is exact.
class Writer {
 public:
  explicit Writer(const Replay& replay)
      : replay_(replay),
        markers_(replay.markers),
        tap_ticks_(setting_in_ticks("tap_ms")),
        period_(setting_in_ticks("tap_period_ms")) {
    std::ranges::stable_sort(markers_, {}, &sim::Marker::tick);
  }

  std::string write() && {
    while (now_ < replay_.length()) {
      write_markers(now_);
      const Stretch stretch = stretch_at(now_);
      write_keys("release", held_ & ~stretch.input.keys);
      held_ &= stretch.input.keys;
      if (write_tap(stretch) || write_click_or_character(stretch)) {
        now_ += period_;
      } else {
        write_plainly(stretch);
        now_ += stretch.ticks;
      }
    }
    write_markers(INT64_MAX);
    return std::move(lines_).text();
  }

 private:
  Tick setting_in_ticks(std::string_view name) const {
    const auto ms = std::clamp<std::int64_t>(replay_.settings.number(name), 0, INT32_MAX);
    return (ms + replay_.tick_ms - 1) / replay_.tick_ms;
  }

  Stretch stretch_at(Tick tick) const {
    const auto& changes = replay_.inputs.changes();
    const auto change = std::ranges::upper_bound(changes, tick, {}, &sim::InputChange::tick);
    const auto marker = std::ranges::upper_bound(markers_, tick, {}, &sim::Marker::tick);
    Tick end = replay_.length();
    if (change != changes.end()) end = std::min(end, change->tick);
    if (marker != markers_.end()) end = std::min(end, marker->tick);
    return {replay_.inputs.at(tick), end - tick,
            marker != markers_.begin() && (marker - 1)->tick == tick};
  }

  // The keys that are down in the stretch and up after it.
  KeySet ending_with(const Stretch& stretch) const {
    const Tick end = now_ + stretch.ticks;
    return stretch.input.keys & ~(end < replay_.length() ? replay_.inputs.at(end).keys : 0);
  }

  std::string key_name(KeySet keys) const {
    return sim::printable(replay_.keys.at(std::countr_zero(keys)));
  }

  void write_keys(std::string_view command, KeySet keys) {
    for (; keys != 0; keys &= keys - 1) lines_.add(fmt::format("{} {}", command, key_name(keys)));
  }

  void write_markers(Tick until) {
    for (; markers_written_ < markers_.size() && markers_[markers_written_].tick <= until;
         ++markers_written_) {
      lines_.add("mark " + sim::quote(markers_[markers_written_].text));
    }
  }

  bool write_tap(const Stretch& stretch) {
    const KeySet key = stretch.input.keys & ~held_;
    if (!std::has_single_bit(key) || stretch.input.has_event() || stretch.ticks != tap_ticks_ ||
        tap_ticks_ > period_ || !(ending_with(stretch) & key)) {
      return false;
    }
    if (period_ > tap_ticks_) {
      const Stretch rest = stretch_at(now_ + tap_ticks_);
      if (rest.marked || rest.input != sim::Input{.keys = held_} ||
          rest.ticks < period_ - tap_ticks_) {
        return false;
      }
    }
    lines_.tap(key_name(key));
    return true;
  }

  bool write_click_or_character(const Stretch& stretch) {
    const auto& [keys, click, text, data] = stretch.input;
    if (keys != held_ || !data.empty() || period_ == 0 || stretch.ticks < period_) return false;
    if (click && text.empty()) {
      lines_.add(fmt::format("click {} {}", click->x, click->y));
      return true;
    }
    if (click || text.empty()) return false;
    const sim::Character character = sim::first_character(text);
    if (!character.valid || character.length != text.size()) return false;
    lines_.type(text);
    return true;
  }

  void write_plainly(const Stretch& stretch) {
    const auto& [keys, click, text, data] = stretch.input;
    const KeySet brief = ending_with(stretch) & ~held_;
    const KeySet hold = brief & ~(brief - 1);  // One command holds one key.
    write_keys("press", keys & ~held_ & ~hold);
    held_ = keys & ~hold;
    if (click) lines_.add(fmt::format("send click {} {}", click->x, click->y));
    if (!text.empty()) lines_.add("send text " + sim::quote(text));
    if (!data.empty()) lines_.add("send data " + sim::quote(data));
    lines_.add(fmt::format("{} {}", hold ? "hold " + key_name(hold) : "wait",
                           sim::counted(stretch.ticks, "tick", "ticks")));
  }

  const Replay& replay_;
  std::vector<sim::Marker> markers_;
  const Tick tap_ticks_;
  const Tick period_;
  Lines lines_;
  Tick now_ = 0;
  KeySet held_ = 0;  // By `press`.
  std::size_t markers_written_ = 0;
};

}  // namespace

std::string write_script(const Replay& replay, const sim::GameInfo* game) {
  return header(replay, game) + '\n' + Writer(replay).write();
}

}  // namespace replays
