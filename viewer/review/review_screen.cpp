#include "viewer/review/review_screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "grading/intake/results_files.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace viewer {
namespace {

using grading::CheckResult;
using Item = ReviewQueue::Item;

constexpr float panel_width = 380;
constexpr float margin = 18;
constexpr std::size_t longest_note = 1000;
// Tells a click on Pass, which ends a note, from a P that is part of one.
constexpr std::string_view click_prefix = "click ";
constexpr TextStyle caption{.size = 11, .colour = theme::dim, .font = Font::bold};

std::string name_of(const Item& item) {
  if (item.name.empty() || item.name == item.student) return item.student;
  return fmt::format("{} ({})", item.name, item.student);
}

// As much as there is room for.
void draw_paragraph(const Ui& ui, Rect& rest, std::string_view heading, std::string_view text,
                    const TextStyle& style) {
  constexpr float heading_height = 20;
  const float room = (rest.h - heading_height) / line_height(style);
  if (text.empty() || room < 1) return;
  ui.label(heading, cut_top(rest, heading_height), caption);
  const std::vector<std::string> lines =
      fit_text(text, rest.w, style, static_cast<std::size_t>(room));
  ui.lines(lines, cut_top(rest, lines.size() * line_height(style) + 12), style);
}

void draw_findings(const Ui& ui, Rect& rest, const CheckResult& check, float size) {
  const TextStyle style{.size = size, .colour = theme::ink};
  draw_paragraph(ui, rest, "SEEN", check.message, style);
  std::string measured;
  for (const auto& [name, value] : check.measured) {
    measured += fmt::format("{}{}: {}", measured.empty() ? "" : ",  ", name, sim::to_text(value));
  }
  draw_paragraph(ui, rest, "MEASURED", measured, coloured(style, theme::dim));
  draw_paragraph(ui, rest, "NOTES", sim::joined({check.notes.begin(), check.notes.end()}, "\n"),
                 coloured(style, theme::dim));
}

std::string mark_text(const CheckResult& check) {
  const auto& mark = check.mark;
  if (!mark) return {};
  return fmt::format("{} by {}, in place of {}{}{}", mark->decision(), mark->by,
                     to_text(check.unmarked),
                     mark->stale ? ". The submission or the points have changed since" : "",
                     mark->note.empty() ? "" : ": " + mark->note);
}

std::string worth_text(const grading::Outline::Check* rule) {
  if (rule && rule->veto) return "veto";
  if (!rule || rule->points == 0) return {};
  return grading::points_text(rule->points) + (rule->points == 100 ? " point" : " points");
}

void draw_decision(Ui& ui, Rect box, std::string_view label, std::string_view key, Colour colour) {
  box = box.inset(3);
  ui.canvas.rounded(box, 7, mix(theme::panel, colour, box.contains(ui.mouse) ? 0.4F : 0.24F));
  const TextStyle style = aligned(coloured(theme::heading, colour), Align::centre);
  ui.label(label, box.moved({-8, 0}), style);
  ui.canvas.text(label.substr(0, 1), box.centre() + Vec(text_width(label, style) / 2, 1),
                 theme::aside);
  ui.hotspots.push_back({box, std::string(click_prefix).append(key)});
}

}  // namespace

ReviewScreen::ReviewScreen(App& /*app*/, ReviewQueue& queue) : queue_(queue) {
  show_current();
}

void ReviewScreen::show_current() {
  const Item* item = queue_.current();
  shows_replay_ = false;
  note_ = item && item->result.mark ? item->result.mark->note : "";
  why_no_replay_ = "This verdict has no replay.";
  if (!item) return;
  const std::filesystem::path unpacked = std::filesystem::path(queue_.folder()) /
                                         grading::unpacked_name /
                                         grading::file_name_of(item->student);
  std::error_code missing;
  files_ = is_directory(unpacked, missing) ? unpacked.string() : "";
  if (!item->result.replay) return;
  try {
    const std::string path = queue_.folder() + '/' + *item->result.replay;
    Viewing viewing(Reel(*item->result.replay, replays::read_replay(path)), {}, item->result.tick);
    if (viewing.moment() > 0) {
      viewing.play_lead_up();
    } else if (!viewing.transport.playing()) {
      viewing.transport.toggle_play();
    }
    if (player_) {
      player_->change_to(std::move(viewing));
    } else {
      // The panel has the inspector's room.
      player_.emplace(std::move(viewing)).handle({.text = "i"});
    }
    shows_replay_ = true;
  } catch (const sim::InputError& damage) {
    why_no_replay_ = damage.what();
  }
}

void ReviewScreen::advance(double ms) {
  if (shows_replay_) player_->viewing().transport.advance(ms);
}

void ReviewScreen::handle(const Event& event) {
  if (event.kind == Event::Kind::press && event.text.starts_with(click_prefix)) {
    is_typing_ = false;
    return handle({.text = event.text.substr(click_prefix.size())});
  }
  if (is_typing_) return type(event);
  if (shows_replay_ && player_->handle(event)) return;
  // A key that is held must not decide a run of students.
  if (event.kind != Event::Kind::press) return;
  const std::size_t place = queue_.place();
  try {
    act(event);
  } catch (const sim::InputError&) {
    // The result may be another now, but a note that was typed for it is kept.
    const std::string note = note_;
    show_current();
    if (queue_.place() == place) note_ = note;
    throw;
  }
}

void ReviewScreen::act(const Event& event) {
  const std::string& key = event.text;
  const bool has_item = queue_.current() != nullptr;
  if (key == "escape" || key == "q") return close();
  if (event.control ? key == "z" : key == "u") {
    const std::string note = queue_.undo();
    last_action_ = "Undone";
    show_current();
    if (!note.empty()) note_ = note;
    return;
  }
  if (event.control) return;
  if (key == "b") {
    queue_.back();
  } else if (!has_item) {
    if (key != "enter") return;
    queue_.restart();
  } else if (key == "p" || key == "f") {
    decide(key == "p");
  } else if (key == "s") {
    queue_.skip();
  } else if (key == "c") {
    queue_.skip_check();
  } else {
    is_typing_ = key == "n";
    return;
  }
  show_current();
}

void ReviewScreen::decide(bool passes) {
  const Item& item = *queue_.current();
  queue_.decide(passes, std::string(sim::trimmed(note_)));
  last_action_ =
      fmt::format("{} {}: {}", passes ? "Passed" : "Failed", item.result.id, name_of(item));
}

void ReviewScreen::type(const Event& event) {
  if (event.kind == Event::Kind::text && note_.size() < longest_note) note_ += event.text;
  if (!event.is_keystroke()) return;
  if (event.text == "backspace" && !note_.empty()) {
    const auto starts_a_character = [](char byte) { return (byte & 0xC0) != 0x80; };
    const auto last = std::find_if(note_.rbegin(), note_.rend() - 1, starts_a_character);
    note_.erase(last.base() - 1, note_.end());
  }
  if (event.text == "escape") note_.clear();
  if (event.text == "escape" || event.text == "enter") is_typing_ = false;
}

void ReviewScreen::draw(Ui& ui) {
  const Item* item = queue_.current();
  if (!item) return draw_end(ui);
  Rect stage = ui.area;
  const Rect panel = cut_right(stage, panel_width);
  const std::vector<Button> buttons{{"Close", "escape", "Esc"}, {"Keys", "f1", "F1"}};
  if (shows_replay_) {
    player_->draw(ui, stage, buttons);
  } else {
    Rect bar = cut_top(stage, 38);
    cut_right(bar, 8);
    for (const Button& button : buttons) ui.button(bar, button, Align::right);
    stage = stage.inset(40);
    draw_paragraph(ui, stage, "EVIDENCE", why_no_replay_, coloured(theme::body, theme::dim));
    draw_findings(ui, stage, item->result, 17);
    draw_paragraph(ui, stage, "FILES", files_, coloured(theme::body, theme::dim));
  }
  draw_panel(ui, panel, *item);
}

void ReviewScreen::draw_panel(Ui& ui, Rect panel, const Item& item) const {
  const CheckResult& check = item.result;
  const grading::Outline::Check* rule = queue_.outline().find(check.id);
  ui.canvas.rect(panel, theme::panel);
  ui.canvas.rect({panel.x, panel.y, 1, panel.h}, theme::raised);
  Rect rest = panel.inset(margin);
  Rect title = cut_top(rest, 28);
  const std::string worth = worth_text(rule);
  ui.label(worth, cut_right(title, text_width(worth, theme::aside) + 8),
           aligned(theme::aside, Align::right));
  ui.label(check.id, title, {.size = 21, .colour = theme::ink, .font = Font::bold});
  draw_progress(ui, rest, item);
  draw_actions(ui, rest);

  // However long the rule is, most of the room is for what differs between students.
  Rect rule_room = rest;
  rule_room.h *= 0.4F;
  draw_paragraph(ui, rule_room, "RULE", rule ? rule->rule : "", theme::body);
  cut_top(rest, rule_room.y - rest.y);
  ui.canvas.rect(cut_top(rest, 1), theme::raised);
  Rect student = cut_top(rest, 46);
  ui.chip(student, to_text(check.verdict), theme::colour_of_verdict(to_text(check.verdict)),
          theme::backdrop);
  ui.label(name_of(item), student, theme::heading);
  draw_paragraph(ui, rest, "MARKED", mark_text(check), coloured(theme::body, theme::accent));
  if (shows_replay_) draw_findings(ui, rest, check, theme::body.size);
}

// A cell for each student who has this check in the queue.
void ReviewScreen::draw_progress(const Ui& ui, Rect& rest, const Item& item) const {
  const auto fellows = [&](const Item& other) { return other.result.id == item.result.id; };
  const auto first = std::ranges::find_if(queue_.items(), fellows);
  const std::span<const Item> run(first, std::find_if_not(first, queue_.items().end(), fellows));
  Rect line = cut_top(rest, 26);
  ui.label(fmt::format("Student {} of {}", &item - run.data() + 1, run.size()), line, theme::aside);
  ui.label(fmt::format("{} left in all", queue_.undecided()), line,
           aligned(theme::aside, Align::right));
  const Rect bar = cut_top(rest, 6);
  const float width = bar.w / static_cast<float>(run.size());
  const auto cell = [&](const Item& of) {
    return Rect(bar.x + (&of - run.data()) * width, bar.y,
                width > 6 ? width - 2 : std::max(width, 1.0F), bar.h);
  };
  for (const Item& other : run) {
    const Colour verdict = theme::colour_of_verdict(to_text(other.result.verdict));
    ui.canvas.rect(cell(other), other.decided ? verdict : theme::raised);
  }
  ui.canvas.rect(cell(item), theme::accent);
  cut_top(rest, 14);
}

void ReviewScreen::draw_actions(Ui& ui, Rect& rest) const {
  ui.label(last_action_, cut_bottom(rest, 18).moved({0, 4}), theme::aside);
  Rect row = cut_bottom(rest, 36);
  Rect decisions = cut_bottom(rest, 50);
  const float third = decisions.w / 3;
  draw_decision(ui, cut_left(decisions, third), "Pass", "p", theme::green);
  draw_decision(ui, cut_left(decisions, third), "Fail", "f", theme::red);
  draw_decision(ui, decisions, "Skip", "s", theme::dim);
  cut_left(row, 3);
  if (queue_.can_undo()) ui.button(row, {"Undo", "u", "U"});
  if (queue_.place() > 0) ui.button(row, {"Back", "b", "B"});
  ui.button(row, {"Next check", "c", "C"});

  // The end of a long note is what is being typed.
  std::vector<std::string> lines =
      fit_text(note_ + (is_typing_ ? "|" : ""), rest.w - 26, theme::body, longest_note);
  lines.erase(lines.begin(), lines.end() - std::min<std::ptrdiff_t>(std::ssize(lines), 3));
  const float height = std::max<std::size_t>(lines.size(), 1) * line_height(theme::body) + 26;
  const Rect box = cut_bottom(rest, height).inset(3);
  ui.canvas.rounded(box, 7, theme::backdrop);
  ui.canvas.rounded_outline(box, 7, 1, is_typing_ ? theme::accent : theme::raised);
  if (note_.empty() && !is_typing_) {
    ui.label("N adds a note, which the student sees", box.inset(10), theme::aside);
  } else {
    ui.lines(lines, box.inset(10), theme::body);
    ui.label(is_typing_ ? "Enter ends the note, and Esc drops it" : "Stored with Pass or Fail",
             cut_bottom(rest, 20).moved({4, 0}), theme::aside);
  }
  ui.hotspots.push_back({box, "n"});
}

void ReviewScreen::draw_end(Ui& ui) const {
  const std::size_t left = queue_.undecided();
  Rect card = Rect::around(ui.area.centre(), 560, 200);
  ui.canvas.rounded(card, 10, theme::panel);
  card = card.inset(28);
  ui.label(left == 0 ? "All decided" : "The end of the queue", cut_top(card, 36),
           {.size = 24, .colour = left == 0 ? theme::green : theme::ink, .font = Font::bold});
  ui.label(fmt::format("{} decided, {} skipped. Every mark is in the gradebook.",
                       queue_.items().size() - left, left),
           cut_top(card, 32), theme::body);
  ui.label(last_action_, cut_top(card, 24), theme::aside);
  Rect row = cut_bottom(card, 30);
  if (left > 0) ui.button(row, {"Go through the skipped", "enter", "Enter", true});
  if (queue_.can_undo()) ui.button(row, {"Undo", "u", "U"});
  ui.button(row, {"Back", "b", "B"});
  ui.button(row, {"Close", "escape", "Esc", left == 0}, Align::right);
}

std::string ReviewScreen::title() const {
  const Item* item = queue_.current();
  if (!item) return fmt::format("End of review, {} left", queue_.undecided());
  return fmt::format("{}{}: {}, {} left", is_typing_ ? "Note on " : "", item->result.id,
                     item->student, queue_.undecided());
}

std::vector<KeyHelp> ReviewScreen::keys() const {
  std::vector<KeyHelp> keys{{"P F", "Pass or fail, and go on"},
                            {"S", "Skip this student"},
                            {"C", "Skip the rest of this check"},
                            {"N", "Write a note to go with the mark"},
                            {"U", "Undo the last decision"},
                            {"B", "Go back one"},
                            {"Esc", "Close"}};
  for (const KeyHelp& key : Player::keys()) {
    if (key.keys != "D") keys.push_back(key);
  }
  return keys;
}

}  // namespace viewer
