// How the game talks to its player.
#pragma once

#include <termios.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

enum class Menus { numbers, one_line, letters, words, sentences, single_keys };

struct Style {
  Menus menus = Menus::numbers;
  bool in_chinese = false;
  bool is_fancy = false;  // With colours, pauses and cleared screens.
};

inline Style style() {
  return Style{Menus::numbers};
}

inline std::string say(const std::string& english, const std::string& chinese) {
  return style().in_chinese ? chinese : english;
}

inline void tell(const std::string& line) {
  std::cout << (style().is_fancy ? "\033[1;33m" + line + "\033[0m" : line) << '\n';
  if (style().is_fancy) sleep(1);
}

inline std::string read_line() {
  std::string line;
  if (!std::getline(std::cin, line)) std::exit(0);
  return line;
}

inline std::string read_key() {
  termios usual{};
  tcgetattr(STDIN_FILENO, &usual);
  termios raw = usual;
  raw.c_lflag &= ~ICANON;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  const int key = std::cin.get();
  tcsetattr(STDIN_FILENO, TCSANOW, &usual);
  if (!std::cin) std::exit(0);
  return {static_cast<char>(key)};
}

inline void next_page() {
  if (!style().is_fancy) return;
  std::cout << say("Press Enter to continue...", "按回车键继续…");
  read_line();
  std::cout << "\033[2J\033[H";
}

struct Item {
  std::string word;
  std::string english;
  std::string chinese;
};

// Gives the word of the item that is chosen.
inline std::string choose(const std::string& question, const std::vector<Item>& items) {
  const Menus menus = style().menus;
  for (;;) {
    std::vector<std::string> keys;
    std::cout << question << (menus == Menus::words ? " (" : "\n");
    for (const Item& item : items) {
      const std::string label = say(item.english, item.chinese);
      std::string key = std::to_string(keys.size() + 1);
      if (menus == Menus::letters) key = {static_cast<char>('A' + keys.size())};
      if (menus == Menus::words || menus == Menus::sentences) key = item.word;
      if (menus == Menus::words) {
        std::cout << (keys.empty() ? "" : "/") << key;
      } else if (menus == Menus::sentences) {
        std::cout << "Type '" << key << "' for " << label << ".\n";
      } else if (menus == Menus::one_line || menus == Menus::letters) {
        std::cout << '[' << key << "] " << label << "  ";
      } else {
        std::cout << "  " << key << say(". ", "、") << label << '\n';
      }
      keys.push_back(key);
    }
    std::cout << (menus == Menus::words ? "): " : "\n> ");
    const std::string answer = menus == Menus::single_keys ? read_key() : read_line();
    for (std::size_t index = 0; index < keys.size(); ++index) {
      if (answer == keys[index]) return items[index].word;
    }
    tell(say("Invalid choice.", "输入无效。"));
  }
}
