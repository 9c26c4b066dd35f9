#include "sim/core/script.hpp"

#include <fmt/core.h>

#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/lurd.hpp"
#include "sim/core/script_conditions.hpp"
#include "sim/core/script_values.hpp"
#include "sim/core/script_words.hpp"
#include "sim/core/text.hpp"

namespace sim {
namespace {

constexpr std::size_t deepest_repeat = 32;
constexpr std::size_t most_settings = 1000;
constexpr std::size_t most_taps = 500'000;

class Parser {
 public:
  Parser(std::string_view file, const GameInfo& game) : game_(game) { script_.file = file; }

  Script parse(std::string_view text) && {
    const std::vector<std::string_view> lines = split_lines(text);
    script_.commands.reserve(lines.size());
    for (const std::string_view line : lines) {
      ++line_;
      try {
        read_line(line);
      } catch (const InputError& error) {
        throw InputError(script_.file, line_, error.what());
      }
    }
    if (!open_.empty()) throw InputError(script_.file, open_.back().line, "repeat has no end");
    if (script_.header.level && script_.header.level->text.empty()) {
      throw InputError(script_.file, level_line_,
                       "expected a file after level, or rows below it that start with |");
    }
    return std::move(script_);
  }

  static std::vector<std::string_view> keyword_names() {
    return names_of(keywords(), &Keyword::name);
  }

 private:
  struct Keyword {
    std::string_view name;
    bool in_header;
    void (Parser::*read)(ScriptWords&);
  };

  static const std::vector<Keyword>& keywords() {
    static const std::vector<Keyword> all{
        {"game", true, &Parser::game},        {"seed", true, &Parser::seed},
        {"rules", true, &Parser::rules},      {"level", true, &Parser::level},
        {"set", true, &Parser::set},          {"tap", false, &Parser::tap},
        {"hold", false, &Parser::hold},       {"press", false, &Parser::press},
        {"release", false, &Parser::release}, {"wait", false, &Parser::wait},
        {"click", false, &Parser::click},     {"type", false, &Parser::type},
        {"moves", false, &Parser::moves},     {"send", false, &Parser::send},
        {"repeat", false, &Parser::repeat},   {"end", false, &Parser::end},
        {"mark", false, &Parser::mark},       {"expect", false, &Parser::expect},
        {"await", false, &Parser::await},     {"enter", false, &Parser::enter},
        {"begin", false, &Parser::begin}};
    return all;
  }

  void read_line(std::string_view line) {
    if (trimmed(line).starts_with('|')) return level_row(line.substr(line.find('|') + 1));
    ScriptWords words(line);
    if (words.done()) return;
    const std::string name = lower_case(words.word("a command"));
    for (const Keyword& keyword : keywords()) {
      if (keyword.name != name) continue;
      if (keyword.in_header && past_header_) {
        throw InputError(fmt::format("{} belongs in the header, before the first command", name));
      }
      past_header_ = !keyword.in_header;
      (this->*keyword.read)(words);
      return words.finish();
    }
    throw InputError(unknown_name("command", name, keyword_names()));
  }

  void game(ScriptWords& words) {
    const std::string named = lower_case(words.word("a game's name"));
    // A board runs whichever game its firmware holds.
    if (named != game_.name && !game_.takes_firmware) {
      throw InputError(fmt::format("this script is for {}, not {}", excerpt(named), game_.name));
    }
  }

  void seed(ScriptWords& words) {
    const std::string_view word = words.word("a seed");
    script_.header.seed = parse_unsigned(word);
    if (!script_.header.seed) {
      throw InputError(
          fmt::format("the seed must be a whole number from 0 to 2^64 - 1, not {}", excerpt(word)));
    }
  }

  void rules(ScriptWords& words) {
    const std::string_view word = words.word("a rules version");
    const auto version = parse_integer(word);
    if (!version || *version < 1 || *version > game_.rules_version) {
      throw InputError(fmt::format("this Playgrade knows rules 1 to {} of {}, not {}",
                                   game_.rules_version, game_.name, excerpt(word)));
    }
    script_.header.rules_version = static_cast<int>(*version);
  }

  void level(ScriptWords& words) {
    if (!game_.read_level) throw InputError(fmt::format("{} takes no level", game_.name));
    if (level_line_ > 0) throw InputError("a script has one level at the most");
    level_line_ = line_;
    if (words.done()) {
      script_.header.level.emplace();
    } else {
      script_.header.level_file = words.text("a file");
    }
  }

  // Rows below a `level` line make what stood on that line a title, not a file.
  void level_row(std::string_view row) {
    Script::Header& header = script_.header;
    if (level_line_ == 0 || past_header_) throw InputError("a row with | must follow a level line");
    if (header.level_file) header.level = Level{*header.level_file, ""};
    header.level_file.reset();
    header.level->text.append(row).push_back('\n');
  }

  void set(ScriptWords& words) {
    std::string name(words.word("a setting and its value"));
    const std::size_t sign = name.find('=');
    words.run_of("=");
    std::string value = sign != name.npos && sign + 1 < name.size()
                            ? name.substr(sign + 1)
                            : words.text("a value for the setting");
    name.resize(std::min(sign, name.size()));
    Settings(game_.settings).set(name, value);
    if (script_.header.settings.size() == most_settings) {
      throw InputError(fmt::format("more than {} set lines", most_settings));
    }
    script_.header.settings.push_back({std::move(name), std::move(value)});
  }

  KeySet key(ScriptWords& words) const { return game_.key(words.word("a key")); }

  // A whole keyboard has more keys than a KeySet has bits, so the rest are typed. Only a game of
  // which nothing is known has one.
  Input keystroke(ScriptWords& words) const {
    const std::string_view name = words.word("a key");
    if (game_.takes_text && !game_.make && !index_of(game_.keys, name)) {
      if (name.size() == 1) return {.text = std::string(name)};
      if (const auto index =
              index_of({"escape", "esc", "tab", "backspace", "return", "space"}, name)) {
        return {.text = std::string(1, "\x1b\x1b\t\b\n "[*index])};
      }
    }
    return {.keys = game_.key(name)};
  }

  void tap(ScriptWords& words) {
    Script::Taps taps{{keystroke(words)}};
    if (!words.done()) {
      const std::string_view written = words.peek();
      if (words.run_of("xX").size() != 1) {
        throw InputError(fmt::format("expected a count such as x3, not {}", excerpt(written)));
      }
      taps.times = read_count(words.word("a count after the x"));
    }
    add_taps(std::move(taps));
  }

  void hold(ScriptWords& words) {
    const KeySet keys = key(words);
    add(Script::Hold{keys, read_time(words, game_)});
  }

  void press(ScriptWords& words) { add(Script::Send{{.keys = key(words)}}); }
  void release(ScriptWords& words) { add(Script::Release{key(words)}); }
  void wait(ScriptWords& words) { add(Script::Hold{0, read_time(words, game_)}); }
  void mark(ScriptWords& words) { add(Script::Mark{words.text("the marker's text")}); }
  void expect(ScriptWords& words) { add(read_condition(words, game_, false)); }
  void await(ScriptWords& words) { add(read_condition(words, game_, true)); }

  void begin(ScriptWords& /*words*/) {
    if (!script_.commands.empty() || !open_.empty()) {
      throw InputError("begin must be the first command");
    }
    add(Script::Begin{});
  }

  void click(ScriptWords& words) {
    const bool is_a_place = words.done() || words.peek().find_first_of("0123456789+-") == 0;
    if (is_a_place || !game_.takes_clicks) {
      return add_taps({{Input{.click = read_point(words, game_)}}});
    }
    std::string label = words.is_at_quote() ? words.quoted() : words.text("a label");
    if (trimmed(label).empty()) throw InputError("the label is empty");
    add(Script::Click{std::move(label)});
  }

  std::string typed_text(ScriptWords& words) const {
    if (!game_.takes_text) throw InputError(fmt::format("{} takes no typed text", game_.name));
    return words.text("the text to type");
  }

  static Script::Taps typing(std::string_view text) {
    Script::Taps taps;
    while (!text.empty() && taps.inputs.size() <= most_taps) {
      taps.inputs.push_back({.text = std::string(take_character(text))});
    }
    return taps;
  }

  void type(ScriptWords& words) { add_taps(typing(typed_text(words))); }

  void enter(ScriptWords& words) {
    Script::Taps taps = typing(words.done() && game_.takes_text ? "" : typed_text(words));
    taps.inputs.push_back(index_of(game_.keys, "enter") ? Input{.keys = game_.key("enter")}
                                                        : Input{.text = "\n"});
    add_taps(std::move(taps));
  }

  void moves(ScriptWords& words) {
    Script::Taps taps;
    for (const char move : expand_lurd(words.text("moves, such as rru3l"))) {
      taps.inputs.push_back({.keys = game_.key(lurd_key(move))});
    }
    add_taps(std::move(taps));
  }

  void send(ScriptWords& words) {
    const std::string kind = lower_case(words.word("click, text or data"));
    Input input;
    if (kind == "click") {
      input.click = read_point(words, game_);
    } else if (kind == "text") {
      input.text = typed_text(words);
    } else if (kind == "data") {
      input.data = words.text("the data to send");
    } else {
      throw InputError(unknown_name("kind of input", kind, {"click", "text", "data"}));
    }
    add(Script::Send{std::move(input)});
  }

  void repeat(ScriptWords& words) {
    if (open_.size() == deepest_repeat) {
      throw InputError(fmt::format("repeats nest {} deep at the most", deepest_repeat));
    }
    open_.push_back({line_, Script::Repeat{read_count(words.word("a count")), {}}});
  }

  void end(ScriptWords& /*words*/) {
    if (open_.empty()) throw InputError("end has no repeat");
    Script::Command closed = std::move(open_.back());
    open_.pop_back();
    block().push_back(std::move(closed));
  }

  void add_taps(Script::Taps taps) {
    taps_ += taps.inputs.size();
    if (taps_ > most_taps) throw InputError(fmt::format("more than {} taps", most_taps));
    add(std::move(taps));
  }

  template <class Action>
  void add(Action action) {
    block().push_back({line_, std::move(action)});
  }

  std::vector<Script::Command>& block() {
    return open_.empty() ? script_.commands : std::get<Script::Repeat>(open_.back().action).body;
  }

  const GameInfo& game_;
  Script script_;
  std::vector<Script::Command> open_;  // The repeats that have not ended yet.
  std::size_t taps_ = 0;
  int line_ = 0;
  int level_line_ = 0;
  bool past_header_ = false;
};

}  // namespace

Script parse_script(std::string_view bytes, std::string_view file, const GameInfo& game) {
  return Parser(file, game).parse(plain_text(bytes, file));
}

Script::Expect parse_expectation(std::string_view text, const GameInfo& game) {
  ScriptWords words(text);
  Script::Expect expect = read_field_condition(words, game);
  words.finish();
  return expect;
}

Script::Description parse_description(std::string_view text) {
  ScriptWords words(text);
  Script::Description description = read_description(words);
  words.finish();
  return description;
}

std::vector<const Script::Command*> expectations_in(const std::vector<Script::Command>& commands) {
  std::vector<const Script::Command*> found;
  for (const Script::Command& command : commands) {
    if (std::holds_alternative<Script::Expect>(command.action)) found.push_back(&command);
    const auto* repeat = std::get_if<Script::Repeat>(&command.action);
    if (!repeat || repeat->times == 0) continue;
    for (const Script::Command* inner : expectations_in(repeat->body)) found.push_back(inner);
  }
  return found;
}

void apply_header(const Script::Header& header, Setup& setup) {
  setup.seed = header.seed.value_or(setup.seed);
  setup.rules_version = header.rules_version.value_or(setup.rules_version);
  if (header.level) setup.level = header.level;
  for (const Script::Assignment& setting : header.settings) {
    setup.settings.set(setting.name, setting.value);
  }
}

bool is_script_keyword(std::string_view word) {
  return index_of(Parser::keyword_names(), word).has_value();
}

}  // namespace sim
