#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grading/intake/submission.hpp"

// For marking without knowing who is who.
namespace grading::desk {

// Five letters that stand for a submission, the same each time, and not among `taken`.
std::string pseudonym(const std::string& assignment, const std::string& id,
                      const std::set<std::string>& taken);

// Blanks out one submission's names and ids.
class Disguise {
 public:
  Disguise() = default;  // Hides nothing.
  Disguise(const std::string& id, const Origin& origin);

  std::string text(std::string_view text) const;  // A short name only where it is a whole word.
  std::string file_name(std::string_view name) const;

 private:
  // A term of that many bytes is blanked even inside a word.
  std::string blanked(std::string_view text, std::size_t shortest_inside) const;

  std::vector<std::string> terms_;  // In lower case, longest first.
};

}  // namespace grading::desk
