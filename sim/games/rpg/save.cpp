#include "sim/games/rpg/save.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"
#include "sim/games/rpg/types.hpp"

namespace sim::rpg {
namespace {

constexpr std::string_view version_field = "playgrade_rpg_save";
constexpr std::string_view version = "1";

// The checksum is of this, not of the file, so that it survives an editor's or a mailer's changes.
std::string body(const Character& character) {
  Fields fields;
  character.save(fields);
  std::string text = fmt::format("{}: {}\n", version_field, version);
  for (const Field& field : fields) {
    text += fmt::format("{}: {}\n", field.name, to_text(field.value));
  }
  return text;
}

}  // namespace

std::string write_save(const Character& character) {
  const std::string text = body(character);
  return fmt::format("{}checksum: {}\n", text, fingerprint(text));
}

Fighter read_save(std::string_view bytes, std::string_view file) {
  SaveReader reader(bytes, file);
  if (const std::string found = reader.text(version_field); found != version) {
    throw InputError(fmt::format("{}: this save has version {}, and this Playgrade reads only {}",
                                 file, excerpt(found), version));
  }
  Fighter fighter = blank_characters().at(reader.choice("type", type_names()));
  fighter->load(reader);
  const std::string checksum = lower_case(reader.text("checksum"));
  reader.finish();
  if (checksum != fingerprint(body(*fighter))) {
    throw InputError(
        fmt::format("{}: the checksum does not match, so the save was edited or damaged", file));
  }
  return fighter;
}

std::string fingerprint(std::string_view save) {
  return hash_text(hash_bytes(save));
}

std::string summary(const Character& character) {
  const Stats& stats = character.stats();
  return fmt::format("level {} {}, {} won, {} lost", stats.level, character.type().name, stats.wins,
                     stats.losses);
}

std::string describe_save(std::string_view save) {
  try {
    return summary(*read_save(save, {}));
  } catch (const InputError&) {
    return "damaged";
  }
}

std::string name_fault(std::string_view name) {
  if (name.empty()) return "a name needs at least one character";
  if (printable(name) != name) return "a name must be UTF-8 without control characters";
  if (trimmed(name) != name) return "a name cannot start or end with a space";
  int characters = 0;
  for (; !name.empty(); ++characters) take_character(name);
  if (characters <= most_name_characters) return {};
  return fmt::format("a name has at most {} characters", most_name_characters);
}

SaveReader::SaveReader(std::string_view bytes, std::string_view file) : file_(file) {
  if (bytes.size() > most_save_bytes) {
    throw InputError(fmt::format("{}: not an RPG save: over {} bytes", file, most_save_bytes));
  }
  const std::string text = plain_text(bytes, file);
  if (!contains(lower_case(text), version_field)) {
    throw InputError(fmt::format("{}: not an RPG save: it has no {} line", file, version_field));
  }
  int number = 0;
  for (const std::string_view line : split_lines(text)) add_line(++number, trimmed(line));
}

void SaveReader::add_line(int number, std::string_view text) {
  if (text.empty() || text.starts_with('#')) return;
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) {
    throw InputError(file_, number, fmt::format("expected FIELD: VALUE, not {}", excerpt(text)));
  }
  std::string field = lower_case(trimmed(text.substr(0, colon)));
  if (std::ranges::count(lines_, field, &Line::field) > 0) {
    throw InputError(file_, number, fmt::format("{} is given twice", excerpt(field)));
  }
  lines_.push_back({number, std::move(field), std::string(trimmed(text.substr(colon + 1)))});
}

const SaveReader::Line& SaveReader::take(std::string_view field) {
  const auto line = std::ranges::find(lines_, field, &Line::field);
  if (line == lines_.end()) {
    throw InputError(fmt::format("{}: the save is incomplete: it has no {} line", file_, field));
  }
  line->taken = true;
  return *line;
}

std::string SaveReader::name() {
  const Line& line = take("name");
  if (const std::string fault = name_fault(line.value); !fault.empty()) {
    throw InputError(file_, line.number, fault);
  }
  return line.value;
}

int SaveReader::number(std::string_view field, int lowest, int highest) {
  const Line& line = take(field);
  const auto value = parse_integer(line.value);
  if (value && *value >= lowest && *value <= highest) return static_cast<int>(*value);
  throw InputError(file_, line.number,
                   fmt::format("{} must be a whole number from {} to {}, not {}", field, lowest,
                               highest, excerpt(line.value)));
}

int SaveReader::choice(std::string_view field, const std::vector<std::string_view>& choices) {
  const Line& line = take(field);
  if (const auto index = index_of(choices, line.value)) return *index;
  throw InputError(file_, line.number, unknown_name(field, line.value, choices));
}

void SaveReader::finish() const {
  const auto line = std::ranges::find(lines_, false, &Line::taken);
  if (line == lines_.end()) return;
  throw InputError(file_, line->number,
                   fmt::format("this type of character has no field {}", excerpt(line->field)));
}

}  // namespace sim::rpg
