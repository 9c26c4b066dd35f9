#include "replays/difference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/core/encoding.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace replays {
namespace {

using Found = std::optional<Difference>;

constexpr const char* absent = "absent";

Found unless_equal(std::string_view what, std::string left, std::string right) {
  if (left == right) return std::nullopt;
  return Difference{0, std::string(what), std::move(left), std::move(right)};
}

// Long texts are shown from a little before the place where they part.
Found compare_texts(std::string_view what, std::string_view left, std::string_view right) {
  if (left == right) return std::nullopt;
  const std::size_t same = std::ranges::mismatch(left, right).in1 - left.begin();
  std::size_t start = same < 40 ? 0 : same - 20;
  while (start > 0 && start < same && sim::is_continuation(left[start])) ++start;
  const auto shown = [&](std::string_view text) {
    return (start > 0 ? "..." : "") + sim::excerpt(text.substr(start));
  };
  return Difference{0, std::string(what), shown(left), shown(right)};
}

Found compare_values(std::string_view what, const sim::Value* left, const sim::Value* right) {
  const auto* left_text = std::get_if<std::string>(left);
  const auto* right_text = std::get_if<std::string>(right);
  if (left_text && right_text) return compare_texts(what, *left_text, *right_text);
  const auto shown = [](const sim::Value* value, const std::string* text) -> std::string {
    return text ? sim::excerpt(*text) : value ? sim::to_text(*value) : absent;
  };
  return unless_equal(what, shown(left, left_text), shown(right, right_text));
}

std::vector<Difference> compare_fields(std::string_view role, const sim::Fields& left,
                                       const sim::Fields& right) {
  std::vector<Difference> differences;
  if (left == right) return differences;
  const auto compare = [&](const std::string& name) {
    const std::string what = fmt::format("{} {}", role, name);
    if (Found found = compare_values(what, left.find(name), right.find(name))) {
      differences.push_back(std::move(*found));
    }
  };
  for (const sim::Field& field : left) compare(field.name);
  for (const sim::Field& field : right) {
    if (!left.find(field.name)) compare(field.name);
  }
  return differences;
}

Found first_of(const std::vector<Difference>& differences) {
  return differences.empty() ? Found() : differences.front();
}

std::string shown(sim::Vector3 vector) {
  const std::string z = vector.z == 0 ? "" : fmt::format(", {}", vector.z);
  return fmt::format("({}, {}{})", vector.x, vector.y, z);
}

Found compare_entity(const sim::Entity* left, const sim::Entity* right) {
  const sim::Entity& either = left ? *left : *right;
  const std::string name = fmt::format("entity {} ({})", either.id, either.kind);
  if (!left || !right) {
    return unless_equal(name, left ? "present" : absent, right ? "present" : absent);
  }
  Found found = compare_texts(name + " kind", left->kind, right->kind);
  if (!found)
    found = unless_equal(name + " position", shown(left->position), shown(right->position));
  if (!found) found = unless_equal(name + " size", shown(left->size), shown(right->size));
  return found ? found : first_of(compare_fields(name, left->attributes, right->attributes));
}

Found compare_entities(const std::vector<sim::Entity>& left,
                       const std::vector<sim::Entity>& right) {
  if (left == right) return std::nullopt;
  std::multimap<int, const sim::Entity*> unmatched;
  for (const sim::Entity& entity : right) unmatched.emplace(entity.id, &entity);
  for (const sim::Entity& entity : left) {
    const auto [match, end] = unmatched.equal_range(entity.id);
    if (match == end) return compare_entity(&entity, nullptr);
    if (entity != *match->second) {
      if (Found found = compare_entity(&entity, match->second)) return found;
    }
    unmatched.erase(match);
  }
  return unmatched.empty() ? Found() : compare_entity(nullptr, unmatched.begin()->second);
}

Found compare_pictures(const sim::Picture* left, const sim::Picture* right) {
  const auto size = [](const sim::Picture* picture) -> std::string {
    return picture ? fmt::format("{}x{}", picture->width, picture->height) : absent;
  };
  if (left == right) return std::nullopt;
  if (!left || !right || size(left) != size(right)) {
    return unless_equal("picture", size(left), size(right));
  }
  const auto [ours, theirs] = std::ranges::mismatch(left->pixels, right->pixels);
  if (ours == left->pixels.end()) return std::nullopt;
  const auto index = ours - left->pixels.begin();
  return unless_equal(fmt::format("pixel ({}, {})", index % left->width, index / left->width),
                      fmt::format("#{:06x}", *ours), fmt::format("#{:06x}", *theirs));
}

std::string input_at(const Replay& replay, sim::Tick tick) {
  const sim::Input input = replay.inputs.at(tick);
  std::vector<std::string> parts;
  for (int i = 0; i < std::ssize(replay.keys); ++i) {
    if (input.keys & sim::key_bit(i)) parts.push_back(replay.keys[i]);
  }
  if (input.click) parts.push_back(fmt::format("click {} {}", input.click->x, input.click->y));
  if (!input.text.empty()) parts.push_back("text " + sim::excerpt(input.text));
  if (!input.data.empty()) parts.push_back("data " + sim::excerpt(input.data));
  return parts.empty() ? "none" : sim::joined({parts.begin(), parts.end()}, " + ");
}

// The earlier tick of the first pair of timed items that differ.
template <class Timed>
std::optional<sim::Tick> parting_tick(const std::vector<Timed>& left,
                                      const std::vector<Timed>& right) {
  const auto [ours, theirs] = std::ranges::mismatch(left, right);
  if (ours == left.end() && theirs == right.end()) return std::nullopt;
  if (ours == left.end()) return theirs->tick;
  return theirs == right.end() ? ours->tick : std::min(ours->tick, theirs->tick);
}

std::string markers_at(const Replay& replay, sim::Tick tick) {
  std::string texts;
  for (const sim::Marker& marker : replay.markers) {
    if (marker.tick == tick) texts += (texts.empty() ? "" : " + ") + sim::excerpt(marker.text);
  }
  return texts.empty() ? "none" : texts;
}

std::string level_of(const Replay& replay) {
  if (!replay.level) return "the game's own";
  return fmt::format("{} ({})", sim::excerpt(replay.level->title),
                     sim::hash_text(sim::hash_bytes(replay.level->text)));
}

}  // namespace

std::string Difference::message() const {
  return sim::printable(fmt::format("{} differs: {} vs {}", what, left, right));
}

Found first_difference(const sim::Observation& left, const sim::Observation& right) {
  Found found = first_of(compare_fields("field", left.fields, right.fields));
  if (!found) {
    found = unless_equal("status", std::string(sim::to_text(left.status)),
                         std::string(sim::to_text(right.status)));
  }
  if (!found) found = compare_entities(left.entities, right.entities);
  if (!found) found = compare_pictures(left.picture.get(), right.picture.get());
  if (!found) found = compare_texts("text", left.text, right.text);
  if (found) found->tick = left.tick;
  return found;
}

Found first_difference(Playback& left, Playback& right) {
  if (Found found = unless_equal("game", left.replay().game, right.replay().game)) return found;
  const sim::Tick end = std::min(left.length(), right.length());
  for (sim::Tick tick = 0; tick <= end;) {
    if (Found found = first_difference(left.at(tick), right.at(tick))) return found;
    tick = std::min(left.next_change(tick).value_or(end + 1),
                    right.next_change(tick).value_or(end + 1));
  }
  if (left.length() == right.length()) return std::nullopt;
  return Difference{end, "length", fmt::format("{} ticks", left.length()),
                    fmt::format("{} ticks", right.length())};
}

std::vector<Difference> recorded_differences(const Replay& left, const Replay& right) {
  if (left.game != right.game) return {};
  std::vector<Difference> differences = compare_fields("setting", left.settings, right.settings);
  for (const Found& found :
       {unless_equal("seed", std::to_string(left.seed), std::to_string(right.seed)),
        unless_equal("rules version", std::to_string(left.rules_version),
                     std::to_string(right.rules_version)),
        unless_equal("level", level_of(left), level_of(right))}) {
    if (found) differences.push_back(*found);
  }
  if (const auto tick = parting_tick(left.inputs.changes(), right.inputs.changes())) {
    // Past the end of the shorter run there is no input to compare.
    if (*tick < std::min(left.inputs.length(), right.inputs.length())) {
      differences.push_back({*tick, "input", input_at(left, *tick), input_at(right, *tick)});
    }
  }
  if (const auto tick = parting_tick(left.markers, right.markers)) {
    differences.push_back({*tick, "marker", markers_at(left, *tick), markers_at(right, *tick)});
  }
  return differences;
}

}  // namespace replays
