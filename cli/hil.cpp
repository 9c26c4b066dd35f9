#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>

#include "cli/game_options.hpp"
#include "cli/grading_options.hpp"
#include "cli/html_report.hpp"
#include "cli/output.hpp"
#include "cli/results_text.hpp"
#include "grading/assignments/assignments.hpp"
#include "grading/batch/batch.hpp"
#include "grading/batch/evidence_replay.hpp"
#include "grading/intake/intake.hpp"
#include "grading/reports/reports.hpp"
#include "hil/core/board_program.hpp"
#include "hil/core/capture_replay.hpp"
#include "hil/core/script_run.hpp"
#include "hil/emulated/emulated_rig.hpp"
#include "hil/judging/gate.hpp"
#include "hil/judging/rig_rubric.hpp"
#include "hil/probe/self_test.hpp"
#include "hil/real/real_rig.hpp"
#include "io/environment.hpp"
#include "io/files.hpp"
#include "io/json.hpp"
#include "io/png.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"
#include "sim/nano/images/image.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;
using hil::Means;
using io::Json;

constexpr Option rig_option{
    "--rig", "RIG",
    "A pin file, a ready one such as pi5-2024, or emulated (default: $PLAYGRADE_RIG, else this Pi "
    "wired for the handout's board)"};
constexpr Option observe_option{"--observe", "MEANS",
                                "serial, edges or pixels (default: the best that there is)"};
constexpr Option bounce_option{"--bounce", "", "Let the buttons bounce as real switches do"};
constexpr Option screenshot_option{"--screenshot", "LCD.png", "Save the LCD as it is at the end"};

std::optional<std::string> rig_name(const Arguments& arguments) {
  if (auto name = arguments.find("--rig")) return name;
  const std::string variable = io::environment("PLAYGRADE_RIG");
  return variable.empty() ? std::nullopt : std::optional(variable);
}

bool is_emulated(const Arguments& arguments) {
  return rig_name(arguments) == "emulated";
}

std::optional<Means> means_asked(const Arguments& arguments) {
  const auto index =
      arguments.choice("--observe", {hil::means_names.begin(), hil::means_names.end()});
  return index ? std::optional(static_cast<Means>(*index)) : std::nullopt;
}

hil::Rig open_rig(const Arguments& arguments, std::optional<Means> means) {
  if (is_emulated(arguments)) return hil::emulated_rig(means == Means::pixels);
  hil::Rig rig = hil::open_real_rig(rig_name(arguments));
  if (means == Means::pixels && !rig.analyser)
    throw sim::InputError("seeing pixels takes a logic analyser; add [analyser] to the pin file");
  if (means == Means::edges && !rig.has_dc)
    throw sim::InputError("seeing edges takes a wire from PB0; add dc to [lines] in the pin file");
  return rig;
}

std::string read_flash_image(const std::string& path) {
  const std::string bytes = io::read_file(path, sim::nano::largest_image_file);
  return sim::naming_file(path, [&] { return sim::nano::load_image(bytes).flash; });
}

void print_item(std::string_view name, std::string_view text, std::string_view word = "ok") {
  print(fmt::format("{} {:<9} {}\n",
                    styled(fmt::format("{:<4}", word), word == "ok" ? Style::green : Style::yellow),
                    name, sim::printable(text)));
  flush_output();
}

void print_timing(const hil::Rig& rig) {
  const hil::Jitter jitter = hil::measure_jitter(rig);
  if (jitter.real_time) {
    print_item("priority", "real-time");
  } else {
    print_item("priority", "ordinary; for real-time, raise the limit rtprio to 40", "note");
  }
  const std::string text =
      fmt::format("{} of {} deadlines missed by over {:g} ms; median {:.3f} ms, worst {:.3f} ms",
                  jitter.late, jitter.deadlines, hil::in_ms(rig.late_limit),
                  hil::in_ms(jitter.median), hil::in_ms(jitter.worst));
  // A run has some hundred presses, and is tried only a few times.
  if (jitter.late * 100 > jitter.deadlines)
    throw hil::RigError(text + "; stop other work, or allow real-time priority");
  print_item("timing", text, jitter.late == 0 ? "ok" : "note");
}

void print_wiring(hil::Bench& bench) {
  const hil::Rig& rig = bench.rig();
  hil::test_wiring(bench, Means::serial);
  print_item("wiring", "RST, PA9, " + hil::pin_names(rig.wired));
  if (rig.has_dc) {
    hil::test_wiring(bench, Means::edges);
    print_item("edges", "DC shows drawing");
  }
  if (rig.analyser) {
    hil::test_wiring(bench, Means::pixels);
    print_item("pixels", "the analyser sees what is drawn");
  }
}

void install_and_start(hil::Bench& bench, const std::string& flash) {
  bench.install(flash);
  bench.restart(Means::serial);
  bench.finish();
}

Exit examine_rig(const Arguments& arguments) {
  hil::Bench bench(is_emulated(arguments) ? hil::emulated_rig(true) : open_rig(arguments, {}));
  for (const auto& [name, text] : bench.rig().parts) print_item(name, text);
  const Exit timing = attempt([&] { print_timing(bench.rig()); });
  std::string own = bench.read_flash(sim::nano::flash_size);
  own.erase(own.find_last_not_of('\xFF') + 1);
  const Exit wiring = attempt([&] { print_wiring(bench); });
  install_and_start(bench, own);
  print_item("flash", fmt::format("the board's own {} bytes are back, and read back", own.size()));
  return std::max(timing, wiring);
}

Exit flash(const Arguments& arguments) {
  const std::string image = read_flash_image(arguments["IMAGE"]);
  hil::Bench bench(open_rig(arguments, {}));
  install_and_start(bench, image);
  print(fmt::format("{}: {} bytes flashed and read back, and the {}board reset\n",
                    sim::printable(arguments["IMAGE"]), image.size(),
                    is_emulated(arguments) ? "emulated " : ""));
  return Exit::done;
}

// Writes -o and --screenshot, and prints how the run ended.
void show_run(const Arguments& arguments, const replays::Replay& replay,
              const sim::Observation& end) {
  if (const auto path = arguments.find("-o")) replays::write_replay(*path, replay);
  if (const auto path = arguments.find("--screenshot")) io::write_png(*path, *end.picture);
  if (arguments.has("--json")) {
    return print(
        Json::object(
            {{"game", "nano"}, {"ticks", end.tick}, {"fields", end.fields}, {"text", end.text}})
            .dump());
  }
  print(fmt::format("nano: {}\n", duration_text(end.tick, 1)));
  print_fields(end.fields);
}

Exit run(const Arguments& arguments) {
  const sim::Script script = read_script(arguments["SCRIPT"], hil::board_game());
  const std::optional<std::string> image = arguments.find("--firmware");
  if (!image && is_emulated(arguments))
    throw sim::InputError("the emulated board starts erased; give --firmware IMAGE");
  const std::string flash = image ? read_flash_image(*image) : "";
  refuse_overwriting(arguments, {"-o", "--vcd", "--screenshot"},
                     {script.file, image.value_or(""), rig_name(arguments).value_or("")});
  std::optional<Means> asked = means_asked(arguments);
  if (arguments.has("--screenshot") && asked.value_or(Means::pixels) != Means::pixels)
    throw sim::InputError("--screenshot needs --observe pixels");
  if (arguments.has("--screenshot")) asked = Means::pixels;

  hil::Bench bench(open_rig(arguments, asked));
  const Means means = asked.value_or(bench.rig().analyser ? Means::pixels : Means::serial);
  sim::Setup setup = hil::board_game().setup();
  setup.settings.set("board", bench.rig().carrier);
  sim::apply_header(script.header, setup);
  apply_settings(arguments, setup.settings);
  hil::require_playable(script, setup, bench.rig(), means);
  if (image) bench.install(flash);

  const hil::ScriptRun played = run_script(bench, script, setup, means, arguments.has("--bounce"));
  const Exit exit = report_unmet(script, played.unmet);
  if (const auto path = arguments.find("--vcd"))
    io::write_file_atomically(*path, as_vcd(played.timeline));
  show_run(arguments, grading::observed_replay(played.recording), played.end);
  return exit;
}

Exit decode(const Arguments& arguments) {
  refuse_overwriting(arguments, {"-o", "--screenshot"}, {arguments["CAPTURE"]});
  hil::capture::Channels channels;
  for (auto [option, name] : {std::pair{"--sck", &channels.sck},
                              {"--mosi", &channels.mosi},
                              {"--dc", &channels.dc},
                              {"--rst", &channels.rst}}) {
    *name = arguments.find(option).value_or(*name);
  }
  constexpr std::int64_t highest_hz = 2'000'000'000;
  const auto source = open_capture(arguments["CAPTURE"], channels,
                                   arguments.number("--rate", 1, highest_hz).value_or(0));
  try {
    const auto [replay, end] = hil::record_capture(
        *source,
        {.rate = source->rate(),
         .spi_clock =
             arguments.number("--spi-clock", 1, highest_hz).value_or(hil::capture::usual_spi_clock),
         .already_running = arguments.has("--running")});
    show_run(arguments, replay, end);
  } catch (const hil::capture::CaptureError& error) {
    throw sim::InputError(fmt::format("{}: {}", arguments["CAPTURE"], error.what()));
  }
  return Exit::done;
}

// Says what is being played, and puts each check's timeline beside its replay.
class RigProgress final : public grading::Listener {
 public:
  explicit RigProgress(std::string folder) : folder_(std::move(folder)) {}

  void started(std::size_t total) override { total_ = total; }
  void playing(const std::string& id, std::string_view check) const {
    report(fmt::format("[{}/{}] {}: {}", done_ + 1, total_, id, check));
  }
  void keep(std::string_view check, const hil::Timeline& timeline) {
    timelines_[std::string(check)] = as_vcd(timeline);
  }

  void graded(const grading::SubmissionResult& result) override {
    ++done_;
    const auto with_replay = std::ranges::find_if(
        result.checks, [](const grading::CheckResult& check) { return check.replay.has_value(); });
    const auto timelines = std::exchange(timelines_, {});
    if (with_replay == result.checks.end()) return;
    const fs::path folder = (folder_ / *with_replay->replay).parent_path();
    for (const grading::CheckResult& check : result.checks) {
      const fs::path path = folder / (check.id + ".vcd");
      if (const auto timeline = timelines.find(check.id); timeline != timelines.end()) {
        io::write_file_atomically(path, timeline->second);
      } else {
        fs::remove(path);
      }
    }
  }

 private:
  fs::path folder_;
  std::size_t done_ = 0;
  std::size_t total_ = 1;
  std::map<std::string, std::string> timelines_;
};

Exit grade_on_rig(const Arguments& arguments) {
  const bool names_rubric = arguments.has("SUBMISSIONS");
  const std::string& handed_in = arguments[names_rubric ? "SUBMISSIONS" : "ASSIGNMENT"];
  const grading::Rubric plain =
      grading::load_rubric(names_rubric ? arguments["ASSIGNMENT"] : "sokoban");
  hil::require_firmware_rubric(plain);
  if (!io::file_exists(handed_in))
    throw sim::InputError(handed_in + ": there is no such image or folder");
  const bool is_class = fs::is_directory(handed_in) || grading::is_archive(handed_in);
  if (is_class && arguments.has("--hints"))
    throw sim::InputError("--hints is for one image; a class's go in DIR/hints/");
  for (const char* option :
       {"--only", "--roster", "--no-roster", "--groups", "--attempt", "--from"}) {
    if (!is_class && arguments.has(option))
      throw sim::InputError(fmt::format("{} is for a class, not one image", option));
  }
  const std::string folder = results_folder(arguments);
  const grading::Batch batch{.submissions = handed_in,
                             .output = folder,
                             .only = arguments.all("--only"),
                             .afresh = true,
                             .intake = intake_options(arguments)};
  refuse_overwriting(arguments, {"--junit"},
                     {handed_in, batch.intake.roster, rig_name(arguments).value_or("")});

  RigProgress progress(folder);
  const hil::GradingOptions options{
      .means = means_asked(arguments),
      .bounce = arguments.has("--bounce"),
      .on_start = [&](const std::string& id,
                      std::string_view check) { progress.playing(id, check); },
      .on_timeline = [&](std::string_view check,
                         const hil::Timeline& timeline) { progress.keep(check, timeline); }};
  hil::Bench bench(open_rig(arguments, options.means));
  const grading::Rubric rubric = hil::on_rig(plain, bench, options);
  const grading::Results results =
      is_class ? grade_class(rubric, batch, progress)
               : check_submission(rubric, handed_in, arguments.find("--hints"), folder);
  if (!is_class) progress.graded(results.submissions.front());

  const std::string junit = arguments.find("--junit").value_or(fs::path(folder) / "junit.xml");
  const grading::Results gate = hil::as_gate(results);
  io::write_file_atomically(junit, as_junit(gate));
  print(arguments.has("--json") ? as_json(results)
        : is_class              ? class_text(results)
                                : submission_text(results.submissions.front(), folder));
  if (is_class) offer_report(folder, cores());
  if (gate.has(grading::Verdict::fail))
    report(fmt::format("Not every check that the rig was to play has passed; see {}", junit));
  return exit_of(gate);
}

}  // namespace

Command hil_command() {
  return {
      .name = "hil",
      .help = "Test a real Longan Nano from a Raspberry Pi",
      .subcommands = {
          {.name = "doctor",
           .help = "Check the chip, permissions, timing and every wire",
           .options = {rig_option},
           .run = examine_rig},
          {.name = "flash",
           .help = "Flash the board, read it back and reset it",
           .arguments = {{"IMAGE", "An ELF, bin or Intel HEX file"}},
           .options = {rig_option},
           .run = flash},
          {.name = "run",
           .help = "Reset the board and play a script on it",
           .arguments = {{"SCRIPT", "An input script, or - for standard input"}},
           .options = {rig_option,
                       {"--firmware", "IMAGE", "Flash this first"},
                       set_option,
                       observe_option,
                       bounce_option,
                       replay_option,
                       {"--vcd", "FILE.vcd", "Write the timeline, as it really was, to this file"},
                       screenshot_option,
                       json_option},
           .run = run},
          {.name = "grade",
           .help = "Grade an image, or a folder of submissions, on the emulator and then the board",
           .arguments =
               {{"ASSIGNMENT",
                 "sokoban or a RUBRIC.toml. A lone argument is taken as SUBMISSIONS, for sokoban"},
                {"SUBMISSIONS",
                 "An image, an LMS's download, or a folder with a file or a folder for "
                 "each student",
                 Argument::Count::optional}},
           .options = {rig_option,
                       observe_option,
                       bounce_option,
                       results_option,
                       {"--junit", "FILE", "Where the JUnit XML goes (default: DIR/junit.xml)"},
                       {"--hints", "FILE", "For one image: what Playgrade could not work out"},
                       {"--only", "ID", "Regrade this submission, and keep the others' results",
                        true},
                       roster_option,
                       no_roster_option,
                       groups_option,
                       attempt_option,
                       lms_option,
                       json_option},
           .run = grade_on_rig},
          {.name = "decode",
           .help = "Rebuild the LCD's pictures from a logic analyser's saved capture",
           .arguments = {{"CAPTURE", "A sigrok session (.sr), or raw binary"}},
           .options = {{"--sck", "CHANNEL", "The channel on PA5 (default: 0)"},
                       {"--mosi", "CHANNEL", "The channel on PA7 (default: 1)"},
                       {"--dc", "CHANNEL", "The channel on PB0 (default: 2)"},
                       {"--rst", "CHANNEL", "The channel on PB1, if there is one"},
                       {"--rate", "HZ", "For raw binary: samples a second"},
                       {"--spi-clock", "HZ", "The fastest SPI clock (default: 13500000)"},
                       {"--running", "", "The LCD was set up before the capture began"},
                       replay_option,
                       screenshot_option,
                       json_option},
           .run = decode}}};
}

}  // namespace cli
