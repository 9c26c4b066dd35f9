#include <algorithm>
#include <span>

#include "grading/assignments/geometry/reader/learning.hpp"
#include "grading/reading/labels.hpp"

namespace grading::geometry {
namespace {

constexpr int longest_wait_ms = 11'000;
constexpr int most_taken = 40;
constexpr std::size_t most_variables_tried = 5;

// What follows when the player does nothing more.
struct Aftermath {
  Wordings shown;
  Wordings lasting;  // Those still there at the end.
  std::optional<int> leaves_after_ms;
  bool stops_play = false;  // A text lasts, and the keys no longer move the player.
  bool offers_buttons = false;
};

// A round in which one pickup after another was taken.
struct Harvest {
  std::vector<Scene> seen;  // At first, and after each.
  int winning_count = 0;    // 0 if it was not won.
};

class EndingsTrial {
 public:
  EndingsTrial(Part& part, const Menu& menu, const PartStart& start, const Words& words)
      : part_(part), menu_(menu), start_(start), words_(words), settled_(start({})) {}

  void run() {
    learn_the_usual();
    for (const char* key : {"q", "escape"}) {
      Tryout quitting = settled_;
      keep(Status::quit, aftermath_of(quitting.hold(key, 100)));
    }
    const Bodies pickups = part_.pickups_in(settled_.world());
    if (pickups.empty()) return;
    const Harvest harvest = take_all(settled_);
    learn_counter(harvest);
    learn_quota(harvest.winning_count, static_cast<int>(pickups.size()),
                static_cast<int>(harvest.seen.size()) - 1);
    if (part_.number == 1) return;
    Tryout touching = settled_;
    touch_pickup(touching, part_, pickups[0]->id);
    keep(Status::lost, aftermath_of(touching));
  }

 private:
  bool has_left(const Tryout& tryout) const {
    return tryout.has_ended() || tryout.world().loads != settled_.world().loads ||
           menu_.is_shown(tryout.scene());
  }

  Wordings new_texts(const Tryout& tryout) const {
    Wordings found;
    if (tryout.has_ended() || menu_.is_shown(tryout.scene())) return found;
    for (const Node* text : texts_on(tryout.scene())) {
      if (!part_.usual_texts.contains(wording_of(*text))) found.insert(wording_of(*text));
    }
    return found;
  }

  bool says(const Wordings& texts, Status status) const {
    return std::ranges::any_of(texts, [&](const std::string& text) {
      using reading::Outcome;
      const Outcome outcome = reading::outcome_in(text, words_);
      const std::string plain = reading::plain(text);
      return outcome == Outcome::over ||
             (status == Status::won    ? outcome == Outcome::won || words_.has(plain, "praise")
              : status == Status::lost ? outcome == Outcome::lost
                                       : words_.has(plain, "quitting"));
    });
  }

  // With a countdown's texts, and the numbers that change by themselves.
  void learn_the_usual() {
    Tryout idle = start_({});
    const auto first = numbers_on(idle.scene());
    part_.usual_texts.merge(new_texts(idle));
    for (int waited = 0; waited < loading_ms && !has_left(idle); waited += 250) {
      Wordings texts = new_texts(idle.wait(250));
      if (says(texts, Status::lost) || says(texts, Status::won)) break;
      part_.usual_texts.merge(texts);
      for (const auto& [key, value] : numbers_on(idle.scene())) {
        if (first.contains(key) && first.at(key) != value) clocks_.insert(key);
      }
    }
    for (const Node& node : (has_left(idle) ? settled_ : idle).scene().nodes) {
      if (node.is_art()) part_.usual_veils[node.name] = node.opacity;
    }
  }

  Aftermath aftermath_of(Tryout tryout) const {
    Aftermath after;
    for (int ms = 0; ms <= longest_wait_ms; ms += ms < reaction_ms ? 100 : 500) {
      after.lasting = new_texts(tryout);
      // A message may have a scene of its own, which has no player.
      const bool is_replaced = has_left(tryout) && part_.player.find_in(tryout.world());
      if (!is_replaced) after.shown.insert(after.lasting.begin(), after.lasting.end());
      if (has_left(tryout)) {
        after.leaves_after_ms = ms;
        break;
      }
      tryout.wait(ms < reaction_ms ? 100 : 500);
    }
    after.stops_play = !after.leaves_after_ms && !after.lasting.empty() && !answers_keys(tryout);
    after.offers_buttons = !buttons_on(tryout.scene()).empty();
    return after;
  }

  bool answers_keys(const Tryout& tryout) const {
    const auto pose_after = [&](scene::Events events) {
      Tryout fork = tryout;
      const Body* player = part_.player.find_in(fork.step(std::move(events), sure_ms).world());
      return player ? std::optional(std::pair(player->position, player->rotation)) : std::nullopt;
    };
    scene::Events keys;
    for (const char* key : {"up", "w", "right", "d"}) keys.push_back(scene::Event::key(key, true));
    return pose_after(keys) != pose_after({});
  }

  // Esc may only pause the game.
  bool is_ending(const Aftermath& after, Status status) const {
    return after.leaves_after_ms || says(after.lasting, status) ||
           (after.stops_play && status != Status::quit);
  }

  void keep(Status status, const Aftermath& after) {
    // A touch that wins is no loss.
    const bool is_win =
        status == Status::lost && !says(after.shown, status) && says(after.shown, Status::won);
    if (!is_win && !is_ending(after, status) && !after.lasting.empty() && !after.offers_buttons) {
      part_.doubts.push_back(
          {"A text comes and stays, which may be an ending.", doubted::endings, true});
    }
    if (is_win || !is_ending(after, status)) return;
    Ending& ending = part_.endings[status];
    ending.messages.insert(after.shown.begin(), after.shown.end());
    if (after.shown.empty()) ending.silent_ms = after.leaves_after_ms;
  }

  Harvest take_all(Tryout tryout) {
    Harvest harvest{{tryout.scene()}};
    std::vector<Tryout> moments;
    std::set<int> tried;
    std::optional<Aftermath> end;
    for (int misses = 0; !end && misses < 2 && std::ssize(moments) < most_taken;) {
      const Bodies left = part_.pickups_in(tryout.world());
      const auto next =
          std::ranges::find_if(left, [&](auto one) { return !tried.contains(one->id); });
      if (next == left.end()) break;
      const int id = *tried.insert((*next)->id).first;
      const bool has_gone = take_pickup(tryout, part_, id);
      const bool was_touched = part_.number == 2 && says(new_texts(tryout), Status::lost);
      if (was_touched && !says(new_texts(tryout), Status::won)) break;
      misses += !has_gone && !has_left(tryout);
      if (!has_gone && !has_left(tryout)) continue;
      moments.push_back(tryout);
      if (!has_left(tryout.wait(300))) harvest.seen.push_back(tryout.scene());
      if (new_texts(tryout).empty() && !has_left(tryout)) continue;
      Aftermath after = aftermath_of(moments.back());
      if (is_ending(after, Status::won)) {
        end = after;
      } else {
        note_remarks(after);
      }
    }
    if (!end && !moments.empty()) end = aftermath_of(moments.back());
    if (!end || !is_ending(*end, Status::won)) return harvest;
    // An ending that is slow to show may have begun some pickups earlier.
    for (; moments.size() > 1; moments.pop_back()) {
      Aftermath earlier = aftermath_of(moments[moments.size() - 2]);
      if (!is_ending(earlier, Status::won)) break;
      end = earlier;
    }
    keep(Status::won, *end);
    harvest.winning_count = static_cast<int>(moments.size());
    return harvest;
  }

  // What passes is usual. What lasts may be a win in other words, unless it is a count.
  void note_remarks(const Aftermath& after) {
    for (const std::string& text : after.shown) {
      part_.usual_texts.insert(text);
      if (after.lasting.contains(text)) lasting_remarks_ = true;
    }
  }

  void learn_counter(const Harvest& harvest) {
    if (harvest.seen.size() < 2) return;
    std::map<std::string, std::vector<int>> series;
    for (std::size_t taken = 0; taken < harvest.seen.size(); ++taken) {
      for (const auto& [key, value] : numbers_on(harvest.seen[taken])) {
        std::vector<int>& values = series[key];
        if (values.empty()) values.assign(taken, taken > 1 ? value : 0);
        values.push_back(value);
      }
    }
    const auto rank = [&](const auto& one) {
      const auto& [key, values] = one;
      const bool changes = !clocks_.contains(key) && values.front() != values.back();
      const auto is_odd = [](int before, int now) { return now != before && now != before + 1; };
      return std::tuple(changes,
                        changes && std::ranges::adjacent_find(values, is_odd) == values.end(),
                        values.back() - values.front());
    };
    const auto best = std::ranges::max_element(series, {}, rank);
    const bool changes = best != series.end() && std::get<0>(rank(*best));
    const bool counts_pickups = changes && std::get<1>(rank(*best));
    // Part 2 need show no count, as long as it is won.
    if (part_.number == 2 && !counts_pickups && harvest.winning_count > 0) return;
    part_.counter = changes ? best->first : "";
    const auto is_a_gauge = [](const Node& node) { return node.is_art() && node.opacity > 0; };
    if (changes ? !counts_pickups
                : lasting_remarks_ || std::ranges::any_of(harvest.seen[1].nodes, is_a_gauge)) {
      part_.doubts.push_back(
          {"The screen may show the count in a way of its own.", doubted::count, true});
    }
    if (lasting_remarks_ && !changes)
      part_.doubts.push_back({"A text may say that the part is won."});
  }

  // The one that moves the win, or else the one that the handout names.
  void learn_quota(int winning_count, int pickups, int taken) {
    const std::map<std::string, int>& variables = *settled_.world().variables;
    std::vector<std::pair<int, std::string>> ranked;
    for (const auto& [name, value] : variables) {
      const std::string field = reading::spaced(name.substr(name.find('.') + 1));
      const int rank = 8 * words_.has(field, "quota") + 4 * (value == winning_count && value > 0) +
                       2 * (std::abs(value - winning_count) == 1) + words_.has(field, "goal");
      if (rank > 0) ranked.emplace_back(-rank, name);
    }
    std::ranges::sort(ranked);
    const int wanted = winning_count == 2 && pickups > 2 ? 3 : 2;
    bool is_moved = false;
    for (const auto& [rank, name] :
         std::span(ranked).first(std::min(ranked.size(), most_variables_tried))) {
      const int count = take_all(start_({scene::setting_variable(name, wanted)})).winning_count;
      const bool is_named_so = rank <= -8;
      is_moved |= count != winning_count;
      if (count == winning_count || count == 0 || (count != wanted && !is_named_so)) continue;
      // A count that starts nearer to its goal wins sooner too.
      if (!is_named_so && variables.at(name) != winning_count && winning_count > 0) continue;
      part_.quota_variable = name;
      return;
    }
    if (!ranked.empty() && ranked[0].first <= -8 && (winning_count > 0 || taken > 0)) {
      if (!is_moved) part_.quota_variable = ranked[0].second;
    } else if (winning_count > 0 && !is_moved && ranked.size() <= most_variables_tried) {
      part_.quota_variable = "";
    }
  }

  Part& part_;
  const Menu& menu_;
  const PartStart& start_;
  const Words& words_;
  Tryout settled_;
  std::set<std::string> clocks_;  // Keys of numbers.
  bool lasting_remarks_ = false;
};

}  // namespace

void learn_endings(Part& part, const Menu& menu, const PartStart& start, const Words& words) {
  EndingsTrial(part, menu, start, words).run();
}

}  // namespace grading::geometry
