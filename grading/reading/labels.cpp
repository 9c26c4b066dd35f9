#include "grading/reading/labels.hpp"
#include "grading/reading/controls.hpp"
#include "grading/reading/numerals.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>

namespace grading::reading {
namespace {

using scene::Node;

bool stands_before(const Node& one, const Node& next) {
  const int gap = next.x - one.x - one.width;
  return one.x < next.x && gap < 2 * std::min(next.height, 25) &&
         std::abs(one.middle().y - next.middle().y) < std::max(one.height, next.height) / 2;
}

bool stands_above(const Node& one, const Node& next) {
  const int gap = next.y - one.y - one.height;
  return one.middle().y < next.y && gap < std::min(next.height, 25) &&
         std::abs(one.middle().x - next.middle().x) < std::max(one.width, next.width) / 2;
}

// Takes out each number that has a counter's word above it and none before it, with that word.
std::vector<Caption> take_stacked_pairs(std::vector<const Node*>& texts, const Words& words) {
  const auto is_a_word = [&](const Node* node) {
    return std::ranges::none_of(node->look->text, is_digit) &&
           !words.meaning(spaced(node->look->text), "counters").empty();
  };
  std::vector<Caption> pairs;
  std::vector<const Node*> taken;
  for (const Node* number : texts) {
    const std::string& text = number->look->text;
    if (std::ranges::none_of(text, is_digit) || spaced(text).size() > 1) continue;
    const auto above = std::ranges::find_if(
        texts, [&](const Node* one) { return stands_above(*one, *number) && is_a_word(one); });
    const auto is_before = [&](const Node* one) {
      return stands_before(*one, *number) && is_a_word(one);
    };
    if (above == texts.end() || std::ranges::any_of(texts, is_before)) continue;
    pairs.push_back({(*above)->look->text + ' ' + text});
    taken.insert(taken.end(), {*above, number});
  }
  std::erase_if(texts, [&](const Node* one) { return std::ranges::count(taken, one) > 0; });
  return pairs;
}

}  // namespace

std::vector<Caption> captions_on(const scene::Scene& screen, const Words& words,
                                 const IconWord& icon_word) {
  std::vector<const Node*> texts;
  for (const Node& node : screen.nodes) {
    if (node.look->role == scene::Look::Role::text && screen.shows(node)) texts.push_back(&node);
  }
  std::ranges::stable_sort(texts, {}, &Node::x);
  // Only a game that has counters gives words for icons.
  const std::vector<Caption> stacked =
      icon_word ? take_stacked_pairs(texts, words) : std::vector<Caption>();
  std::vector<Caption> captions;
  std::vector<const Node*> ends;
  for (const Node* node : texts) {
    const std::string& text = node->look->text;
    const auto end =
        std::ranges::find_if(ends, [&](auto* one) { return stands_before(*one, *node); });
    if (end != ends.end()) {
      captions[end - ends.begin()].text += ' ' + text;
      *end = node;
      continue;
    }
    Caption& caption = captions.emplace_back(Caption{text});
    ends.push_back(node);
    if (!icon_word || std::ranges::none_of(text, is_digit) || !counters_in(text, words).empty() ||
        node->y > screen.size.y / 5) {
      continue;
    }
    for (const Node& icon : screen.nodes) {
      if (!icon.is_art() || !stands_before(icon, *node) || icon.opacity == 0) continue;
      const std::string_view word = icon_word(*icon.look);
      if (!word.empty()) caption = {std::string(word) + ' ' + text, icon.id};
    }
  }
  captions.insert(captions.end(), stacked.begin(), stacked.end());
  return captions;
}

std::vector<Counter> counters_in(std::string_view text, const Words& words) {
  std::vector<Counter> counters;
  for (const Numeral& numeral : numerals_in(text)) {
    const std::string label = spaced(numeral.before);
    const auto size = static_cast<int>(std::min<std::int64_t>(numeral.magnitude, INT_MAX));
    const int value = numeral.before.ends_with('-') ? -size : size;
    const std::string_view field = words.meaning(label, "counters");
    if (!field.empty() && !words.has(label, "not a counter")) counters.push_back({field, value});
  }
  return counters;
}

Purpose purpose_of(const scene::Look& look, const Words& words) {
  const std::string_view meaning = words.meaning(
      look.text.empty() ? spaced(stem_of(look.name())) : spaced(look.text), "buttons");
  if (meaning == "leave") return Purpose::leave;
  if (meaning == "restart") return Purpose::restart;
  if (meaning == "start") return Purpose::start;
  return meaning == "agree" ? Purpose::agree : Purpose::none;
}

const Node* answer_to_dialog(const scene::Scene& scene, const Words& words) {
  for (std::size_t index = scene.nodes.size(); index-- > 0;) {
    const Node& node = scene.nodes[index];
    if (node.pane != front_pane(scene)) break;
    if (node.look->role != scene::Look::Role::button || !node.is_enabled) continue;
    const Purpose purpose = purpose_of(*node.look, words);
    if (purpose != Purpose::none && purpose != Purpose::leave) return &node;
  }
  return nullptr;
}

Outcome outcome_in(std::string_view text, const Words& words) {
  const auto has = [&, said = spaced(text)](std::string_view meaning) {
    return words.has(said, meaning);
  };
  const bool says_won = has("won") && !has("hedge");
  if (has("lost") || (has("lost, or input") && !has("input")))
    return says_won ? Outcome::over : Outcome::lost;
  if (says_won) return Outcome::won;
  return has("over") ? Outcome::over : Outcome::none;
}

}  // namespace grading::reading
