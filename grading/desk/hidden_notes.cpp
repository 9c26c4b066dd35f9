#include "grading/desk/hidden_notes.hpp"

#include <algorithm>
#include <vector>

#include "grading/desk/disguise.hpp"
#include "sim/core/error.hpp"

namespace grading::desk {
namespace {

std::vector<std::string_view> between_blanks(std::string_view text) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; (at = text.find(blanked_name)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + blanked_name.size());
  }
  parts.push_back(text);
  return parts;
}

}  // namespace

void HiddenNotes::keep(Place place, const std::string& note, const Disguise& disguise) {
  if (disguise.text(note) == note) return;
  notes_[place] = note;
  place.back().clear();
  notes_[place] = note;
}

std::string HiddenNotes::restored(const Place& place, const std::string& typed,
                                  const Disguise& disguise) const {
  const auto found = notes_.find(place);
  const std::vector<std::string_view> edited = between_blanks(typed);
  if (found == notes_.end() || edited.size() == 1) return typed;
  const std::string& real = found->second;
  const std::string shown = disguise.text(real);
  if (shown == typed) return real;

  const std::vector<std::string_view> kept = between_blanks(shown);
  std::string words(edited[0]);
  std::size_t at = kept[0].size();
  for (std::size_t i = 1; kept.size() == edited.size() && i < kept.size() && at < real.size();
       ++i) {
    const std::size_t end = i + 1 == kept.size()
                                ? real.size() - kept[i].size()
                                : std::min(real.find(kept[i], at + 1), real.size());
    words.append(real, at, end - at).append(edited[i]);
    at = end + kept[i].size();
  }
  if (disguise.text(words) == disguise.text(typed)) return words;
  throw sim::InputError(
      "Each ▒▒▒ in the note hides a name. Keep all of them as words, or remove all.");
}

}  // namespace grading::desk
