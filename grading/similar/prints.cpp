#include "grading/similar/prints.hpp"

#include <unordered_map>
#include <utility>

#include "sim/core/hasher.hpp"

namespace grading::similar {
namespace {

using source::Token;

constexpr std::size_t tokens_in_a_print = 12;

// What is left of a token. Any code but these is the hash of a keyword or a sign.
enum Code : std::uint64_t { dropped = 0, name = 1, value = 2 };

struct Kept {
  std::uint64_t code = 0;
  std::uint64_t spelling = 0;
  int line = 0;
};

// The words of a row can take each other's places in a disguise. The first row can be left out.
const std::unordered_map<std::uint64_t, std::uint64_t>& codes_by_spelling() {
  static const auto codes = [] {
    const std::vector<std::vector<std::string_view>> rows{
        {"{", "}", "const", "constexpr", "explicit", "final", "inline", "internal", "override",
         "readonly", "sealed", "signed", "static", "unsigned", "virtual", "volatile", "public",
         "private", "protected"},
        {"auto",     "bool",    "byte",    "char",   "double", "float",    "int",
         "int16_t",  "int32_t", "int64_t", "int8_t", "long",   "qreal",    "short",
         "size_t",   "u16",     "u32",     "u8",     "uint",   "uint16_t", "uint32_t",
         "uint64_t", "uint8_t", "var",     "void"},
        {"for", "foreach", "while"},
        {"class", "struct"},
        {".", "->"},
        {"<", ">"}};
    std::unordered_map<std::uint64_t, std::uint64_t> made;
    for (const auto& row : rows) {
      for (const std::string_view word : row) {
        made[sim::hash_bytes(word)] = &row == rows.data() ? dropped : sim::hash_bytes(row[0]);
      }
    }
    for (const std::string_view word : {"NULL", "endl", "false", "null", "nullptr", "true"}) {
      made[sim::hash_bytes(word)] = value;
    }
    for (const std::string_view word :
         {"break", "case", "catch", "continue", "default", "define", "delete", "do", "else", "enum",
          "goto", "if", "new", "return", "sizeof", "switch", "this", "throw", "try"}) {
      made[sim::hash_bytes(word)] = sim::hash_bytes(word);
    }
    return made;
  }();
  return codes;
}

// Gathers a file's tokens, less what a disguise can add or take away for nothing.
class Skeleton {
 public:
  explicit Skeleton(source::Syntax syntax) : syntax_(syntax) {}

  void add(const Token& token) {
    if (token.kind == Token::Kind::comment) return;
    const bool starts_line = std::exchange(line_, token.line) != token.line;
    if (is_preamble(token)) return;
    Kept next{.spelling = sim::hash_bytes(token.text), .line = token.line};
    const auto known = codes_by_spelling().find(next.spelling);
    const bool is_mnemonic = syntax_ == source::Syntax::assembly && starts_line;
    next.code = known != codes_by_spelling().end()                 ? known->second
                : token.kind == Token::Kind::symbol || is_mnemonic ? next.spelling
                : token.is_word()                                  ? name
                                                                   : value;
    if (next.code != dropped && !cancels_the_last(token, next)) kept.push_back(next);
  }

  std::vector<Kept> kept;

 private:
  // Includes, guards and `using`, which are much the same in any program.
  bool is_preamble(const Token& token) {
    if (token == "#" && token.is_in_directive) is_in_macro_ = false;
    if (token.is_in_directive) return !(is_in_macro_ |= token == "define");
    if (token == "using") is_in_using_ = true;
    return is_in_using_ && std::exchange(is_in_using_, token != ";");
  }

  bool ends_with(std::uint64_t code, std::size_t back = 1) const {
    return kept.size() >= back && kept[kept.size() - back].code == code;
  }

  // Scopes and `this` go, and a table of values counts as one value.
  bool cancels_the_last(const Token& token, const Kept& next) {
    static const std::uint64_t self = sim::hash_bytes("this");
    static const std::uint64_t dot = sim::hash_bytes(".");
    static const std::uint64_t comma = sim::hash_bytes(",");
    if (next.code == value && ends_with(value)) return true;
    const bool cancels = (token == "::" && ends_with(name)) ||
                         (next.code == dot && (ends_with(self) || ends_with(value))) ||
                         (next.code == value && ends_with(comma) && ends_with(value, 2));
    if (cancels) kept.pop_back();
    return cancels;
  }

  source::Syntax syntax_;
  int line_ = 0;
  bool is_in_macro_ = false;
  bool is_in_using_ = false;
};

// For each name, how far back it last stood, if that is within a print.
std::vector<std::uint8_t> repeats_in(const std::vector<Kept>& tokens) {
  std::vector<std::uint8_t> repeats(tokens.size());
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].code != name) continue;
    for (std::size_t back = std::min(i, tokens_in_a_print - 1); back > 0; --back) {
      if (tokens[i - back].spelling == tokens[i].spelling) repeats[i] = back;
    }
  }
  return repeats;
}

}  // namespace

std::vector<Print> prints_of(std::string_view text, source::Syntax syntax) {
  Skeleton skeleton(syntax);
  for (source::Lexer lexer(text, syntax); const std::optional<Token> token = lexer.next();) {
    skeleton.add(*token);
  }
  const std::vector<Kept>& tokens = skeleton.kept;
  const std::vector<std::uint8_t> repeats = repeats_in(tokens);
  std::vector<Print> prints;
  prints.reserve(tokens.size());
  for (std::size_t first = 0; first + tokens_in_a_print <= tokens.size(); ++first) {
    sim::Hasher hasher;
    for (std::size_t i = 0; i < tokens_in_a_print; ++i) {
      const std::size_t back = repeats[first + i];
      hasher.add(tokens[first + i].code + (back <= i ? back << 8 : 0));
    }
    prints.push_back(
        {hasher.value(), tokens[first].line, tokens[first + tokens_in_a_print - 1].line});
  }
  return prints;
}

}  // namespace grading::similar
