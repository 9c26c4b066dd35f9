#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grading/scene/scene.hpp"
#include "io/charset.hpp"

namespace grading::console {

// What a terminal shows when its program stops to wait.
struct Page {
  std::vector<std::string> rows;  // UTF-8, with no control characters.
  std::size_t first_new = 0;      // The rows from here on were written since the last input.

  scene::Scene scene() const;
};

// The part of an xterm that text games use. It keeps no colours, and does not wrap. What is cleared
// before the program next waits stays on the page, as a person had time to read it.
class Terminal {
 public:
  // In UTF-8, GBK, Big5 or the code page of an English Windows console.
  void print(std::string_view bytes);
  // Shows it as typed, and begins the next page.
  void enter(std::string_view line);

  Page page() const;

 private:
  // Gives how many bytes the sequence takes.
  std::size_t obey_escape(std::string_view text);
  void obey_control(char command, int first, int second);
  void put(char32_t code);
  void go_to_row(std::ptrdiff_t row);
  void clear();

  std::vector<std::u32string> rows_{1};
  std::ptrdiff_t top_ = 0;  // The first row since the screen was cleared.
  std::ptrdiff_t first_new_ = 0;
  std::ptrdiff_t row_ = 0;
  std::ptrdiff_t column_ = 0;
  io::ConsoleDecoder decoder_;
};

}  // namespace grading::console
