#include "grading/assignments/mario/reader/counters.hpp"

#include <algorithm>

namespace grading::mario {

void Counters::add_text(const std::string& text, sim::Fields& found, int& hearts) {
  for (const std::string_view heart : {"♥", "❤", "💖"}) {
    for (auto at = text.find(heart); at != text.npos; at = text.find(heart, at + 1)) ++hearts;
  }
  const std::vector<Counter> counters = counters_in(text, *words_);
  // "You lose: score under 21" is no counter.
  if (counters.empty() || (!fields_.empty() && outcome_in(text, *words_) != Outcome::none)) return;
  for (const auto& [field, value] : counters) {
    if (!found.find(field)) found.set(field, value);
  }
}

void Counters::read(const scene::Scene& screen, const std::vector<Caption>& captions,
                    const std::vector<const scene::Node*>& hearts) {
  sim::Fields found;
  int heart_count = 0;
  for (const scene::Node* heart : hearts) {
    heart_count += screen.shows(*heart) && heart->opacity > 50;
    hearts_scroll_ |= heart->x < -heart->width / 4 && heart->x > -heart->width;
  }
  for (const Caption& caption : captions) add_text(caption.text, found, heart_count);
  // A game may leave its counters behind as the view moves on.
  for (const scene::Node& node : screen.nodes) {
    const bool is_left_behind = node.look->role == scene::Look::Role::text && node.opacity > 0 &&
                                node.x + node.width <= 0 && node.y < screen.size.y;
    if (is_left_behind) add_text(node.look->text, found, heart_count);
  }
  if (!found.find("coins") && found.find("score")) found.set("coins", found.number("score"));
  // A lone heart may be a label.
  counts_hearts_ |= heart_count > 1;
  if (!found.find("hp") && counts_hearts_ && !hearts_scroll_) found.set("hp", heart_count);
  // Some games show the bullets only while there are any.
  if (!found.find("bullets") && fields_.find("bullets")) found.set("bullets", 0);
  stale_.clear();
  for (const char* field : {"coins", "hp", "bullets"}) {
    if (const sim::Value* value = found.find(field)) {
      fields_.set(field, *value);
    } else if (fields_.find(field)) {
      stale_.emplace_back(field);
    }
  }
}

}  // namespace grading::mario
