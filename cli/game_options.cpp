#include "cli/game_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "cli/table.hpp"
#include "io/charset.hpp"
#include "io/files.hpp"
#include "replays/level_file.hpp"
#include "replays/replay_file.hpp"
#include "replays/saves.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"
#include "sim/nano/images/image.hpp"

namespace cli {
namespace {

constexpr std::size_t most_script_bytes = 16 << 20;

// Named by its content, so that it can replace nothing but itself.
void rescue_replay(const replays::Session& session) {
  const std::string bytes = replays::encode_replay(session.replay());
  const std::string path =
      fmt::format("{}-{}.replay", session.info().name, sim::hash_text(sim::hash_bytes(bytes)));
  io::write_file_atomically(path, bytes);
  report(fmt::format("playgrade: the replay is kept as {}", path));
}

KeptGame keep(const Arguments& arguments, const replays::Session& session,
              const replays::Player& player, bool stores) {
  const auto output = arguments.find("-o");
  const Exit written = attempt([&] {
    if (output) replays::write_replay(*output, session.replay());
  });
  KeptGame result{written};
  if (!stores) return result;
  const Exit stored = attempt([&] {
    replays::Scoreboard scoreboard(scoreboard_file(arguments));
    result.run = scoreboard.add(session, player);
  });
  result.exit = std::max(written, stored);
  const bool is_written = output && written == Exit::done;
  if (!is_written && stored != Exit::done) attempt([&] { rescue_replay(session); });
  return result;
}

}  // namespace

void apply_seed_and_settings(const Arguments& arguments, sim::Setup& setup) {
  if (const auto text = arguments.find("--seed")) {
    const auto seed = sim::parse_unsigned(*text);
    if (!seed) {
      throw sim::InputError(fmt::format("--seed must be a whole number from 0 to 2^64 - 1, not {}",
                                        sim::excerpt(*text)));
    }
    setup.seed = *seed;
  }
  apply_settings(arguments, setup.settings);
}

void apply_settings(const Arguments& arguments, sim::Settings& settings) {
  for (const std::string_view assignment : arguments.all("--set")) {
    const std::size_t sign = assignment.find('=');
    if (sign == std::string_view::npos) {
      throw sim::InputError(
          fmt::format("--set takes NAME=VALUE, not {}", sim::excerpt(assignment)));
    }
    settings.set(sim::trimmed(assignment.substr(0, sign)),
                 sim::trimmed(assignment.substr(sign + 1)));
  }
}

std::string scoreboard_file(const Arguments& arguments) {
  return replays::scoreboard_path(arguments.find("--db"));
}

sim::Script read_script(const std::string& path, const sim::GameInfo& game) {
  const std::string name = path == "-" ? "<stdin>" : path;
  const std::string bytes = path == "-" ? io::read_standard_input(most_script_bytes)
                                        : io::read_file(path, most_script_bytes);
  if (replays::looks_like_replay(bytes)) {
    throw sim::InputError(fmt::format(
        "{}: this is a replay; 'playgrade replay script' turns it into a script", name));
  }
  return sim::parse_script(io::decode_text(bytes, name), name, game);
}

Exit report_unmet(const sim::Script& script, const std::vector<sim::UnmetExpectation>& unmet) {
  for (const auto& [line, tick, message, is_unknown] : unmet) {
    report(fmt::format("{}:{}: {} (tick {})", script.file, line, message, tick));
  }
  return unmet.empty() ? Exit::done : Exit::failed;
}

void print_fields(const sim::Fields& fields) {
  Table table({{""}, {""}});
  for (const auto& [name, value] : fields) table.add({"  " + name, sim::to_text(value)});
  print(table.text());
}

std::string read_firmware(const Arguments& arguments, const sim::GameInfo& game) {
  const auto image = arguments.find("--firmware");
  if (image.has_value() != game.takes_firmware) {
    throw sim::InputError(
        fmt::format("{} {}", game.name, image ? "takes no --firmware" : "needs --firmware IMAGE"));
  }
  return image ? io::read_file(*image, sim::nano::largest_image_file) : "";
}

Exit keep_run(const Arguments& arguments, const replays::Session& session,
              const replays::Player& player) {
  return keep(arguments, session, player, !session.rounds().empty()).exit;
}

KeptGame keep_played_game(const Arguments& arguments, const replays::Session& session) {
  return keep(arguments, session, {replays::player_name(arguments.find("--player"))},
              session.game().tick() > 0);
}

void check_game_can_be_kept(const Arguments& arguments, const std::vector<std::string>& inputs) {
  replays::player_name(arguments.find("--player"));
  const std::string database = scoreboard_file(arguments);
  const replays::Scoreboard opened(database);
  const auto output = arguments.find("-o");
  if (!output) return;
  refuse_overwriting(*output, inputs);
  refuse_overwriting(*output, {database});
  const std::string folder = std::filesystem::path(*output).parent_path();
  if (!folder.empty() && !io::file_exists(folder)) {
    throw sim::InputError(fmt::format("{}: cannot write it: there is no such folder", *output));
  }
}

replays::Session start_played_game(const Arguments& arguments, const sim::GameInfo& game,
                                   sim::Setup setup) {
  apply_seed_and_settings(arguments, setup);
  std::vector<std::string> inputs{arguments.find("--firmware").value_or("")};
  if (const auto flag = arguments.find("--level")) {
    const replays::LevelFile level = replays::locate_level(*flag);
    setup.level = level.read(game);
    inputs.push_back(level.path);
  }
  setup.firmware = read_firmware(arguments, game);
  check_game_can_be_kept(arguments, inputs);
  const auto saves = replays::saves_in(scoreboard_file(arguments));
  return sim::naming_file(arguments.find("--firmware").value_or(""),
                          [&] { return replays::Session(game, std::move(setup), saves); });
}

}  // namespace cli
