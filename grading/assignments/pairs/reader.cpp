#include "grading/assignments/pairs/reader.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grading/assignments/pairs/table.hpp"
#include "grading/reading/labels.hpp"
#include "grading/reading/window_reader.hpp"
#include "sim/core/buttons.hpp"
#include "sim/core/hasher.hpp"
#include "sim/games/pairs/pairs.hpp"

namespace grading::pairs {
namespace {

using namespace reading;
using scene::Node;
using scene::Scene;
using Role = scene::Look::Role;

constexpr int smallest_card = 20;
constexpr std::size_t fewest_cards = 4;
constexpr std::size_t most_alike = 6;
constexpr std::size_t most_cards_read = 200;

// What is drawn on a card, the most telling first: its texts, its pictures, its colours.
using Marks = std::set<std::pair<int, std::string>>;

struct Card {
  sim::Area place;
  Marks back;
};

// What has been found out about one student's game.
struct Layout {
  Words words;
  std::vector<Card> cards;
  std::set<std::string> usual_texts;
  bool backs_are_alike = false;
  std::string obstacle;
};

bool lies_on(const Node& node, const sim::Area& place) {
  return node.opacity > 0 && place.clicked({.click = node.middle()}) &&
         2 * node.height <= 3 * place.size.y && 2 * node.width <= 3 * place.size.x;
}

// The largest family of things of about one size, none on top of another.
std::vector<sim::Area> card_places(const Scene& scene) {
  std::vector<sim::Area> best;
  std::set<std::pair<int, int>> sizes;
  for (const Node& model : scene.nodes) {
    if (std::min(model.width, model.height) < smallest_card) continue;
    if (!sizes.emplace(model.width, model.height).second || sizes.size() > 50) continue;
    std::vector<sim::Area> places;
    for (const Node& node : scene.nodes) {
      const bool is_alike =
          std::abs(node.width - model.width) + std::abs(node.height - model.height) <= 4;
      if (is_alike && scene.has_in_sight(node) && places.size() < most_cards_read &&
          std::ranges::none_of(places, [&](const sim::Area& one) { return lies_on(node, one); })) {
        places.push_back({{node.x, node.y}, {node.width, node.height}});
      }
    }
    if (places.size() > best.size()) best = std::move(places);
  }
  return best.size() < fewest_cards ? std::vector<sim::Area>() : best;
}

// Nothing if the card is not there at all.
std::optional<Marks> marks_on(const Scene& scene, const sim::Area& place) {
  std::optional<Marks> marks;
  for (const Node& node : scene.nodes) {
    if (!lies_on(node, place)) continue;
    if (!marks) marks.emplace();
    const scene::Look& look = *node.look;
    if (!look.text.empty()) marks->emplace(0, look.text);
    if (look.role == Role::picture) {
      // One file may hold every face.
      sim::Hasher pixels;
      pixels.add_each(look.pixels);
      marks->emplace(1, look.name() + '#' + sim::hash_text(pixels.value()).substr(0, 6));
    } else if (look.role == Role::shape) {
      marks->emplace(2, look.file);
    } else if (look.file.find_first_of("./") != std::string::npos) {
      marks->emplace(1, look.file);  // A button with no picture gives its own name there.
    }
  }
  return marks;
}

// Empty while it shows no more than its back.
std::string face_of(const Marks& marks, const Marks& back) {
  std::string face;
  int rank = -1;
  for (const auto& mark : marks) {
    if (back.contains(mark) || (rank >= 0 && mark.first != rank)) continue;
    rank = mark.first;
    face += (face.empty() ? "" : " ") + mark.second;
  }
  return face;
}

Layout layout_of(const Scene& dealt, const sim::Fields& hints) {
  Layout layout{Words({window_words()}, hints)};
  std::map<Marks, std::size_t> counts;
  for (const sim::Area& place : card_places(dealt)) {
    ++counts[layout.cards.emplace_back(Card{place, marks_on(dealt, place).value_or(Marks())}).back];
  }
  for (const auto& [back, count] : counts) {
    if (2 * count <= layout.cards.size()) continue;
    layout.backs_are_alike = true;
    for (Card& card : layout.cards) card.back = back;
  }
  for (const Caption& caption : captions_on(dealt, layout.words)) {
    layout.usual_texts.insert(without_digits(caption.text));
  }
  return layout;
}

class PairsReader final : public WindowReader {
 public:
  PairsReader(Layout layout, Way way)
      : WindowReader(sim::pairs::info().size, std::move(way)),
        layout_(std::make_shared<const Layout>(std::move(layout))) {}

  std::unique_ptr<Reader> fork() const override { return std::make_unique<PairsReader>(*this); }

 private:
  Reading read_window(const Scene& scene, int /*ms*/) override {
    Reading now;
    fit(scene.size);
    if (!layout_->obstacle.empty()) return {{}, {{layout_->obstacle}}};
    if (!layout_->backs_are_alike) {
      now.doubts.push_back(
          {"The cards look different from the start.", std::string(the_backs), true});
    }
    if (scene.has_dialog) {
      now.seen.entities = cards_;  // It hides them.
    } else {
      read_cards(scene, now);
      add_buttons(scene, now.seen);
    }
    const Table table(now.seen);
    const Outcome said = outcome_said(scene, table);
    if (scene.has_dialog) answer_dialog(scene);
    if (scene.has_dialog && said != Outcome::won) {
      now.doubts.push_back({"A dialog came up, and may have taken a click."});
    }
    is_won_ = said == Outcome::won || (is_won_ && table.is_complete());
    if (said != Outcome::none && !table.is_complete()) now.seen.status = sim::Status::lost;
    if (is_won_) now.seen.status = sim::Status::won;
    if (table.is_complete() && !is_won_) {
      now.doubts.push_back(
          {"It may show the win in a way that was not understood; a `words` hint can say.",
           std::string(the_win), true});
    }
    return now;
  }

  void read_cards(const Scene& scene, Reading& now) {
    int id = 0;
    for (const auto& [place, back] : layout_->cards) {
      const std::optional<Marks> marks = marks_on(scene, place);
      const std::string face = marks ? face_of(*marks, back) : "";
      const std::string before = std::exchange(faces_[++id], face);
      if (!marks) {
        now.doubts.push_back({"A card is not where it was dealt."});
        continue;
      }
      if (!face.empty() && !before.empty() && face != before) {
        now.doubts.push_back({"A card changed its look while it was up."});
      }
      // After a restart, a card that shows another face no longer bears the old one.
      if (!face.empty() && face != before) {
        for (auto& [other, cards] : bearers_) cards.erase(id);
        bearers_[face].insert(id);
      }
      if (!face.empty() && bearers_[face].size() > most_alike) {
        now.doubts.push_back(
            {"Many faces look the same, so they may differ in a way that is not seen."});
      }
      sim::Fields& attributes = place.add_to(now.seen, id, "card").attributes;
      attributes.set("face_up", !face.empty());
      if (!face.empty()) attributes.set("face", face);
    }
    cards_ = now.seen.entities;
  }

  void add_buttons(const Scene& scene, sim::Observation& seen) const {
    for (const Node& node : scene.nodes) {
      const auto is_under = [&](const Card& card) { return lies_on(node, card.place); };
      if (node.look->role != Role::button || std::ranges::any_of(layout_->cards, is_under))
        continue;
      const Purpose purpose = purpose_of(*node.look, layout_->words);
      if (purpose != Purpose::start && purpose != Purpose::restart) continue;
      const sim::Button button{static_cast<int>(most_cards_read + 1 + seen.entities.size()),
                               purpose == Purpose::restart ? "restart" : "start",
                               {{node.x, node.y}, {node.width, node.height}}};
      button.add_to(seen, node.look->text);
    }
  }

  // As a player would, since it takes every click until then.
  void answer_dialog(const Scene& scene) {
    for (std::size_t index = scene.nodes.size(); index-- > 0;) {
      const Node& node = scene.nodes[index];
      if (node.look->role != Role::button) continue;
      const Purpose purpose = purpose_of(*node.look, layout_->words);
      if (purpose != Purpose::none && purpose != Purpose::leave) return click_next(node.middle());
    }
  }

  Outcome outcome_said(const Scene& scene, const Table& table) {
    Outcome said = Outcome::none;
    for (const Caption& caption : captions_on(scene, layout_->words)) {
      const std::string gist = without_digits(caption.text);
      if (layout_->usual_texts.contains(gist) || bearers_.contains(caption.text)) continue;
      // What is first said of a single pair is praise or blame for that, and no ending.
      const bool is_about_a_pair =
          is_about_a_pair_.try_emplace(gist, table.up.size() == 2).first->second;
      if (!is_about_a_pair) said = std::max(said, outcome_in(caption.text, layout_->words));
    }
    return said;
  }

  std::shared_ptr<const Layout> layout_;
  std::map<int, std::string> faces_;
  std::map<std::string, std::set<int>> bearers_;  // The cards that have shown each face.
  std::map<std::string, bool> is_about_a_pair_;   // By what a text says.
  std::vector<sim::Entity> cards_;                // As they were last seen.
  bool is_won_ = false;
};

// Things are cards if a click turns one.
bool turns_a_card(const scene::Stage& dealt) {
  const std::vector<sim::Area> places = card_places(dealt.scene());
  for (std::size_t index = 0; index < std::min<std::size_t>(places.size(), 3); ++index) {
    const sim::Area& place = places[index];
    scene::Stage stage = dealt;
    Opening{.click = place.corner + sim::Point{place.size.x / 2, place.size.y / 2},
            .wait_ms = flip_ms}
        .perform(stage);
    const std::optional<Marks> marks = marks_on(stage.scene(), place);
    if (marks && card_places(stage.scene()).size() + 1 >= places.size() &&
        !face_of(*marks, marks_on(dealt.scene(), place).value_or(Marks())).empty()) {
      return true;
    }
  }
  return false;
}

std::unique_ptr<Reader> learn_and_make_reader(const scene::Launch& launch,
                                              const sim::Fields& hints) {
  Scene dealt;
  auto [way, playing] =
      find_way_in(launch(1), hints, Words({window_words()}, hints), [&](scene::Stage stage) {
        stage.step({}, turn_back_ms);  // Some games show every face for a while first.
        if (!turns_a_card(stage)) return false;
        dealt = stage.scene();
        return true;
      });
  Layout layout = layout_of(dealt, hints);
  if (!playing) {
    layout.obstacle =
        "No cards were found that a click turns. If a menu comes first, give the hint `start`.";
  }
  return std::make_unique<PairsReader>(std::move(layout), std::move(way));
}

}  // namespace

std::unique_ptr<Reader> make_reader(const Scene& dealt, const sim::Fields& hints) {
  return std::make_unique<PairsReader>(layout_of(dealt, hints), Way());
}

ReaderSpec reader_spec() {
  return {.make = learn_and_make_reader};
}

HintSchema reader_hints() {
  HintSchema schema = way_in_hints();
  schema.push_back(words_hint({window_words()}));
  return schema;
}

}  // namespace grading::pairs
