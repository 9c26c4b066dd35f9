#include "replays/saves.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "cli/command.hpp"
#include "cli/game_options.hpp"
#include "cli/table.hpp"
#include "io/charset.hpp"
#include "io/files.hpp"
#include "io/json.hpp"
#include "replays/scoreboard.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"
#include "sim/games/rpg/save.hpp"

namespace cli {
namespace {

using io::Json;
using sim::rpg::most_save_bytes;

replays::Saves open_saves(const Arguments& arguments) {
  return replays::Saves(scoreboard_file(arguments));
}

Json as_json(const replays::Save& save) {
  Json row = Json::object({{"name", save.name}});
  sim::Fields fields;
  try {
    sim::rpg::read_save(save.contents, save.name)->save(fields);
  } catch (const sim::InputError&) {
    // One damaged save must not hide the others: it is listed with no fields.
  }
  for (const std::string_view name : {"type", "level", "wins", "losses"}) {
    row.set(name, fields.empty() ? Json() : Json(*fields.find(name)));
  }
  row.set("saved_at", save.saved_at);
  row.set("damaged", fields.empty());
  return row;
}

Exit list_saves(const Arguments& arguments) {
  const std::vector<replays::Save> saves = open_saves(arguments).list();
  if (arguments.has("--json")) {
    Json list = Json::array();
    for (const replays::Save& save : saves) list.push(as_json(save));
    print(list.dump());
  } else if (saves.empty()) {
    print("No saves yet. Make one in 'playgrade play rpg --terminal'.\n");
  } else {
    Table table({{"name"}, {"character"}, {"saved"}});
    for (const replays::Save& save : saves) {
      table.add({save.name, sim::rpg::describe_save(save.contents), save.saved_at});
    }
    print(table.text());
  }
  return Exit::done;
}

[[noreturn]] void refuse_name(replays::Saves& saves, const std::string& name) {
  constexpr std::size_t most_names_shown = 20;
  const std::vector<replays::Save> all = saves.list();
  if (all.empty() || all.size() > most_names_shown) {
    throw sim::InputError(
        fmt::format("no save is named {}; see 'playgrade saves'", sim::excerpt(name)));
  }
  throw sim::InputError(sim::unknown_name("save", name, sim::names_of(all, &replays::Save::name)));
}

bool holds_something_else(const std::string& file, const std::string& contents) {
  std::error_code missing;
  const auto size = std::filesystem::file_size(file, missing);
  if (missing || size == 0) return false;
  return size != contents.size() || io::read_file(file, size) != contents;
}

Exit export_save(const Arguments& arguments) {
  replays::Saves saves = open_saves(arguments);
  const std::string& name = arguments["NAME"];
  const auto contents = saves.find(name);
  if (!contents) refuse_name(saves, name);
  sim::rpg::read_save(*contents, fmt::format("the save {}", sim::excerpt(name)));

  const std::string file = arguments.find("-o").value_or("-");
  if (file == "-") {
    print(*contents);
  } else if (io::is_same_file(file, scoreboard_file(arguments))) {
    throw sim::InputError(fmt::format("{}: that is the scoreboard; choose another file", file));
  } else if (!arguments.has("--replace") && holds_something_else(file, *contents)) {
    throw sim::InputError(fmt::format("{}: the file exists; add --replace to overwrite it", file));
  } else {
    io::write_file_atomically(file, *contents);
  }
  return Exit::done;
}

Exit import_save(const Arguments& arguments) {
  const std::string& file = arguments["FILE"];
  const std::string source = file == "-" ? "standard input" : file;
  const std::string bytes =
      file == "-" ? io::read_standard_input(most_save_bytes) : io::read_file(file, most_save_bytes);
  sim::rpg::Fighter character = sim::rpg::read_save(io::decode_text(bytes, source), source);
  if (const auto name = arguments.find("--name")) {
    const std::string fault = sim::rpg::name_fault(*name);
    if (!fault.empty()) throw sim::InputError("--name: " + fault);
    character->rename(*name);
  }

  replays::Saves saves = open_saves(arguments);
  const std::string contents = sim::rpg::write_save(*character);
  auto other = saves.store(contents);
  if (other && arguments.has("--replace")) {
    other = saves.store(contents, sim::rpg::fingerprint(*other));
  }
  if (other) {
    throw sim::InputError(fmt::format(
        "another {} is already saved ({}); keep both with --name NAME, or add --replace",
        sim::excerpt(character->name()), sim::rpg::describe_save(*other)));
  }
  print(fmt::format("Imported {}: {}\n", character->name(), sim::rpg::summary(*character)));
  return Exit::done;
}

Exit delete_save(const Arguments& arguments) {
  replays::Saves saves = open_saves(arguments);
  const std::string& name = arguments["NAME"];
  if (!saves.remove(name)) refuse_name(saves, name);
  print(fmt::format("Deleted {}\n", sim::printable(name)));
  return Exit::done;
}

}  // namespace

Command saves_command() {
  constexpr Argument name{"NAME", "The character's name"};
  return {.name = "saves",
          .help = "List, export, import and delete the RPG's saved characters",
          .options = {database_option, json_option},
          .run = list_saves,
          .subcommands = {
              {.name = "list",
               .help = "List the saves, as with no subcommand",
               .options = {database_option, json_option},
               .run = list_saves},
              {.name = "export",
               .help = "Write a save as a text file",
               .arguments = {name},
               .options = {{"-o,--output", "FILE", "Where to write it (default: standard output)"},
                           {"--replace", "", "Overwrite a file that holds something else"},
                           database_option},
               .run = export_save},
              {.name = "import",
               .help = "Add a save from a file",
               .arguments = {{"FILE", "An exported save, or - for standard input"}},
               .options = {{"--name", "NAME", "Give the character another name"},
                           {"--replace", "", "Overwrite another save that has the name"},
                           database_option},
               .run = import_save},
              {.name = "delete",
               .help = "Delete a save",
               .arguments = {name},
               .options = {database_option},
               .run = delete_save}}};
}

}  // namespace cli
