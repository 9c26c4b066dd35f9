#pragma once

#include <array>
#include <map>
#include <string>

#include "grading/desk/disguise.hpp"

// The real words of notes that the page has seen only in disguise, for when it sends one back.
namespace grading::desk {

class HiddenNotes {
 public:
  // A student's id, an item, and its state_of_item(). An empty state stands for the latest.
  using Place = std::array<std::string, 3>;

  void keep(Place place, const std::string& note, const Disguise& disguise);

  // `typed`, with the names back in its blanks. Throws if it is unclear which name goes where.
  std::string restored(const Place& place, const std::string& typed,
                       const Disguise& disguise) const;

 private:
  std::map<Place, std::string> notes_;
};

}  // namespace grading::desk
