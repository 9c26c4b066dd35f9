#include "grading/screen/finding.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <tuple>

#include "grading/reading/text.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/onlooker.hpp"
#include "sim/core/text.hpp"

namespace grading::screen {
namespace {

const std::vector<std::string_view> roles{"text", "button", "picture", "shape", "input", "body"};
const std::vector<std::string_view> outlines{"tall", "wide", "square"};
const std::vector<std::string_view> extremes{"leftmost",   "rightmost", "topmost",
                                             "bottommost", "smallest",  "largest"};

std::string_view usual_spelling(std::string_view word) {
  static const std::map<std::string_view, std::string_view> others{
      {"gray", "grey"},       {"magenta", "purple"},   {"buttons", "button"}, {"label", "text"},
      {"labels", "text"},     {"pictures", "picture"}, {"image", "picture"},  {"images", "picture"},
      {"shapes", "shape"},    {"squares", "square"},   {"things", "thing"},   {"anything", "thing"},
      {"something", "thing"}, {"bodies", "body"}};
  const auto found = others.find(word);
  return found == others.end() ? word : found->second;
}

bool has_outline(const Thing& thing, std::string_view outline) {
  const bool is_tall = 2 * thing.height >= 3 * thing.width;
  const bool is_wide = 2 * thing.width >= 3 * thing.height;
  return outline == "tall" ? is_tall : outline == "wide" ? is_wide : !is_tall && !is_wide;
}

bool fits(const Thing& thing, const Description& description) {
  bool names_a_kind = false;
  for (const std::string& written : description.words) {
    const std::string_view word = usual_spelling(written);
    if (sim::index_of(colour_names(), word)) {
      if (!thing.colour || colour_name(*thing.colour) != word) return false;
    } else if (sim::index_of(outlines, word)) {
      if (!has_outline(thing, word)) return false;
    } else if (word == "everything") {
      names_a_kind = true;
    } else if (word != "thing" && !sim::index_of(extremes, word)) {
      if (thing.kind != word) return false;
      names_a_kind = true;
    }
  }
  if (description.text.empty()) return names_a_kind || !thing.has_text();
  return sim::find_text(thing.text, description.text) ||
         thing.attributes.text("name") == description.text ||
         (!thing.has_text() && sim::find_text(thing.name, description.text));
}

int characters_in(std::string_view text) {
  return static_cast<int>(std::ranges::count(text, false, sim::is_continuation));
}

// A board is drawn in letters whose case matters.
std::vector<Thing> places_of(const Screen& terminal, const std::string& text) {
  std::vector<Thing> places;
  for (const Thing& row : terminal.things) {
    if (row.kind != "text") continue;
    for (std::size_t at = 0; (at = row.text.find(text, at)) != std::string::npos;
         at += text.size()) {
      const int column = characters_in(std::string_view(row.text).substr(0, at));
      places.push_back({"text", column, row.y, characters_in(text), 1, {}, text});
    }
  }
  return places;
}

auto place_of(const Thing& thing) {
  return std::tie(thing.y, thing.x, thing.width, thing.height, thing.kind);
}

}  // namespace

void require_known_words(const Description& description) {
  std::vector<std::string_view> known = colour_names();
  for (const auto* more : {&roles, &outlines, &extremes}) {
    known.insert(known.end(), more->begin(), more->end());
  }
  known.insert(known.end(), {"thing", "everything", "or put text in quotes"});
  for (const std::string& word : description.words) {
    if (!sim::index_of(known, usual_spelling(word))) {
      throw sim::InputError(sim::unknown_name("word", word, known));
    }
  }
}

std::vector<Thing> find(const Screen& screen, const Description& description) {
  std::vector<Thing> found;
  if (screen.is_terminal && !description.text.empty()) {
    found = places_of(screen, description.text);
    std::erase_if(found, [&](const Thing& thing) { return !fits(thing, description); });
  } else {
    std::ranges::copy_if(screen.things, std::back_inserter(found),
                         [&](const Thing& thing) { return fits(thing, description); });
  }
  std::ranges::stable_sort(found, {}, place_of);
  for (const std::string& word : description.words) {
    const std::optional<int> extreme = sim::index_of(extremes, word);
    if (!extreme || found.empty()) continue;
    found = {std::ranges::min(found, {}, [&](const Thing& thing) {
      const std::array<std::int64_t, 3> measures{thing.middle().x, thing.middle().y,
                                                 std::int64_t{thing.width} * thing.height};
      return measures.at(*extreme / 2) * (*extreme % 2 == 0 ? 1 : -1);
    })};
  }
  return found;
}

const Thing* find_label(const Screen& screen, std::string_view label) {
  const std::string wanted = reading::plain(sim::trimmed(label));
  const auto says = [&](std::string_view text) {
    const std::string said = reading::plain(text);
    if (said == wanted || reading::bare(said) == wanted) return 2;
    return sim::find_text(said, wanted) && reading::find_phrase(said, wanted) ? 1 : 0;
  };
  const Thing* best = nullptr;
  int best_rank = 0;
  // A button goes before a heading or a line of help with the same word, and what is in front
  // before what is behind. Only a short text is taken for a painted button.
  for (const Thing& thing : screen.things) {
    if (thing.kind == "body") continue;  // Its place is not one on the screen.
    const int likeness =
        thing.has_text() ? says(thing.text) : says(reading::spaced(reading::stem_of(thing.name)));
    const bool is_button = thing.kind == "button";
    if (likeness == 0 || (likeness == 1 && !is_button && thing.text.size() > wanted.size() + 8))
      continue;
    const int rank = likeness + (is_button ? 2 : 0);
    if (rank >= best_rank) std::tie(best, best_rank) = std::pair(&thing, rank);
  }
  return best;
}

std::vector<sim::Point> movements(std::vector<Thing> before, std::vector<Thing> after) {
  std::erase_if(after, [&](const Thing& thing) {
    const auto same = std::ranges::find_if(before, [&](const Thing& old) {
      return place_of(old) == place_of(thing) && old.colour == thing.colour;
    });
    const bool has_stayed = same != before.end();
    if (has_stayed) before.erase(same);
    return has_stayed;
  });
  std::vector<sim::Point> moves;
  for (const Thing& thing : after) {
    // It is most likely the nearest of its colour and size.
    const auto unlikeness = [&](const Thing& old) {
      const sim::Point way = thing.middle() - old.middle();
      const auto name = [](const Thing& one) { return colour_name(one.colour.value_or(0)); };
      return std::tuple(
          old.kind != thing.kind, name(old) != name(thing),
          (std::abs(old.width - thing.width) + std::abs(old.height - thing.height)) / 3,
          std::abs(way.x) + std::abs(way.y));
    };
    const auto old = std::ranges::min_element(before, {}, unlikeness);
    if (old == before.end()) break;
    if (old->middle() != thing.middle()) moves.push_back(thing.middle() - old->middle());
    before.erase(old);
  }
  return moves;
}

}  // namespace grading::screen
