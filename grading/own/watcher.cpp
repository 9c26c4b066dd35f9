#include "grading/own/watcher.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/scene/pixels.hpp"
#include "grading/screen/numbers.hpp"
#include "sim/core/buttons.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

using screen::Screen;
using screen::Thing;
using sim::Answer;
using Expect = sim::Script::Expect;

Answer unmet(Answer::Kind kind, const Expect& expect, std::string_view seen) {
  return {kind, fmt::format("expected {}, but {}", expect.written(), seen)};
}

std::string_view way_of(sim::Point move) {
  if (std::abs(move.x) >= std::abs(move.y)) return move.x < 0 ? "left" : "right";
  return move.y < 0 ? "up" : "down";
}

bool goes(sim::Point move, std::string_view way) {
  return way == "left"    ? move.x < 0
         : way == "right" ? move.x > 0
         : way == "up"    ? move.y < 0
                          : way.empty() || move.y > 0;
}

Answer test_motion(const Expect& expect, const std::vector<Thing>& before,
                   const std::vector<Thing>& now) {
  if (before.empty() || now.empty()) {
    return unmet(Answer::Kind::unknown, expect,
                 now.empty() ? "none can be found" : "none could be found before");
  }
  const std::vector<sim::Point> moves = screen::movements(before, now);
  const bool has_moved =
      std::ranges::any_of(moves, [&](sim::Point move) { return goes(move, expect.value); });
  if (has_moved == (expect.kind == Expect::Kind::moved)) return {};
  return unmet(Answer::Kind::broken, expect,
               moves.empty() ? "it stayed still" : fmt::format("it moved {}", way_of(moves[0])));
}

}  // namespace

const Screen& Watcher::screen() {
  if (screen_tick_ == seen().tick) return *screen_;
  Screen shown = optics_->read(subject(), seen(), held_);
  // The first title is the program's name, and any other is a message.
  if (first_ && !shown.title.empty() && shown.title != first_->title) {
    shown.text.insert(0, shown.title + (shown.text.empty() ? "" : "\n"));
  }
  screen_ = std::make_shared<const Screen>(std::move(shown));
  screen_tick_ = seen().tick;
  has_read_text_ |= !screen_->text.empty() && screen_->text != screen_->title;
  if (!first_) first_ = screen_;
  return *screen_;
}

void Watcher::notice(const sim::Input& input) {
  if (!first_) screen();
  held_ = input.keys;
}

void Watcher::remember() {
  screen();
  remembered_ = screen_;
  latecomers_.clear();
}

std::vector<Thing> Watcher::find(const screen::Description& description) {
  std::vector<Thing> found = screen::find(screen(), description);
  if (!found.empty()) ever_found_.insert(description.written());
  return found;
}

std::string Watcher::why_text_may_be_missed() {
  const Screen& now = screen();
  if (now.is_text_exact() || !now.why_unreadable.empty()) return now.why_unreadable;
  for (const Thing& thing : now.unread) {
    // A backdrop that was there from the start is not the answer to what has happened since.
    const bool is_backdrop = !thing.name.empty() && std::ranges::count(first_->unread, thing) > 0 &&
                             now.text != first_->text;
    if (is_backdrop) continue;
    return fmt::format("What is drawn at {}, {} may be writing that cannot be read.", thing.x,
                       thing.y);
  }
  return has_read_text_ ? "" : "No text has been found on the screen.";
}

Answer Watcher::unless_missed(const Expect& expect, Answer answer) {
  const std::string why = why_text_may_be_missed();
  if (why.empty()) return answer;
  return unmet(Answer::Kind::unknown, expect,
               fmt::format("not all of the screen could be read. {} Its text is {}", why,
                           sim::quoted_screen(screen().text)));
}

Answer Watcher::test_text(const Expect& expect) {
  const std::string& text = expect.field == "reply" ? screen().reply : screen().text;
  Answer answer = sim::test_value(expect, text);
  if (sim::find_text(text, expect.value)) return answer;
  // Where all that was read lacks it, only the doubt about a blank screen is of no account.
  if (answer.holds() && screen().unread.empty() && screen().why_unreadable.empty()) return answer;
  return unless_missed(expect, std::move(answer));
}

Answer Watcher::test_things(const Expect& expect) {
  const std::vector<Thing> now = find(expect.things);
  const std::vector<Thing> before =
      screen::find(remembered_ ? *remembered_ : *first_, expect.things);
  if (expect.kind == Expect::Kind::moved || expect.kind == Expect::Kind::still) {
    if (!before.empty() || now.empty()) return test_motion(expect, before, now);
    const auto [first, is_new] = latecomers_.try_emplace(expect.things.written(), now);
    return test_motion(expect, is_new ? before : first->second, now);
  }
  const std::size_t at_first = screen::find(*first_, expect.things).size();
  const bool is_text = !expect.things.text.empty();
  const bool is_known =
      !before.empty() || at_first > 0 || ever_found_.contains(expect.things.written());
  const auto never_found = [&] {
    return unmet(Answer::Kind::unknown, expect, "none can be found");
  };
  const auto broken = [&](std::string_view seen) {
    return unmet(Answer::Kind::broken, expect, seen);
  };

  if (expect.kind == Expect::Kind::vanished) {
    return !is_known ? never_found() : now.empty() ? Answer() : broken("it is still there");
  }
  Answer answer;
  if (expect.kind == Expect::Kind::count) {
    answer = sim::test_value(expect, std::ssize(now));
  } else if (!now.empty()) {
    if (now.size() <= std::min(before.size(), at_first)) answer = broken("it was there already");
  } else if (!is_text || !expect.things.words.empty() ||
             !sim::find_text(screen().fresh_text(), expect.things.text)) {
    answer = broken(is_text ? "the text is " + sim::quoted_screen(screen().text) : "there is none");
  }
  if (answer.holds() || !now.empty() || is_known) return answer;
  // A button or a picture that has another name is not missing.
  return is_text && expect.things.words.empty() ? unless_missed(expect, answer) : never_found();
}

Answer Watcher::test(const Expect& expect) {
  std::vector<std::string> topics = expect.things.words;
  topics.push_back(expect.field);
  for (const std::string& topic : topics) {
    if (topic.empty() || !is_in_doubt(topic)) continue;
    return unmet(Answer::Kind::unknown, expect, fmt::format("`{}` could not be read", topic));
  }
  if (expect.field == "text" || expect.field == "reply") return test_text(expect);
  if (expect.kind == Expect::Kind::field) return sim::test_field(expect, seen());
  if (expect.kind != Expect::Kind::number) return test_things(expect);
  const auto [value, why_not] = screen::number_after(screen(), expect.things.text);
  return value ? sim::test_value(expect, *value) : unmet(Answer::Kind::unknown, expect, why_not);
}

std::optional<sim::Point> Watcher::locate(std::string_view label) {
  if (const sim::Entity* button = sim::labelled_button(seen(), label)) {
    return sim::click_on(*button).click;
  }
  const Thing* thing = screen::find_label(screen(), label);
  if (!thing || is_behind_a_dialog(*thing)) return std::nullopt;
  return aim_at(*thing);
}

// Not every dialog is modal, and not every host says what is part of one, so the click is tried.
bool Watcher::is_behind_a_dialog(const Thing& thing) {
  constexpr sim::Tick ticks_to_answer = 10;
  const scene::Scene* scene = subject().scene();
  if (!scene || !scene->has_dialog) return false;
  if (const scene::Node* top = scene::top_at(*scene, thing.middle()); top && top->pane > 0) {
    const auto is_nearer = [&](const scene::Node& node) { return node.pane > top->pane; };
    if (std::ranges::none_of(scene->nodes, is_nearer)) return false;
  }
  // A fork can cost a whole replay, and a label is looked for many times over.
  if (blocked_ && blocked_->first == thing && blocked_->second == screen().text) return true;
  const std::unique_ptr<Subject> idle = subject().fork();
  const std::unique_ptr<Subject> clicked = subject().fork();
  idle->advance({}, ticks_to_answer);
  clicked->advance({.click = aim_at(thing)}, ticks_to_answer);
  if (clicked->scene()->end || !scene::look_alike(*idle->scene(), *clicked->scene())) return false;
  blocked_.emplace(thing, screen().text);
  return true;
}

std::string Watcher::why_not_located(std::string_view label) {
  if (screen::find_label(screen(), label)) {
    return fmt::format("a dialog is open, so {} could not be clicked", sim::quote(label));
  }
  return fmt::format("{}. The screen's text is {}", Onlooker::why_not_located(label),
                     sim::quoted_screen(screen().text));
}

}  // namespace grading
