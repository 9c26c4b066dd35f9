#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sim {

// Reads one line of a script from left to right. Every method that wants something throws
// InputError, saying what was wanted, if it is not there.
class ScriptWords {
 public:
  explicit ScriptWords(std::string_view line) : rest_(line) { skip_blanks(); }

  // Nothing but a comment is left.
  bool done() const { return rest_.empty(); }
  std::string_view peek() const { return rest_.substr(0, rest_.find_first_of(" \t")); }

  std::string_view word(std::string_view wanted);

  // The longest run of the given characters, which may be empty.
  std::string_view run_of(std::string_view characters);

  // A quoted string, or else all that stands before the comment.
  std::string text(std::string_view wanted);

  // A label may also stand in single quotes, or in the curly ones of a word processor.
  bool is_at_quote() const;
  std::string quoted();

  // Takes the next word if it is this one, in any case.
  bool skip(std::string_view keyword);
  // Where the line ends in the keyword and a time, takes those off it, and gives the time.
  std::optional<ScriptWords> split_off_time(std::string_view keyword);

  void finish() const;

 private:
  void skip_blanks();
  void require(std::string_view wanted) const;
  std::string_view take(std::size_t length);
  std::string quoted_text();

  std::string_view rest_;
};

}  // namespace sim
