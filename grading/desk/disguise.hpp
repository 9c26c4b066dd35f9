#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grading/intake/submission.hpp"

// For marking without knowing who is who.
namespace grading::desk {

constexpr std::string_view blanked_name = "▒▒▒";

// Five letters that stand for a submission, the same each time, and not among `taken`.
std::string pseudonym(const std::string& assignment, const std::string& id,
                      const std::set<std::string>& taken);

// Blanks out one submission's names and ids.
class Disguise {
 public:
  Disguise() = default;  // Hides nothing.
  Disguise(const std::string& id, const Origin& origin);

  // A short name is blanked only where it is a word, so Ann Lee's `channel` and `sleep` stay.
  std::string text(std::string_view text) const;
  // Each part of the path that loses a name gains a code, so that no two files look the same.
  std::string file_name(std::string_view name) const;

  // One way to write a name or an id.
  struct Term {
    enum class Kind : char {
      given,     // Its words are known.
      joined,    // It may be several words run together, as Canvas's leeann is.
      fragment,  // The start or the end of a joined one, which may be a word of the name.
    };
    std::u32string letters;  // Plain, with a space between words.
    Kind kind = Kind::given;
  };

 private:
  std::string blanked(std::string_view text, bool is_file_name) const;

  std::string id_;
  std::vector<Term> terms_;  // Sorted by their letters.
};

}  // namespace grading::desk
