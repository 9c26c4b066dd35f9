#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/games/rpg/character.hpp"

// A save is text: a line "FIELD: VALUE" for each variable, between a version and a checksum.
namespace sim::rpg {

constexpr std::size_t most_save_bytes = 16'384;
constexpr int most_name_characters = 24;

std::string write_save(const Character& character);

// Throws InputError, with `file`, the line and the cause, for anything but a whole, sound save.
Fighter read_save(std::string_view bytes, std::string_view file);

// Tells one text of a save from any other.
std::string fingerprint(std::string_view save);

// "level 3 wizard, 4 won, 1 lost"
std::string summary(const Character& character);
// A summary of the character in the text of a save, or "damaged".
std::string describe_save(std::string_view save);

// Why this cannot be a character's name; empty if it can.
std::string name_fault(std::string_view name);

// Hands a save's fields to Character::load, checking each. Every function throws InputError.
class SaveReader {
 public:
  SaveReader(std::string_view bytes, std::string_view file);

  std::string text(std::string_view field) { return take(field).value; }
  std::string name();
  int number(std::string_view field, int lowest, int highest);
  int choice(std::string_view field, const std::vector<std::string_view>& choices);
  // Refuses a field that nobody has asked for.
  void finish() const;

 private:
  struct Line {
    int number = 0;
    std::string field;
    std::string value;
    bool taken = false;
  };

  void add_line(int number, std::string_view text);
  const Line& take(std::string_view field);

  std::string file_;
  std::vector<Line> lines_;
};

}  // namespace sim::rpg
