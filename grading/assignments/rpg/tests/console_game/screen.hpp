// How the game talks to its player.
#pragma once

#include <termios.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

#include "phrases.hpp"

enum class Menus {
  numbers,
  one_line,
  letters,
  words,
  sentences,
  single_keys,
  options,
  slip,
  cursor
};

// Ways of a correct game that have misled a grader.
enum class Quirk {
  none,
  fancy,  // With colours, pauses and cleared screens.
  confirms_name,
  picture_for_a_win,
  quest_comes_first,
  sheet_trains,
  walks_to_duels,
  one_menu,  // Characters are made, and duels begun, from the same.
};

struct Style {
  Menus menus = Menus::numbers;
  Quirk quirk = Quirk::none;
  Language language = Language::english;
};

inline Style style() {
  return Style{Menus::numbers};
}

inline std::string say(Say which) {
  return phrase(which, style().language);
}

inline void tell(const std::string& line) {
  const bool is_fancy = style().quirk == Quirk::fancy;
  std::cout << (is_fancy ? "\033[1;33m" + line + "\033[0m" : line) << '\n';
  if (is_fancy) sleep(1);
}

inline std::string read_line() {
  std::string line;
  if (!std::getline(std::cin, line)) std::exit(0);
  return line;
}

// An arrow gives the last letter of its sequence.
inline std::string read_key() {
  termios usual{};
  tcgetattr(STDIN_FILENO, &usual);
  termios raw = usual;
  raw.c_lflag &= ~ICANON;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  int key = std::cin.get();
  if (key == '\033') key = std::cin.ignore().get();
  tcsetattr(STDIN_FILENO, TCSANOW, &usual);
  if (!std::cin) std::exit(0);
  return {static_cast<char>(key)};
}

inline void next_page() {
  if (style().quirk != Quirk::fancy) return;
  std::cout << say(Say::pause);
  read_line();
  std::cout << "\033[2J\033[H";
}

using Items = std::vector<Say>;

inline Say choose_by_cursor(Say question, const Items& items) {
  std::cout << say(question) << '\n';
  for (std::size_t at = 0;;) {
    for (const Say item : items)
      std::cout << (item == items[at] ? "  \033[7m" : "  ") << say(item) << "\033[0m\n";
    const std::string key = read_key();
    if (key == "\n") return items[at];
    if (key == "A" || key == "B") at = (at + (key == "B" ? 1 : items.size() - 1)) % items.size();
    std::cout << "\033[" << items.size() << 'A';
  }
}

// Shows one item, and gives what to type for it.
inline std::string offer(Say item, std::size_t place) {
  const Menus menus = style().menus;
  const std::string label = say(item);
  std::string key = std::to_string(place + 1);
  if (menus == Menus::letters) key = {static_cast<char>('A' + place)};
  if (menus == Menus::words || menus == Menus::sentences)
    key = item == Say::duel ? "duel" : label.substr(0, label.find(' '));
  if (menus == Menus::words) {
    std::cout << (place == 0 ? "" : "/") << key;
  } else if (menus == Menus::sentences) {
    std::cout << "Type '" << key << "' for " << label << ".\n";
  } else if (menus == Menus::one_line || menus == Menus::letters) {
    std::cout << '[' << key << "] " << label << "  ";
  } else if (menus == Menus::options) {
    std::cout << "Option " << key << ": " << label << '\n';
  } else if (menus == Menus::slip) {
    std::cout << "Enter " << key << (place == 2 ? " " : " to ") << label << '\n';
  } else {
    std::cout << "  " << key << (style().language == Language::chinese ? "、" : ". ") << label
              << '\n';
  }
  return key;
}

inline Say choose(Say question, const Items& items) {
  const Menus menus = style().menus;
  if (menus == Menus::cursor) return choose_by_cursor(question, items);
  for (;;) {
    std::vector<std::string> keys;
    keys.reserve(items.size());
    std::cout << say(question) << (menus == Menus::words ? " (" : "\n");
    for (const Say item : items) keys.push_back(offer(item, keys.size()));
    std::cout << (menus == Menus::words ? "): " : "\n> ");
    const std::string answer = menus == Menus::single_keys ? read_key() : read_line();
    for (std::size_t index = 0; index < keys.size(); ++index) {
      if (answer == keys[index]) return items[index];
    }
    tell(say(Say::invalid));
  }
}

// Until the hero's mark reaches the opponent's.
inline void walk_the_maze() {
  std::string maze = "#########\n#@  #   #\n# # # # #\n# #   #X#\n#########\n";
  const int width = 10;
  for (std::size_t at = maze.find('@');;) {
    std::cout << maze << "Where to? ";
    const std::string key = read_key();
    const std::size_t next = at + (key == "w"   ? -width
                                   : key == "s" ? width
                                                : (key == "d") - (key == "a"));
    std::cout << '\n';
    if (maze[next] == 'X') return;
    if (maze[next] == ' ') std::swap(maze[at], maze[next]);
    at = maze.find('@');
  }
}
