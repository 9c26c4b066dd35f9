#include "cli/parser.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/output.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

// CLI11 is slow to compile, so this is the one file that includes it. Every value stays text.
namespace cli {
namespace {

CLI::Option* declare(CLI::App& app, const Argument& argument) {
  using Count = Argument::Count;
  CLI::Option* added = app.add_option(std::string(argument.name))->type_name("");
  added->description(std::string(argument.help));
  added->required(argument.count == Count::one || argument.count == Count::one_or_more);
  if (argument.count == Count::one_or_more || argument.count == Count::any)
    added->expected(1, -1)->allow_extra_args();
  return added;
}

CLI::Option* declare(CLI::App& app, const Option& option) {
  const std::string names(option.names);
  CLI::Option* added = option.value_name.empty()
                           ? app.add_flag(names)->disable_flag_override()
                           : app.add_option(names)->type_name(std::string(option.value_name));
  return added->take_all()->description(std::string(option.help));
}

// CLI11 splits a word such as "[a,b]" into a list, so those get a byte that no real word can hold.
void shield(std::string& word) {
  if (word.starts_with('[') && word.ends_with(']')) word.push_back('\0');
}

std::vector<std::string> unshielded(std::vector<std::string> words) {
  for (std::string& word : words) std::erase(word, '\0');
  return words;
}

const Command* find_subcommand(const Command& command, std::string_view name) {
  for (const Command& subcommand : command.subcommands) {
    if (subcommand.name == name) return &subcommand;
  }
  return nullptr;
}

// How many words the option takes up, or 0 if `word` is not one of the command's options.
int option_length(const Command& command, std::string_view word) {
  const std::string_view name = word.substr(0, word.find('='));
  for (const Option& option : command.options) {
    const std::size_t comma = option.names.find(',');
    if (name == option.names.substr(0, comma) || name == option.names.substr(comma + 1)) {
      return option.value_name.empty() || name != word ? 1 : 2;
    }
  }
  return 0;
}

std::vector<std::string_view> option_names(const Command& command) {
  std::vector<std::string_view> names;
  for (const Option& option : command.options) {
    const std::size_t comma = option.names.find(',');
    names.push_back(option.names.substr(0, comma));
    if (comma != std::string_view::npos) names.push_back(option.names.substr(comma + 1));
  }
  names.emplace_back("--help");
  return names;
}

// `word` is one that the command has no place for, or empty if a subcommand is missing.
[[noreturn]] void refuse(const Command& command, const std::string& title, std::string_view word) {
  if (word.size() > 1 && word.starts_with('-')) {
    throw sim::InputError(sim::unknown_name("option", word, option_names(command)));
  }
  if (command.run) {
    throw sim::InputError(
        fmt::format("unexpected argument {}; see '{} --help'", sim::excerpt(word), title));
  }
  const auto names = sim::names_of(command.subcommands, &Command::name);
  if (!word.empty()) throw sim::InputError(sim::unknown_name("command", word, names));
  throw sim::InputError(
      fmt::format("name a command: {}; see '{} --help'", sim::joined(names), title));
}

Exit parse_and_run_one(const Command& command, const std::string& title,
                       std::vector<std::string> words) {
  CLI::App app{std::string(command.help), title};
  app.allow_extras();
  app.set_version_flag("--version", "playgrade " PLAYGRADE_VERSION)
      ->group(title == "playgrade" ? "Options" : "");
  std::vector<std::pair<std::string_view, CLI::Option*>> declared;
  declared.reserve(command.arguments.size() + command.options.size());
  for (const Argument& each : command.arguments)
    declared.emplace_back(each.name, declare(app, each));
  for (const Option& each : command.options) declared.emplace_back(each.names, declare(app, each));
  for (const Command& each : command.subcommands) {
    app.add_subcommand(std::string(each.name), std::string(each.help));  // For the help alone.
  }

  Arguments arguments;
  arguments.words = words;
  std::ranges::for_each(words, shield);
  std::reverse(words.begin(), words.end());
  try {
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return Exit::done;
  } catch (const CLI::CallForVersion& version) {
    print(fmt::format("{}\n", version.what()));
    return Exit::done;
  } catch (const CLI::ParseError& error) {
    throw sim::InputError(fmt::format("{}; see '{} --help'", error.what(), title));
  }
  for (const std::string& extra : unshielded(app.remaining())) {
    if (extra != "--") refuse(command, title, extra);
  }
  if (!command.run || !app.get_subcommands().empty()) refuse(command, title, "");

  for (const auto& [names, option] : declared) arguments.add(names, unshielded(option->results()));
  for (const Option& option : command.options) {
    if (!option.repeats && !option.value_name.empty() && arguments.all(option.names).size() > 1) {
      throw sim::InputError(fmt::format("{} is given more than once", option.names));
    }
  }
  return command.run(arguments);
}

}  // namespace

Exit parse_and_run(const Command& program, const std::vector<std::string>& words) {
  const Command* command = &program;
  std::string title(program.name);
  const bool wants_help = !words.empty() && words[0] == "help";
  auto word = words.begin() + (wants_help ? 1 : 0);
  std::vector<std::string> rest;  // Options may come before a subcommand, and are passed on to it.
  while (word != words.end()) {
    if (const Command* subcommand = find_subcommand(*command, *word)) {
      command = subcommand;
      title += " " + *word++;
      continue;
    }
    int length = option_length(*command, *word);
    if (length == 0) break;
    for (; length > 0 && word != words.end(); --length) rest.push_back(*word++);
  }
  if (word != words.end() && !command->run && !word->starts_with('-')) {
    refuse(*command, title, *word);
  }
  if (wants_help) return parse_and_run_one(*command, title, {"--help"});
  rest.insert(rest.end(), word, words.end());
  return parse_and_run_one(*command, title, rest);
}

}  // namespace cli
