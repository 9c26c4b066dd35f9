#include "grading/own/declared.hpp"

#include <fmt/core.h>

#include <deque>

#include "grading/checks/rules.hpp"
#include "grading/hosts/host.hpp"
#include "grading/own/any_game.hpp"
#include "grading/own/carrier_board.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"
#include "sim/nano/nano.hpp"

namespace grading {
namespace {

constexpr int declared_frame_ms = 50;

Recordings stand_by(Lab& lab) {
  Play play = lab.start();
  play.allow_exit();
  play.wait(1'000);
  return {play};
}

template <scene::Medium Medium>
std::unique_ptr<Reader> reader_for(const scene::Launch& /*launch*/, const sim::Fields& /*hints*/) {
  return any_game_reader(Medium);
}

Definition definition_for(std::string_view host, scene::Medium medium) {
  using enum scene::Medium;
  return {.game = &any_game(medium),
          .frame_ms = declared_frame_ms,
          .reader = ReaderSpec{.medium = medium,
                               .make = medium == window  ? reader_for<window>
                                       : medium == world ? reader_for<world>
                                                         : reader_for<terminal>,
                               .sample = stand_by,
                               .host = host}};
}

bool shows_life(const sim::Observation& seen) {
  return seen.fields.text("screen") == "on" || seen.fields.text("led") != "off" ||
         !seen.text.empty();
}

// Some firmware shows nothing until a key is pressed.
Recordings power_on(Lab& lab) {
  sim::Setup setup = lab.game().setup();
  const PictureReader found = on_found_board(lab);
  for (const auto& [name, value] : found.settings) {
    setup.settings.set(name, sim::to_text(value));
  }
  Play play = lab.start(setup);
  if (play.wait_until(shows_life, 5'000)) play.wait(1'000);
  for (const std::string_view key : lab.game().keys) {
    if (!shows_life(play.now()) && play.now().tick >= 5'000) play.tap(key);
  }
  return {play};
}

Finding judge_power_on(const Runs& runs, const sim::Settings& /*parameters*/) {
  const Run& run = runs.front();
  for (const sim::Observation* seen : run.seen()) {
    if (shows_life(*seen)) return run.passed("The firmware starts and runs.", run.length());
  }
  const sim::Fields& last = run.last().fields;
  return run.failed(fmt::format("The firmware shows nothing, whichever key is pressed. Its LCD is: "
                                "{}. It is at {}.",
                                last.text("screen"), last.text("location")),
                    run.length());
}

Assignment board_assignment() {
  const HintCheck is_a_board = [](const sim::Field& hint, const Hints& /*all*/) {
    sim::nano::info().setup().settings.set(hint.name, sim::to_text(hint.value));
  };
  const Rule starts{.check = {.id = "starts",
                              .rule = "The firmware starts, shows something, and does not crash.",
                              .needs = {"builds"},
                              .judge = judge_power_on,
                              .runs_behind_review = true},
                    .scenario = power_on};
  return make_firmware_assignment("nano", {.game = &sim::nano::info(),
                                           .frame_ms = declared_frame_ms,
                                           .rules = {starts},
                                           .hints = {{"board", is_a_board}},
                                           .picture_reader = on_found_board});
}

// Each is named after its host.
const std::vector<Assignment>& declared_assignments() {
  static std::deque<Definition> definitions;
  static const std::vector<Assignment> assignments = [] {
    std::vector<Assignment> made;
    for (const Host& host : all_hosts()) {
      made.push_back(
          make_assignment(definitions.emplace_back(definition_for(host.name, host.medium))));
      made.back().name = host.name;
    }
    made.push_back(board_assignment());
    return made;
  }();
  return assignments;
}

}  // namespace

std::vector<std::string_view> host_names() {
  return sim::names_of(declared_assignments(), &Assignment::name);
}

const Assignment& declared_assignment(std::string_view host) {
  if (const auto index = sim::index_of(host_names(), host)) return declared_assignments()[*index];
  throw sim::InputError(sim::unknown_name("host", host, host_names()));
}

}  // namespace grading
