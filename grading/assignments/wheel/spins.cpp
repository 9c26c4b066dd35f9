#include "grading/assignments/wheel/spins.hpp"

#include <algorithm>

#include "sim/core/buttons.hpp"
#include "sim/core/text.hpp"

namespace grading::wheel {
namespace {

sim::Tick first_from(const std::vector<sim::Tick>& ticks, sim::Tick from, sim::Tick otherwise) {
  const auto found = std::ranges::lower_bound(ticks, from);
  return found == ticks.end() ? otherwise : std::min(*found, otherwise);
}

void add_spins(const Run& run, std::vector<Spin>& spins) {
  const std::vector<sim::Tick> starts = presses_of(run, "spin");
  const std::vector<sim::Tick> stops = presses_of(run, "stop");
  const std::vector<sim::Tick> restarts = presses_of(run, "restart");
  const auto& seen = run.seen();
  const auto turns = [](const sim::Observation* one) { return is_turning(*one); };
  const auto ruin = std::ranges::find_if(seen, [](auto* one) { return is_ruined(*one); });
  for (auto begun = std::find_if(seen.begin() + 1, seen.end(), turns); begun != seen.end();) {
    const auto rested = std::find_if_not(begun, seen.end(), turns);
    Spin spin{.run = &run, .before = *(begun - 1), .begun = *begun};
    begun = std::find_if(rested, seen.end(), turns);
    spin.end = begun == seen.end() ? run.length() : (*begun)->tick - 1;
    if (rested != seen.end()) {
      spin.rested = *rested;
      spin.end = first_from(starts, spin.rested->tick, spin.end);
    }
    spin.end = first_from(restarts, spin.begun->tick, spin.end);
    if (spin.rested && spin.end < spin.rested->tick) continue;
    spin.stops = {std::ranges::lower_bound(stops, spin.begun->tick),
                  std::ranges::lower_bound(stops, spin.end)};
    const auto last_before = [&](const std::vector<sim::Tick>& ticks) {
      const auto later = std::ranges::lower_bound(ticks, spin.begun->tick);
      return later == ticks.begin() ? -1 : *(later - 1);
    };
    spin.follows_spin = last_before(starts) >= last_before(stops);
    spin.is_in_later_game =
        last_before(restarts) >= 0 || (ruin != seen.end() && (*ruin)->tick < spin.begun->tick);
    spins.push_back(std::move(spin));
  }
}

}  // namespace

bool has_known_phase(const sim::Observation& seen) {
  return seen.fields.text("phase").empty() || is_idle(seen) || is_turning(seen) || is_over(seen);
}

bool is_idle(const sim::Observation& seen) {
  return seen.fields.text("phase") == "idle" && !is_over(seen);
}

bool is_turning(const sim::Observation& seen) {
  const std::string_view phase = seen.fields.text("phase");
  return phase == "spinning" || phase == "slowing";
}

bool is_ruined(const sim::Observation& seen) {
  return is_over(seen) || money_in(seen).value_or(0) < 0;
}

std::optional<std::int64_t> money_in(const sim::Observation& seen) {
  constexpr std::int64_t largest = 1'000'000'000'000'000;  // So that differences cannot overflow.
  const auto* money = std::get_if<std::int64_t>(seen.fields.find("money"));
  return money ? std::optional(std::clamp(*money, -largest, largest)) : std::nullopt;
}

std::string colour_in(const sim::Observation& seen) {
  const std::string colour = sim::lower_case(seen.fields.text("colour", seen.fields.text("color")));
  return colour == "gray" ? "grey" : colour;
}

std::set<std::string, std::less<>> colours_in(const sim::Observation& seen) {
  std::set<std::string, std::less<>> colours;
  std::string list(seen.fields.text("colours"));
  std::ranges::replace(list, ',', '\n');
  for (const std::string_view name : sim::split_lines(list)) colours.emplace(sim::trimmed(name));
  return colours;
}

bool lacks_buttons(const sim::Observation& seen, const std::vector<std::string_view>& names) {
  return seen.fields.flag("lists_every_button") &&
         std::ranges::none_of(names, [&](auto name) { return sim::find_button(seen, name); });
}

std::string Spin::colour() const {
  return rested && colour_in(*rested) == colour_in(run->at(end)) ? colour_in(*rested) : "";
}

std::optional<std::int64_t> Spin::payout() const {
  const auto had = money_in(*before);
  const auto has = money_in(run->at(end));
  if (!rested || !had || !has || is_ruined(*before)) return std::nullopt;
  const auto ends = [](const sim::Observation* seen) { return is_over(*seen); };
  if (*has >= *had && std::ranges::any_of(run->seen_between(begun->tick, end), ends)) {
    return std::nullopt;
  }
  return *has - *had;
}

std::vector<Spin> spins_of(const Runs& runs) {
  std::vector<Spin> spins;
  for (const Run& run : runs) add_spins(run, spins);
  return spins;
}

}  // namespace grading::wheel
