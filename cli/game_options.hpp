#pragma once

#include "cli/command.hpp"
#include "replays/scoreboard.hpp"
#include "sim/core/game_info.hpp"
#include "sim/core/script_player.hpp"

// What the commands that play a game have in common.
namespace cli {

constexpr Option seed_option{
    "--seed", "N", "The seed of the game's randomness (default: 0 for run, and any for play)"};
constexpr Option set_option{"--set", "NAME=VALUE", "Change a setting; see 'games GAME'", true};
constexpr Option level_option{"--level", "FILE[:N]", "Play level N of a file (default: the first)"};
constexpr Option firmware_option{"--firmware", "IMAGE", "For nano: an ELF, bin or Intel HEX file"};
constexpr Option replay_option{"-o,--output", "FILE.replay", "Write the replay to this file"};

// Applies --seed and --set.
void apply_seed_and_settings(const Arguments& arguments, sim::Setup& setup);
void apply_settings(const Arguments& arguments, sim::Settings& settings);

// That of --db, or else the usual one.
std::string scoreboard_file(const Arguments& arguments);

// From a file, or from standard input for "-".
sim::Script read_script(const std::string& path, const sim::GameInfo& game);

// Reports each with its line, and gives the status that follows.
Exit report_unmet(const sim::Script& script, const std::vector<sim::UnmetExpectation>& unmet);

// How a run ended: a line for each field.
void print_fields(const sim::Fields& fields);

// The bytes of --firmware, which a game must be given if and only if it takes one.
std::string read_firmware(const Arguments& arguments, const sim::GameInfo& game);

// Writes the replay to -o, and stores the run in the scoreboard of --db if a round has ended. Each
// failure is reported and stops nothing else; a replay with nowhere to go lands in this folder.
Exit keep_run(const Arguments& arguments, const replays::Session& session,
              const replays::Player& player);

// A person's game cannot be run again, so it is stored even if no round has ended.
struct KeptGame {
  Exit exit = Exit::done;
  std::optional<std::int64_t> run;  // Its number in the scoreboard.
};
KeptGame keep_played_game(const Arguments& arguments, const replays::Session& session);

// Throws InputError now, so that nobody plays for an hour and then finds that it cannot be kept.
void check_game_can_be_kept(const Arguments& arguments,
                            const std::vector<std::string>& inputs = {});

// A game for a person: `setup` with the options applied, and with the saves of --db.
replays::Session start_played_game(const Arguments& arguments, const sim::GameInfo& game,
                                   sim::Setup setup);

}  // namespace cli
