#include "grading/source/classes.hpp"

#include <span>
#include <utility>

#include "grading/source/tokens.hpp"

namespace grading::source {
namespace {

// The tokens up to and with a semicolon or a brace.
using Statement = std::span<const Token>;

// These bound the work that a generated or hostile file can cause.
constexpr std::size_t most_classes = 500;
constexpr std::size_t most_words = 32;

bool is_any(const Token& token, std::initializer_list<std::string_view> texts) {
  return std::ranges::count(texts, token.text) > 0;
}

// `head` is what follows the keyword, as in `EXPORT Mage final : public Hero {`.
std::optional<Class> class_headed(Statement head) {
  Class found;
  auto at = head.begin();
  for (; (at->is_word() && !is_any(*at, {"where", "class", "struct"})) || *at == "::"; ++at) {
    if (*at != "final") found.name = at->text;
  }
  if (found.name.empty() || !is_any(*at, {"{", ":", "<", "where"})) return std::nullopt;
  const auto end = std::find(at, head.end(), "where");
  for (at = std::find(at, end, ":"); at != end; ++at) {
    if (at->is_word() && !is_any(*at, {"public", "protected", "private", "virtual"})) {
      found.bases.insert(at->text);
    }
  }
  return found;
}

std::optional<Class> class_opened_by(Statement statement) {
  int depth = 0;
  for (std::size_t at = 0; at < statement.size(); ++at) {
    const Token& token = statement[at];
    depth += (token == "(") - (token == ")");
    if (token == "enum") break;
    if (depth != 0 || !is_any(token, {"class", "struct"})) continue;
    if (std::optional<Class> found = class_headed(statement.subspan(at + 1))) return found;
  }
  return std::nullopt;
}

// Takes a statement in a class token by token. It may declare several names.
class Declaration {
 public:
  explicit Declaration(std::vector<Member>& members) : members_(members) {}

  void take(const Token& token) {
    if (depth_ == 0 && !is_in_value_) take_outside_brackets(token);
    if (token.is_word() && !is_named_ && words_.size() < most_words) words_.push_back(token.text);
    const bool is_angle = !is_in_value_ && name_ != "operator" && is_any(token, {"<", ">"});
    if (is_angle || is_any(token, {"(", ")", "[", "]"})) {
      depth_ += is_any(token, {"(", "[", "<"}) ? 1 : -1;
    }
    if (depth_ == 0 && token == "," && !is_method_) is_in_value_ = false;
  }

 private:
  void take_outside_brackets(const Token& token) {
    using enum Member::Kind;
    if (is_method_ && token == "override") {
      members_.back().words.push_back(token.text);
    } else if (token.is_word()) {
      name_ = token;
    } else if (token == ":" && is_any(name_, {"public", "protected", "private", "slots"})) {
      name_ = {};
      words_.clear();
      is_named_ = is_method_ = false;
    } else if (token == "(") {
      declare(method);
    } else if (is_any(token, {"=", ",", ";", ":", "{", "=>"})) {
      if (!is_method_) declare(is_any(token, {"{", "=>"}) ? property : field);
      is_in_value_ = token != ",";
    }
  }

  void declare(Member::Kind kind) {
    // With no type before it, it is the rest of a list that a brace cut in two, or a constructor.
    if (name_.is_word() && (words_.size() > 1 || kind == Member::Kind::method)) {
      members_.push_back({name_.text, name_.line, kind, words_});
      is_method_ = kind == Member::Kind::method;
      is_named_ = true;
    }
    name_ = {};
  }

  std::vector<Member>& members_;
  std::vector<std::string_view> words_;
  Token name_;  // The last word outside brackets.
  int depth_ = 0;
  bool is_named_ = false;
  bool is_method_ = false;
  bool is_in_value_ = false;
};

}  // namespace

std::vector<Class> classes_in(std::string_view text) {
  std::vector<Token> tokens = code_tokens(text);
  std::erase_if(tokens, [](const Token& token) { return token.is_in_directive; });
  std::vector<Class> classes;
  // For each open brace, the place in `classes` of the class that it opens, if it opens one.
  std::vector<std::optional<std::size_t>> scopes{std::nullopt};
  for (auto start = tokens.begin(), end = start; end != tokens.end();) {
    const Token& last = *end++;
    if (!is_any(last, {";", "{", "}"})) continue;
    const Statement statement(std::exchange(start, end), end);
    if (std::optional<Class> opened = last == "{" ? class_opened_by(statement) : std::nullopt) {
      scopes.emplace_back(classes.size());
      classes.push_back(std::move(*opened));
      continue;
    }
    // A comma comes first in what is left of `Hero() : hp{1}, xp(0) {`.
    if (const auto owner = scopes.back(); owner && statement.front() != ",") {
      Declaration declaration(classes[*owner].members);
      for (const Token& token : statement) declaration.take(token);
    }
    if (last == "{") scopes.emplace_back();
    if (last == "}" && scopes.size() > 1) scopes.pop_back();
  }
  return classes;
}

void Hierarchy::add(std::string_view text) {
  for (Class& part : classes_in(text)) {
    if (classes_.size() == most_classes) break;
    Class& whole = classes_[part.name];
    whole.bases.merge(part.bases);
    std::ranges::move(part.members, std::back_inserter(whole.members));
  }
}

Hierarchy::Names Hierarchy::names() const {
  Names names;
  for (const auto& [name, one] : classes_) names.push_back(name);
  return names;
}

Hierarchy::Names Hierarchy::heirs_of(std::string_view base) const {
  Names line{base};
  for (std::size_t next = 0; next < line.size(); ++next) {
    for (const auto& [name, one] : classes_) {
      if (one.bases.contains(line[next]) && std::ranges::count(line, name) == 0) {
        line.push_back(name);
      }
    }
  }
  return {line.begin() + 1, line.end()};
}

Hierarchy::Names Hierarchy::methods_of(std::string_view name) const {
  Names methods;
  for (const Member& member : classes_.at(name).members) {
    if (member.kind == Member::Kind::method) methods.push_back(member.name);
  }
  return methods;
}

Hierarchy::Names Hierarchy::overrides_of(std::string_view name) const {
  Names line{name};
  std::set<std::string_view> inherited;
  for (std::size_t next = 0; next < line.size(); ++next) {
    for (const std::string_view base : classes_.at(line[next]).bases) {
      if (!classes_.contains(base) || std::ranges::count(line, base) > 0) continue;
      line.push_back(base);
      for (const std::string_view method : methods_of(base)) inherited.insert(method);
    }
  }
  Names overrides;
  for (const Member& member : classes_.at(name).members) {
    if (member.kind != Member::Kind::method) continue;
    if (member.has("override") || inherited.contains(member.name)) overrides.push_back(member.name);
  }
  return overrides;
}

}  // namespace grading::source
