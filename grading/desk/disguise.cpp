#include "grading/desk/disguise.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>

#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading::desk {
namespace {

constexpr std::string_view blank = "▒▒▒";

bool is_word_letter(std::string_view text, std::size_t at) {
  return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
}

// To blank an id such as 12 would spoil the numbers in the work, and it gives nobody away.
bool could_identify(std::string_view term) {
  return term.size() >= (sim::parse_integer(term) ? 5 : 2);
}

}  // namespace

std::string pseudonym(const std::string& assignment, const std::string& id,
                      const std::set<std::string>& taken) {
  constexpr std::string_view letters = "23456789BCDFGHJKMNPQRSTVWXZ";
  for (sim::Hasher hasher;;) {
    hasher.add(assignment, id);
    std::string name;
    for (std::uint64_t rest = hasher.value(); name.size() < 5; rest /= letters.size()) {
      name += letters[rest % letters.size()];
    }
    if (!taken.contains(name)) return name;
  }
}

Disguise::Disguise(const std::string& id, const Origin& origin) : terms_(origin.aliases) {
  std::vector<Member> people = origin.members;
  people.push_back({id, origin.name});
  for (auto& [person, name] : people) {
    terms_.insert(terms_.end(), {person, person.substr(0, person.find('@'))});
    std::ranges::replace(name, ',', ' ');
    std::istringstream words(name);
    for (std::string word, last; words >> word; last = word) {
      terms_.insert(terms_.end(), {word, last + word, word + last});
    }
  }
  std::erase_if(terms_, std::not_fn(could_identify));
  for (std::string& term : terms_) term = sim::lower_case(term);
  std::ranges::sort(terms_, std::greater(), &std::string::size);
}

std::string Disguise::text(std::string_view text) const {
  return blanked(text, 6);
}

std::string Disguise::file_name(std::string_view name) const {
  return blanked(sim::printable(name), 3);
}

std::string Disguise::blanked(std::string_view text, std::size_t shortest_inside) const {
  if (terms_.empty()) return std::string(text);
  const std::string lower = sim::lower_case(text);
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const auto found = std::ranges::find_if(terms_, [&](const std::string& term) {
      if (!std::string_view(lower).substr(at).starts_with(term)) return false;
      if (term.size() >= shortest_inside) return true;
      return !is_word_letter(text, at - 1) && !is_word_letter(text, at + term.size());
    });
    if (found == terms_.end()) {
      result += text[at++];
    } else {
      result += blank;
      at += found->size();
    }
  }
  return result;
}

}  // namespace grading::desk
