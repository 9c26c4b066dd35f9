#include "grading/assignments/bomberman/reader/ending.hpp"

#include <algorithm>

#include "grading/reading/labels.hpp"

namespace grading::bomberman {
namespace {

constexpr int longest_ignored_ms = 600;
constexpr int longest_still_ms = 1'600;
constexpr int longest_blink_ms = 700;
// An ending is shown for this long before the next stage, so that a frame is sure to have it.
constexpr int shortest_ending_ms = 300;

bool is_in_danger(const Watcher& watcher, Spot player) {
  if (watcher.mobs().has_near(player, 130)) return true;
  return std::ranges::any_of(ways, [&](Point way) {
    // A game may show its message before it draws the flames.
    const Watcher::Cell& next = watcher.at(cell_of(player) + way);
    const Watcher::Cell& own = watcher.at(cell_of(player + way * 49));
    return (own.things & thing::flame) || std::max(next.bomb_ms, own.bomb_ms) >= 1'500;
  });
}

// The numbers in it, without the rest.
std::string digits_of(std::string text) {
  std::erase_if(text, std::not_fn(reading::is_digit));
  return text;
}

}  // namespace

void Ending::follow(const scene::Scene& scene, const Watcher& watcher, const reading::Words& words,
                    Point held, int ms) {
  const News news = news_in(scene, words);
  if (status_ != sim::Status::playing) {
    ended_ms_ += ms;
    has_new_stage_ |= watcher.is_new_stage();
    if (has_new_stage_ && ended_ms_ >= shortest_ending_ms && !watcher.is_hidden()) {
      *this = {};
      news_in(scene, words);
    }
    return;
  }
  for (int* age : {&since_danger_ms_, &since_item_ms_, &since_news_ms_, &since_key_ms_}) {
    *age = std::min(*age + ms, never_ms);
  }
  if (news.is_any) since_news_ms_ = 0;
  hidden_ms_ = watcher.is_hidden() ? hidden_ms_ + ms : 0;
  has_new_stage_ = watcher.is_new_stage();
  if (!has_new_stage_) follow_player(watcher, held, ms);
  if (scene.has_dialog) ignored_ms_ = 0;
  if (!player_) return;

  const bool was_in_danger = since_danger_ms_ <= ending_ms;
  const bool was_at_item = since_item_ms_ <= ending_ms;
  const bool has_stopped = watcher.mobs_still_ms() >= longest_still_ms;
  const bool has_news = since_news_ms_ <= ending_ms;
  const bool is_deaf = ignored_ms_ >= longest_ignored_ms;
  if (news.says_cleared && was_at_item && !news.says_killed) {
    status_ = sim::Status::won;
  } else if (((news.says_killed || news.has_fewer_lives) && was_in_danger) ||
             (news.says_over && !was_at_item)) {
    status_ = sim::Status::lost;
  } else if (has_new_stage_ || was_moved_ || hidden_ms_ >= longest_blink_ms ||
             (watcher.player_missing_ms() >= longest_blink_ms && !is_touching_) ||
             (is_deaf && (has_stopped || has_news || was_in_danger)) ||
             (has_stopped && since_key_ms_ >= longest_still_ms && !scene.has_dialog &&
              was_in_danger && has_news)) {
    end_by_last_touch();
  }
}

bool Ending::accepts_close() {
  const bool has_cause = std::min(since_danger_ms_, since_item_ms_) <= ending_ms;
  if (status_ == sim::Status::playing && has_cause) end_by_last_touch();
  return status_ != sim::Status::playing;
}

Ending::News Ending::news_in(const scene::Scene& scene, const reading::Words& words) {
  std::set<std::string> texts{scene.title};
  for (const reading::Caption& caption : captions_on(scene, words)) {
    if (caption.text.size() > 1) texts.insert(caption.text);
  }
  News news;
  for (const std::string& text : texts) {
    if (!has_seen_texts_ || texts_.contains(text)) continue;
    const auto old =
        std::ranges::find(texts_, reading::without_digits(text), reading::without_digits);
    const std::string said = reading::spaced(text);
    if (old != texts_.end()) {
      // Only where that is the one number in it, as a clock also counts down.
      const std::string now = digits_of(text);
      news.has_fewer_lives |= words.has(said, "lives") && now.size() == 1 && now < digits_of(*old);
      continue;
    }
    news.is_any = true;
    // A line of status may have had the word all along.
    const auto says = [&](std::string_view meaning) {
      return words.has(said, meaning) && std::ranges::none_of(texts_, [&](const std::string& one) {
               return words.has(reading::spaced(one), meaning);
             });
    };
    const bool is_advice = words.has(said, "hedge") || words.has(said, "advice");
    const bool is_hinted = words.hinted_meaning(said, "outcomes") == "won";
    news.says_cleared |= is_hinted || (says("cleared") && !is_advice);
    news.says_killed |= says("killed") || says("lost");
    news.says_over |= says("over");
    news.says_killed |= news.says_over && since_danger_ms_ < since_item_ms_;
  }
  texts_ = std::move(texts);
  has_seen_texts_ = true;
  return news;
}

void Ending::follow_player(const Watcher& watcher, Point held, int ms) {
  if (held != Point{}) since_key_ms_ = 0;
  if (!watcher.player()) return;
  const Spot player = watcher.player().value_or(Spot{});
  const int moved = player_ ? apart(player, *player_) : 0;
  player_ = player;
  // It has been sent back to the start.
  was_moved_ = moved > 250 || (moved >= 90 && since_key_ms_ > 1'000);
  if (was_moved_) return;
  const Point cell = cell_of(player);
  const Watcher::Cell& ahead = watcher.at(cell + held);
  const bool is_free = held != Point{} && (ahead.things & ~thing::flame) == 0;
  ignored_ms_ = moved > 2 || !is_free ? 0 : ignored_ms_ + ms;
  is_touching_ = (watcher.at(cell).things & (thing::flame | thing::bomb | thing::mystery)) != 0 ||
                 watcher.mobs().has_near(player, 50);
  if (watcher.is_hidden()) return;
  if (is_in_danger(watcher, player) || (ahead.things & thing::flame)) since_danger_ms_ = 0;
  if (watcher.at(cell).item_look != 0 || (ahead.things & thing::mystery)) since_item_ms_ = 0;
}

// A mob may well be near when the player steps on the door, so then neither is sure.
void Ending::end_by_last_touch() {
  const bool is_safe = since_danger_ms_ > since_item_ms_ + 1'000;
  const bool is_at_item = since_item_ms_ <= ending_ms;
  status_ = !is_at_item || since_danger_ms_ + 1'000 < since_item_ms_ ? sim::Status::lost
            : is_safe                                                ? sim::Status::won
                                                                     : sim::Status::quit;
}

}  // namespace grading::bomberman
