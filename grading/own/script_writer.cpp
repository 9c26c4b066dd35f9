#include "grading/own/script_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/checks/runs.hpp"
#include "grading/reading/text.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::size_t most_expected_rows = 2;
// A shorter press is a tap, whatever its exact length.
constexpr int longest_tap_ms = 200;

std::string time_text(const sim::GameInfo& game, sim::Tick ticks) {
  return fmt::format("{}ms", ticks * game.tick_ms);
}

}  // namespace

ScriptWriter::ScriptWriter(RouteRecorder& route, std::shared_ptr<const Optics> optics)
    : Watcher(std::move(optics)), route_(route) {
  route.before_input = [this](const sim::Input& input) { hear(input); };
}

sim::Observation ScriptWriter::inspected() {
  sim::Observation shown = seen();
  shown.entities = screen::entities_of(screen());
  shown.fields.set("text", screen().text);
  return shown;
}

void ScriptWriter::hear(const sim::Input& input) {
  const auto add = [&](Deed::Kind kind, std::string words) {
    deeds_.push_back({kind, seen().tick, std::move(words)});
    if (kind != Deed::Kind::release) deeds_.back().news = new_rows();
  };
  const std::vector<std::string_view>& keys = route_.game().keys;
  for (int key = 0; key < std::ssize(keys); ++key) {
    const sim::KeySet bit = sim::key_bit(key);
    if (((down_ ^ input.keys) & bit) == 0) continue;
    add((down_ & bit) != 0 ? Deed::Kind::release : Deed::Kind::press, std::string(keys[key]));
  }
  if (input.click) add(Deed::Kind::click, target_of(*input.click));
  if (!input.text.empty()) add(Deed::Kind::text, input.text);
  down_ = input.keys;
  notice(input);
}

std::string ScriptWriter::target_of(sim::Point click) {
  if (const sim::Entity* button = entity_under(seen(), click, "button")) {
    return sim::quote(button->attributes.text("name"));
  }
  for (const screen::Thing& thing : screen().things) {
    const std::string& label = thing.has_text() ? thing.text : thing.name;
    if (label.empty()) continue;
    const sim::Point low = aim_at({thing.kind, thing.x, thing.y});
    const sim::Point high = aim_at({thing.kind, thing.x + thing.width, thing.y + thing.height});
    const bool is_hit =
        click.x >= low.x && click.x < high.x && click.y >= low.y && click.y < high.y;
    // A board is one large picture, and where on it the click fell is what matters.
    const bool is_small = thing.has_text() || 4 * thing.height < screen().size.y;
    if (is_hit && is_small && locate(label) == aim_at(thing)) return sim::quote(label);
  }
  return fmt::format("{} {}   # Nothing here has a label, so this suits one layout only.", click.x,
                     click.y);
}

// Each text of a window counts as a row, since what stands beside it differs between programs.
std::vector<std::string> ScriptWriter::new_rows() {
  std::string now = screen().is_terminal ? screen().text : "";
  for (const screen::Thing& thing : screen().things) {
    if (!screen().is_terminal && thing.has_text()) now += thing.text + '\n';
  }
  const std::string before = std::exchange(last_text_, now);
  if (before == now) return {};
  std::vector<std::string> rows;
  const std::vector<std::string_view> old_rows = sim::split_lines(before);
  for (const std::string_view row : sim::split_lines(screen().is_terminal ? screen().reply : now)) {
    const bool has_words =
        std::ranges::any_of(row, reading::is_letter) || std::ranges::any_of(row, reading::is_digit);
    const bool is_new =
        std::ranges::count(old_rows, row) == 0 && std::ranges::count(rows, sim::trimmed(row)) == 0;
    if (has_words && is_new && rows.size() < most_expected_rows) {
      rows.emplace_back(sim::trimmed(row));
    }
  }
  return rows;
}

std::string ScriptWriter::line_for(std::size_t& index, sim::Tick& tick) const {
  const sim::GameInfo& game = route_.game();
  const sim::Tick period = game.ticks_in(route_.setup().settings["tap_period_ms"]);
  const Deed& deed = deeds_[index++];
  const auto comes_next = [&](Deed::Kind kind) {
    return index < deeds_.size() && deeds_[index].kind == kind;
  };
  if (deed.kind == Deed::Kind::click) {
    tick += period;
    return "click " + deed.words;
  }
  if (deed.kind == Deed::Kind::text) {
    std::string text = deed.words;
    while (!text.ends_with('\n') && comes_next(Deed::Kind::text)) text += deeds_[index++].words;
    tick += period * std::ssize(text);
    if (!text.ends_with('\n')) return "type " + sim::quote(text);
    text.pop_back();
    return text.empty() ? "enter" : "enter " + sim::quote(text);
  }
  if (deed.kind == Deed::Kind::release) return "release " + deed.words;
  if (!comes_next(Deed::Kind::release) || deeds_[index].words != deed.words) {
    return "press " + deed.words;
  }
  const sim::Tick held = deeds_[index++].tick - deed.tick;
  // Firmware polls its keys, so there the length of a press always counts.
  const bool is_a_tap = !game.takes_firmware && held <= game.ticks_in(longest_tap_ms) &&
                        (index == deeds_.size() || deeds_[index].tick - deed.tick >= period);
  tick += is_a_tap ? period : held;
  return is_a_tap ? "tap " + deed.words
                  : fmt::format("hold {} {}", deed.words, time_text(game, held));
}

std::string ScriptWriter::script() {
  std::string text = fmt::format(
      "# What was played on one program. Keep the expect lines that your rule is about, and\n"
      "# shorten their text to what every correct program shows.\nseed {}\n",
      route_.setup().seed);
  for (const auto& [name, value] : route_.setup().settings.changed_values()) {
    text += fmt::format("set {} {}\n", name, sim::to_text(value));
  }
  sim::Tick tick = 0;
  const auto catch_up = [&](sim::Tick until, const std::vector<std::string>& rows) {
    if (until > tick && !screen().is_terminal) {
      text += fmt::format("wait {}\n", time_text(route_.game(), until - tick));
    }
    tick = std::max(tick, until);
    for (const std::string& row : rows) {
      text += fmt::format(screen().is_terminal ? fmt::runtime("expect reply contains {}\n")
                                               : fmt::runtime("await text contains {} within 1s\n"),
                          sim::quote(row));
    }
  };
  for (std::size_t index = 0; index < deeds_.size();) {
    catch_up(deeds_[index].tick, deeds_[index].news);
    text += line_for(index, tick) + '\n';
  }
  catch_up(seen().tick, new_rows());
  return text;
}

}  // namespace grading
