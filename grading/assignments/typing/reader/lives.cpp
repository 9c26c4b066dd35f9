#include "grading/assignments/typing/reader/lives.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <map>

#include "grading/reading/figures.hpp"
#include "sim/core/encoding.hpp"

namespace grading::typing {
namespace {

using reading::Words;
using scene::Node;
using scene::Scene;

constexpr int largest_icon = 100;
constexpr std::size_t most_gauges = 300;

bool names_lives(const Node& node, const Words& words) {
  return words.has(reading::spaced(node.name + ' ' + node.look->text + ' ' + node.look->name()),
                   "lives");
}

void add_numbers(const Scene& first, const Node& node, const Words& words,
                 std::vector<Gauge>& gauges) {
  const std::vector<reading::Figure> figures = reading::figures_in(node.look->text);
  for (std::size_t index = 0; index < figures.size(); ++index) {
    const auto read = [readout = reading::Readout(node, index)](const Scene& scene) {
      const auto value = readout.read(scene, [](std::string_view) { return false; });
      return value
                 ? std::optional(static_cast<int>(std::clamp<std::int64_t>(*value, -9'999, 9'999)))
                 : std::nullopt;
    };
    // A heart beside the number is no word, so it is not in the description.
    const bool has_heart = figures.size() == 1 && names_lives(node, words);
    const std::string description = reading::description_of(first, node, figures[index]);
    const bool is_labelled = has_heart || words.has(description, "lives");
    const bool is_other = !is_labelled && words.has(description, "other_number");
    gauges.push_back({.read = read, .is_labelled = is_labelled, .fewest = is_other ? INT_MAX : 1});
  }
}

int count_symbol(const Scene& scene, const std::string& symbol, int pane) {
  int count = 0;
  for (const Node& node : scene.nodes) {
    if (!reading::is_written(node) || node.pane != pane) continue;
    const std::string& text = node.look->text;
    for (std::size_t at = 0; (at = text.find(symbol, at)) != text.npos; ++at) ++count;
  }
  return count;
}

void add_symbols(const Node& node, const Words& words, std::vector<Gauge>& gauges) {
  constexpr char32_t emoji_selector = 0xFE0F;
  std::map<std::string, int> counts;
  for (std::string_view text = node.look->text; !text.empty();) {
    const auto [code, length, valid] = sim::first_character(text);
    const std::string symbol(text.substr(0, length));
    const std::string plain = reading::plain(symbol);
    if ((plain == "#" || plain == "*" || plain == "|") && code != emoji_selector) ++counts[symbol];
    text.remove_prefix(length);
  }
  for (const auto& [symbol, count] : counts) {
    if (count < 2) continue;
    gauges.push_back({[symbol = symbol, pane = node.pane](const Scene& scene) {
                        return count_symbol(scene, symbol, pane);
                      },
                      names_lives(node, words)});
  }
}

// A lost one may be taken away, dimmed, or given another look. The rest may close up.
Gauge icons_like(const Node& model, const Words& words) {
  const auto count = [model](const Scene& scene) {
    return static_cast<int>(std::ranges::count_if(scene.nodes, [&](const Node& node) {
      const bool is_in_line =
          std::abs(node.y - model.y) <= 2 * model.height || std::abs(node.x - model.x) <= 2;
      return node.look == model.look && is_in_line &&
             (node.is_covered || 10 * node.opacity > 7 * model.opacity);
    }));
  };
  return {.read = count, .is_labelled = names_lives(model, words), .fewest = 2};
}

Gauge bar_like(const Node& model, const Words& words) {
  const auto length = [model](const Scene& scene) {
    int shortest = 0;
    for (const Node& node : scene.nodes) {
      const bool is_it = node.x == model.x && node.y == model.y && node.height == model.height &&
                         node.name == model.name && node.look->type == model.look->type &&
                         (node.id == model.id || node.look->file == model.look->file);
      if (is_it) shortest = shortest == 0 ? node.width : std::min(shortest, node.width);
    }
    return shortest;
  };
  return {.read = length, .is_labelled = names_lives(model, words), .is_bar = true};
}

}  // namespace

std::optional<int> Gauge::lives_on(const Scene& scene) const {
  const std::optional<int> value = read(scene);
  if (!value) return std::nullopt;
  return (*value + (*value < 0 ? -unit : unit) / 2) / unit;
}

GaugeWatch::GaugeWatch(const Scene& first, const std::set<int>& ignored, const Words& words) {
  std::vector<Gauge> gauges;
  std::set<const scene::Look*> counted;
  for (const Node& node : first.nodes) {
    if (!first.shows(node) || node.button != 0 || ignored.contains(node.id)) continue;
    if (gauges.size() >= most_gauges) break;
    if (reading::is_written(node)) {
      add_numbers(first, node, words, gauges);
      add_symbols(node, words, gauges);
    }
    const bool is_small = std::max(node.width, node.height) <= largest_icon;
    if ((is_small || !node.is_art()) && counted.insert(node.look.get()).second) {
      gauges.push_back(icons_like(node, words));
    }
    if (node.is_art() && node.width > 2 * node.height && node.height < largest_icon / 2) {
      gauges.push_back(bar_like(node, words));
    }
  }
  for (Gauge& gauge : gauges) {
    const int start = gauge.read(first).value_or(0);
    watched_.push_back({std::move(gauge), start});
  }
}

void GaugeWatch::look(const Scene& scene, int depth) {
  depth_ = depth;
  for (Watched& one : watched_) {
    const std::optional<int> value = one.next ? std::nullopt : one.gauge.read(scene);
    if (!value || *value == one.start) continue;
    one.next = value;
    one.depth = depth;
  }
}

bool GaugeWatch::is_certain() const {
  return std::ranges::any_of(watched_, [](const Watched& one) {
    return one.gauge.is_labelled && !one.gauge.is_bar && one.start >= one.gauge.fewest &&
           one.next == one.start - 1;
  });
}

// A clock goes down too, but long before.
bool GaugeWatch::changed_at_landing(const Watched& one) const {
  return one.next && 10 * one.depth >= 7 * depth_;
}

std::optional<Gauge> GaugeWatch::lives() const {
  const auto rank = [&](const Watched& one) {
    if (one.start < one.gauge.fewest) return 0;
    // What goes all at once has only been covered, or was on a page that has been left.
    const bool has_dropped =
        one.next && *one.next < one.start && (*one.next > 0 || one.gauge.is_labelled);
    const bool is_by_landing = has_dropped && (one.gauge.is_labelled || changed_at_landing(one));
    if (one.gauge.is_bar) return is_by_landing && *one.next > 0 ? 3 : 0;
    return 4 * is_by_landing + 2 * one.gauge.is_labelled + (is_by_landing && *one.next > 0);
  };
  const auto best = std::ranges::max_element(
      watched_, {}, [&](const Watched& one) { return std::pair(rank(one), -one.start); });
  if (best == watched_.end() || rank(*best) == 0) return std::nullopt;
  Gauge gauge = best->gauge;
  // Health is lost in tens or twenties.
  const int drop = best->start - best->next.value_or(best->start);
  if (gauge.is_bar || (best->start >= 20 && drop >= 5)) gauge.unit = drop;
  return gauge;
}

bool GaugeWatch::has_seen_any_change() const {
  return std::ranges::any_of(watched_, [&](const Watched& one) { return changed_at_landing(one); });
}

}  // namespace grading::typing
