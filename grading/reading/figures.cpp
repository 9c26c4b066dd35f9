#include "grading/reading/figures.hpp"

#include <algorithm>
#include <cstdlib>

#include "grading/reading/numerals.hpp"
#include "grading/reading/text.hpp"
#include "sim/core/replaced.hpp"

namespace grading::reading {
namespace {

using scene::Node;

constexpr std::int64_t largest_figure = 1'000'000'000'000'000;

// As `plain`, but with every sign of money as $, and a true minus sign kept.
std::string with_plain_signs(std::string_view text) {
  std::string result(text);
  for (const auto& [sign, ascii] : {std::pair<std::string_view, std::string_view>{"−", "-"},
                                    {"¤", "$"},
                                    {"¥", "$"},
                                    {"￥", "$"},
                                    {"€", "$"},
                                    {"£", "$"},
                                    {"\u202F", " "}}) {
    result = sim::replaced(result, sign, ascii);
  }
  return plain(result);
}

// Without a sign of money at its end, such as "$", "$ " or "hk$".
std::string_view before_currency(std::string_view text) {
  if (text.ends_with("$ ")) text.remove_suffix(1);
  if (!text.ends_with('$')) return text;
  text.remove_suffix(1);
  std::size_t letters = 0;
  while (letters < text.size() && is_latin(text[text.size() - 1 - letters])) ++letters;
  return text.substr(0, text.size() - (letters <= 3 ? letters : 0));
}

// A dash that stands apart, as in "Money - 100", only parts the label from the number.
bool ends_in_minus(std::string_view text) {
  return text.ends_with('-') || text == "- " || text.ends_with(": - ");
}

bool overlap(const Node& one, const Node& other) {
  return one.x < other.x + other.width && other.x < one.x + one.width &&
         std::abs(one.middle().y - other.middle().y) < std::max(one.height, other.height) / 2 + 1;
}

// How far `label` is from being right before `node`, or right above it; nothing if it is neither.
std::optional<int> gap_before(const Node& label, const Node& node) {
  const int across = node.x - label.x - label.width;
  const int down = node.y - label.y - label.height;
  const bool is_level = std::abs(label.middle().y - node.middle().y) < node.height / 2 + 4;
  const bool is_plumb = label.x < node.x + node.width + 20 && node.x < label.x + label.width + 20;
  if (is_level && across > -8 && across < 120) return across / 3;
  if (is_plumb && down > -8 && down < 40) return down + 10;
  return std::nullopt;
}

}  // namespace

std::vector<Figure> figures_in(std::string_view written) {
  std::vector<Figure> figures;
  if (std::ranges::none_of(written, [](char byte) { return is_digit(byte) || byte == '\xEF'; })) {
    return figures;
  }
  const std::string whole = with_plain_signs(written);
  for (auto [magnitude, is_exact, before, after] : numerals_in(whole, {",. '", ".,"})) {
    Figure& figure = figures.emplace_back(Figure{std::min(magnitude, largest_figure)});
    bool is_negative = ends_in_minus(before);
    if (before.ends_with('-') || before.ends_with('+')) before.remove_suffix(1);
    const std::string_view label = before_currency(before);
    figure.has_currency = label != before || after.starts_with('$') || after.starts_with(" $");
    is_negative |= label != before && ends_in_minus(label);
    if (is_negative) figure.value = -figure.value;
    figure.is_bracketed = label.ends_with('(') && after.starts_with(')');
    figure.label = spaced(label);
    if (std::ranges::none_of(after, is_digit)) figure.unit = spaced(after);
  }
  return figures;
}

bool is_written(const Node& node) {
  const scene::Look::Role role = node.look->role;
  return (role == scene::Look::Role::text || role == scene::Look::Role::box) &&
         (node.opacity > 0 || node.is_covered);
}

std::string description_of(const scene::Scene& scene, const Node& node, const Figure& figure) {
  std::string description = figure.label + ' ' + figure.unit + ' ' + spaced(node.name);
  if (figure.label.size() > 1) return description;
  std::optional<int> least;
  std::string beside;
  for (const Node& other : scene.nodes) {
    const bool is_icon = other.look->role == scene::Look::Role::picture;
    if (&other == &node || other.pane != node.pane || !(is_icon || is_written(other))) continue;
    const std::optional<int> gap = gap_before(other, node);
    if (!gap || (least && *gap >= *least) || !figures_in(other.look->text).empty()) continue;
    least = gap;
    beside = spaced(is_icon ? stem_of(other.look->file) : other.look->text);
  }
  return description + ' ' + beside;
}

Readout::Readout(const Node& node, std::size_t index)
    : model_(node), index_(index), first_(figures_in(node.look->text).at(index)) {}

int Readout::likeness(const Node& node) const {
  const bool is_named = !model_.name.empty() && node.name == model_.name;
  const bool is_there = node.name == model_.name && node.angle == model_.angle &&
                        (node.id == model_.id || overlap(node, model_));
  return is_named || is_there ? 4 * is_named + 2 * is_there + (node.id == model_.id) : 0;
}

std::optional<std::int64_t> Readout::read(const scene::Scene& scene, const IsApt& is_apt) const {
  std::optional<std::int64_t> value;
  int best = 0;
  for (const Node& node : scene.nodes) {
    if (!is_written(node) || node.pane != model_.pane) continue;
    const int alike = likeness(node);
    // One that has no name may have been moved by the layout, or be in a new window.
    if (alike == 0 && (first_.label.empty() || !model_.name.empty())) continue;
    const std::vector<Figure> figures = figures_in(node.look->text);
    for (std::size_t index = 0; index < figures.size(); ++index) {
      const Figure& figure = figures[index];
      const bool is_same =
          figure.label == first_.label && (index == index_ || !figure.label.empty());
      const bool is_reworded =
          alike > 0 && ((figures.size() == 1 && figure.label.empty()) || is_apt(figure.label));
      const int score = 4 * alike + 2 * is_same + (index == index_);
      if (!(is_same || is_reworded) || score < best) continue;
      best = score;
      value = figure.is_bracketed && !first_.is_bracketed ? -std::abs(figure.value) : figure.value;
    }
  }
  return value;
}

}  // namespace grading::reading
