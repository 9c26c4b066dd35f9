#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Reads source as it is written, whether or not it compiles. No macro is expanded, and both
// branches of an #if are read. What it gives points into the text, which must outlive it.
namespace grading::source {

// C, C++ and C# can be read by one set of rules. In assembly a # also starts a comment.
enum class Syntax { c_family, assembly };

struct Token {
  // A `literal` is a string, a character, or the <name> in an #include.
  enum class Kind : std::uint8_t { word, number, literal, symbol, comment };

  std::string_view text;
  int line = 0;  // Where it starts, from 1.
  Kind kind = Kind::symbol;
  bool is_in_directive = false;

  bool is_word() const { return kind == Kind::word; }
  bool operator==(std::string_view other) const { return text == other; }
};

class Lexer {
 public:
  explicit Lexer(std::string_view text, Syntax syntax = Syntax::c_family);

  std::optional<Token> next();

 private:
  void skip_blanks();
  Token token_ahead() const;

  std::string_view rest_;
  Syntax syntax_;
  int line_ = 1;
  Token previous_;  // On this line, and not a comment. Its text is empty if there is none.
};

// All but the comments.
std::vector<Token> code_tokens(std::string_view text);

struct LineCounts {
  std::int64_t with_code = 0;
  std::int64_t with_comment = 0;
  // These two leave out lone braces, tables of numbers and rows of stars.
  std::int64_t with_words = 0;
  std::int64_t with_words_in_comment = 0;

  void add(std::string_view text, Syntax syntax = Syntax::c_family);
};

}  // namespace grading::source
