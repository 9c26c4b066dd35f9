#include "grading/assignments/rpg/reader/reader.hpp"

#include <fmt/core.h>

#include <array>

#include "grading/assignments/rpg/reader/account.hpp"
#include "sim/core/text.hpp"
#include "sim/games/rpg/rpg.hpp"

namespace grading::rpg {
namespace {

constexpr std::size_t most_shown = 60;

void show_figures(const Account& account, const std::vector<Line>& lines, sim::Observation& seen) {
  constexpr std::array names{"", "health", "energy", "level", "xp"};
  for (const Figure& figure : account.figures) {
    if (figure.stat == Stat::other || figure.side == Side::unknown) continue;
    if (seen.entities.size() == most_shown) break;
    const bool is_foes = figure.side == Side::foe;
    const std::string name = names.at(static_cast<std::size_t>(figure.stat));
    seen.fields.set((is_foes ? "opponent_" : "") + name, figure.value);
    sim::Fields& shown = seen.add(1 + std::ssize(seen.entities), "figure", {}, {}).attributes;
    shown.set("row", lines[figure.line].row);
    shown.set("read_as", fmt::format("{}{} {}", is_foes ? "opponent's " : "", name, figure.value));
  }
}

}  // namespace

GameReader::GameReader(scene::Launch launch, const sim::Fields& hints)
    : TerminalReader(sim::rpg::info().key("enter")),
      launch_(std::move(launch)),
      words_(std::make_shared<const Words>(hints)) {}

bool GameReader::invites(std::string_view line) const {
  return sim::index_of({keys_.begin(), keys_.end()}, sim::trimmed(line)).has_value();
}

Reading GameReader::read_page(const scene::Scene& page, const scene::Event& /*cause*/) {
  std::vector<Line> lines = new_lines(page);
  sim::Observation seen;
  seen.fields.set("read_from_text", true);  // For the viewer.
  seen.fields.set("prompt", lines.empty() ? "" : lines.back().shown);
  const Menu menu = page.end ? Menu{} : find_menu(lines, *words_);
  lines.erase(lines.begin() + menu.first, lines.begin() + menu.end);
  show_figures(read_account(lines, *words_, {}), lines, seen);
  keys_.clear();
  for (const Option& option : menu.options) {
    if (keys_.size() == most_shown) break;
    keys_.push_back(option.key);
    sim::Fields& button = seen.add(1 + std::ssize(seen.entities), "button", {}, {}).attributes;
    button.set("name", option.label);
    button.set("key", option.key);
  }
  return {std::move(seen)};
}

}  // namespace grading::rpg
