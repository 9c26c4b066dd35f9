#include "hil/core/script_run.hpp"

#include <fmt/core.h>

#include "grading/checks/recorded_subject.hpp"
#include "hil/core/board_program.hpp"
#include "sim/core/error.hpp"

namespace hil {
namespace {

// What it would take to see the field; empty if it is seen.
std::string_view lacking_for(std::string_view field, Means means) {
  if (field == "ticks" || EventLog().fields().find(field)) return {};
  if (field == "drawings") return means == Means::edges ? "" : "--observe edges";
  if (field.starts_with("pixels_")) return means == Means::pixels ? "" : "--observe pixels";
  return "the emulator, with 'playgrade run nano'";
}

sim::KeySet keys_of(const sim::Script::Command& command) {
  using sim::Script;
  if (const auto* hold = std::get_if<Script::Hold>(&command.action)) return hold->keys;
  if (const auto* send = std::get_if<Script::Send>(&command.action)) return send->input.keys;
  sim::KeySet keys = 0;
  if (const auto* taps = std::get_if<Script::Taps>(&command.action)) {
    for (const sim::Input& input : taps->inputs) keys |= input.keys;
  }
  return keys;
}

void check_commands(const std::vector<sim::Script::Command>& commands, const std::string& file,
                    const sim::Setup& setup, const Rig& rig, Means means) {
  for (const sim::Script::Command& command : commands) {
    if (const PinSet loose = pins_of(setup.settings, keys_of(command)) & ~rig.wired) {
      throw sim::InputError(
          file, command.line,
          fmt::format("this presses {}, which is not among the pin file's [buttons]",
                      pin_names(loose)));
    }
    if (const auto* repeat = std::get_if<sim::Script::Repeat>(&command.action))
      check_commands(repeat->body, file, setup, rig, means);
    const auto* expect = std::get_if<sim::Script::Expect>(&command.action);
    if (!expect) continue;
    if (expect->kind != sim::Script::Expect::Kind::field) {
      throw sim::InputError(
          file, command.line,
          fmt::format("a rig sees only fields, so it cannot tell whether {}", expect->written()));
    }
    if (const auto lacking = lacking_for(expect->field, means); !lacking.empty()) {
      throw sim::InputError(file, command.line,
                            fmt::format("seeing {} takes {}", expect->field, lacking));
    }
  }
}

}  // namespace

void require_playable(const sim::Script& script, const sim::Setup& setup, const Rig& rig,
                      Means means) {
  sim::script_length(script, board_game(), setup.settings);
  check_commands(script.commands, script.file, setup, rig, means);
}

ScriptRun run_script(Bench& bench, const sim::Script& script, const sim::Setup& setup, Means means,
                     bool bounce) {
  ScriptRun run = despite_glitches([&] {
    const RunGuard guard(bench);
    bench.take_timeline();
    grading::RecordedSubject recorded(BoardProgram(bench, means, bounce), setup);
    auto unmet = sim::play_script(script, board_game(), setup.settings, recorded);
    recorded.mark("");
    bench.finish();
    return ScriptRun{recorded.recording(), recorded.now(), std::move(unmet), bench.take_timeline()};
  });
  if (!run.unmet.empty()) {
    constexpr std::size_t any_few_bytes = 256;
    bench.read_flash(any_few_bytes);
    bench.restart(Means::serial);
    bench.finish();
  }
  return run;
}

}  // namespace hil
