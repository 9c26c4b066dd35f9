#include "grading/source/uses.hpp"

#include <algorithm>
#include <span>

namespace grading::source {
namespace {

// These bound the memory that a generated or hostile file can take.
constexpr std::size_t most_uses = 200;
constexpr std::size_t longest_call = 100;  // In tokens.

std::vector<std::vector<Token>> arguments_at(std::span<const Token> tokens) {
  if (tokens.empty() || tokens[0] != "(") return {};
  std::vector<std::vector<Token>> arguments(1);
  int depth = 0;
  for (const Token& token : tokens.subspan(1, std::min(tokens.size() - 1, longest_call))) {
    depth += (token == "(" || token == "{") - (token == ")" || token == "}");
    if (depth < 0) break;
    if (depth == 0 && token == ",") {
      arguments.emplace_back();
    } else {
      arguments.back().push_back(token);
    }
  }
  return arguments;
}

}  // namespace

std::vector<Use> uses_in(std::string_view text, const std::vector<std::string_view>& phrases) {
  const std::vector<Token> tokens = code_tokens(text);
  std::vector<Use> uses;
  for (const std::string_view phrase : phrases) {
    const std::vector<Token> wanted = code_tokens(phrase);
    auto end = tokens.begin();
    for (std::size_t count = 0; count < most_uses; ++count) {
      const auto start = std::search(end, tokens.end(), wanted.begin(), wanted.end(),
                                     [](const Token& a, const Token& b) { return a == b.text; });
      if (start == tokens.end()) break;
      end = start + std::ssize(wanted);
      uses.push_back({phrase, start->line, arguments_at({end, tokens.end()}),
                      std::string_view(std::prev(end)->text.end(), text.end()),
                      static_cast<std::size_t>(start->text.data() - text.data())});
    }
  }
  std::ranges::stable_sort(uses, {}, &Use::line);
  return uses;
}

std::vector<NameStatement> name_statements_in(std::string_view text, std::string_view keyword) {
  std::vector<NameStatement> statements;
  std::optional<NameStatement> open;
  for (const Token& token : code_tokens(text)) {
    const std::size_t place = token.text.data() - text.data();
    const bool wants_a_word = open && (open->name.empty() || open->name.ends_with('.'));
    if (token == keyword) {
      open = {.start = place};
    } else if (open && (wants_a_word ? token.is_word() : token == ".")) {
      open->name += token.text;
    } else {
      if (open && token == ";") statements.push_back({open->name, open->start, place});
      open.reset();
    }
  }
  return statements;
}

}  // namespace grading::source
