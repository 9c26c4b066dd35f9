#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <vector>

namespace grading::source {

struct Member {
  enum class Kind { field, property, method };

  std::string_view name;
  int line = 0;
  Kind kind = Kind::field;
  // The other words of its declaration: attributes, modifiers and type, but not parameters.
  std::vector<std::string_view> words;

  bool has(std::string_view word) const { return std::ranges::count(words, word) > 0; }
};

struct Class {
  std::string_view name;  // Without its namespace.
  // Every name after the colon. A template's arguments are among them, as it may derive from one.
  std::set<std::string_view> bases;
  std::vector<Member> members;
};

// The classes and structs that a file of C++ or C# defines, nested ones too.
std::vector<Class> classes_in(std::string_view text);

// The classes of a whole program. Those of one name, such as the parts of a partial class, are one.
class Hierarchy {
 public:
  using Names = std::vector<std::string_view>;

  void add(std::string_view text);

  Names names() const;
  // All that derive from it, the nearest first.
  Names heirs_of(std::string_view base) const;
  Names methods_of(std::string_view name) const;
  // Those of its methods that say `override`, or have the name of one of an ancestor's.
  Names overrides_of(std::string_view name) const;

 private:
  std::map<std::string_view, Class> classes_;
};

}  // namespace grading::source
