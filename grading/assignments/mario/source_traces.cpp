#include "grading/assignments/mario/source_traces.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <map>
#include <span>

namespace grading::mario {
namespace {

using source::Token;
using Features = std::set<std::string, std::less<>>;

constexpr int nearby_lines = 15;
constexpr std::string_view trace_prefix = "trace of ";
constexpr std::string_view about_boxes = "what a box holds";

// Looks each name up once.
class Glossary {
 public:
  explicit Glossary(const Words& words) : words_(words) {}

  const Features& features_in(std::string_view name) {
    const auto [entry, is_new] = known_.try_emplace(name);
    if (is_new) entry->second = look_up(name);
    return entry->second;
  }

 private:
  Features look_up(std::string_view name) const {
    Features found;
    const std::string text = spaced(name.substr(0, 200));
    const bool is_toolkits = words_.has(text, "no trace");
    for (const std::string& meaning : words_.meanings_in("grammar")) {
      const bool is_trace = meaning.starts_with(trace_prefix);
      if ((!is_trace && meaning != about_boxes) || !words_.has(text, meaning)) continue;
      if (is_toolkits && meaning != "trace of ending") continue;
      found.insert(is_trace ? meaning.substr(trace_prefix.size()) : meaning);
    }
    if (is_toolkits) return found;
    for (const std::string& kind : words_.meanings_in("sprites")) {
      if (words_.has(text, kind)) found.insert(kind);
    }
    return found;
  }

  const Words& words_;
  std::map<std::string_view, Features> known_;
};

std::optional<int> number_in(const Token& token) {
  int value = 0;
  const auto [end, error] = std::from_chars(token.text.begin(), token.text.end(), value);
  return error == std::errc() && end == token.text.end() ? std::optional(value) : std::nullopt;
}

using Constants = std::map<std::string_view, int>;

// As in `NAME = 21;` and `#define NAME 21`.
void add_constants(std::span<const Token> tokens, Constants& constants) {
  for (std::size_t at = 2; at < tokens.size(); ++at) {
    const std::optional<int> value = number_in(tokens[at]);
    if (!value) continue;
    if (tokens[at - 2] == "define") constants.emplace(tokens[at - 1].text, *value);
    if (tokens[at - 1] == "=" && tokens[at - 2].is_word())
      constants.emplace(tokens[at - 2].text, *value);
  }
}

// For `score > 20` or `coins() <= LIMIT`, the least number on the upper side.
std::optional<int> bound_after(std::span<const Token> rest, const Constants& constants) {
  std::string symbols;
  for (; !rest.empty() && rest[0].kind == Token::Kind::symbol; rest = rest.subspan(1)) {
    symbols += rest[0].text;
  }
  if (symbols.starts_with("()")) symbols.erase(0, 2);
  const bool includes_it = symbols == ">=" || symbols == "<";
  if (rest.empty() || (!includes_it && symbols != ">" && symbols != "<=")) return std::nullopt;
  if (rest.size() > 2 && rest[1] == "::") rest = rest.subspan(2);
  const auto constant = constants.find(rest[0].text);
  const std::optional<int> value =
      constant == constants.end() ? number_in(rest[0]) : std::optional(constant->second);
  // A smaller one is about a brick's coins, or the number of digits to show.
  if (!value || *value <= 10 || *value >= 100) return std::nullopt;
  return *value + (includes_it ? 0 : 1);
}

std::optional<int> bound_on_coins(const std::vector<std::vector<Token>>& files,
                                  const Words& words) {
  Constants constants;
  for (const std::vector<Token>& tokens : files) add_constants(tokens, constants);
  std::set<int> bounds;
  for (const std::span<const Token> tokens : files) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const auto bound =
          tokens[at].is_word() ? bound_after(tokens.subspan(at + 1), constants) : std::nullopt;
      if (!bound) continue;
      const std::string name = spaced(tokens[at].text);
      if (words.has(name, "coins") || words.has(name, "score")) bounds.insert(*bound);
    }
  }
  return bounds.size() == 1 ? std::optional(*bounds.begin()) : std::nullopt;
}

// What Qt's tools write repeats the student's names, and lists pictures that nothing uses.
bool is_generated(const Source& file) {
  const std::string_view name = stem_of(file.name);
  return name.starts_with("moc_") || name.starts_with("qrc_");
}

void add_traces(const Source& file, std::span<const Token> tokens, Glossary& glossary,
                SourceTraces& traces) {
  const Features& own = glossary.features_in(stem_of(file.name));
  std::optional<int> chance_line;
  std::optional<int> box_line;
  for (const Token& token : tokens) {
    const bool is_text = token.kind == Token::Kind::literal && !token.is_in_directive;
    if (!token.is_word() && !is_text) continue;
    for (const std::string& feature : glossary.features_in(token.text)) {
      if (feature == "chance") chance_line = token.line;
      if (feature == about_boxes) box_line = token.line;
      if (feature == "chance" || !own.contains(feature)) traces.features.insert(feature);
    }
    traces.has_chance_at_boxes |=
        chance_line && (own.contains(about_boxes) ||
                        (box_line && std::abs(*box_line - *chance_line) <= nearby_lines));
  }
}

}  // namespace

SourceTraces traces_in(const std::vector<Source>& sources, const Words& words) {
  SourceTraces traces;
  Glossary glossary(words);
  std::vector<std::vector<Token>> files;
  for (const Source& file : sources) {
    if (is_generated(file)) continue;
    add_traces(file, files.emplace_back(source::code_tokens(file.text)), glossary, traces);
  }
  traces.coins_to_win = bound_on_coins(files, words);
  return traces;
}

}  // namespace grading::mario
