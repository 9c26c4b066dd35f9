#include "cli/window_commands.hpp"

#include <filesystem>
#include <system_error>

#include "cli/game_options.hpp"
#include "io/program.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* viewer_name = "playgrade-view";

}  // namespace

Command view_syntax(Exit (*run)(const Arguments&)) {
  return {.name = "view",
          .help = "Watch replays in a window, or export a picture or a clip",
          .arguments = {{"REPLAY", "Several make a queue", Argument::Count::one_or_more}},
          .options = {{"--at", "TICK", "Open paused at this tick (default: that of its verdict)"},
                      {"--beside", "REPLAY", "Play this one in step, from the first difference"},
                      {"--speed", "X", "From 0.1 to 32 times real time"},
                      {"--export", "FILE", "With no window: a .png of one tick, or a .webp clip"},
                      {"--from", "TICK", "Where a clip starts"},
                      {"--to", "TICK", "Where a clip ends"},
                      {"--size", "WxH", "Of an export (default: 1280x720, and 640x360 for a clip)"},
                      {"--with-controls", "", "Export the caption, timeline and inspector too"},
                      player_option,
                      database_option,
                      {replay_option.names, replay_option.value_name,
                       "Write a game that you take over to this file"}},
          .run = run};
}

Command play_syntax(Exit (*run)(const Arguments&)) {
  return {.name = "play",
          .help = "Play a game yourself",
          .arguments = {{"GAME",
                         "See 'playgrade games' (default: choose in the window); with "
                         "--submission, also the path of a RUBRIC.toml",
                         Argument::Count::optional}},
          .options = {{"--terminal", "", "For rpg: play in this terminal, by keyboard or pipe"},
                      {"--submission", "PATH", "Play a student's program, and record a route"},
                      {"--hints", "FILE", "That submission's hints"},
                      {"--script", "FILE", "Save what you play as a script, to make a check of"},
                      seed_option,
                      set_option,
                      level_option,
                      firmware_option,
                      player_option,
                      database_option,
                      replay_option},
          .run = run};
}

std::optional<std::string> find_viewer() {
  std::error_code unknown;
  std::vector<std::string> folders = io::path_folders();
  const fs::path own = fs::read_symlink("/proc/self/exe", unknown);
  if (!unknown) folders.insert(folders.begin(), own.parent_path());
  return io::find_program(viewer_name, folders);
}

void hand_over_to_viewer(const std::string& command, const Arguments& arguments) {
  const std::optional<std::string> viewer = find_viewer();
  std::vector<std::string> words{viewer.value_or(""), command};
  words.insert(words.end(), arguments.words.begin(), arguments.words.end());
  if (viewer) io::become_program(words);
  throw std::system_error(viewer ? errno : ENOENT, std::generic_category(),
                          "cannot start playgrade-view, which should be beside playgrade");
}

}  // namespace cli
