#include "grading/intake/omissions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/intake/causes.hpp"
#include "grading/intake/file_kinds.hpp"
#include "grading/intake/first_few.hpp"
#include "sim/core/text.hpp"

namespace grading {

std::string described(const Omission& omission) {
  const std::string name = sim::printable(omission.name);
  switch (omission.why) {
    case Omission::Why::link:
      return name + " is a link to no file of the submission";
    case Omission::Why::video:
      return fmt::format("{} is a video past the limit of {} MiB", name,
                         VideoRoom::most_bytes >> 20);
    case Omission::Why::duplicate:
      return "two different files are named " + name;
    case Omission::Why::fault:
      break;
  }
  return "the download " + omission.fault;
}

std::vector<Holdup> holdups_for(const std::vector<Omission>& omissions, bool is_nothing_left) {
  std::vector<std::string> duplicates;
  std::vector<std::string> missed;
  for (const Omission& omission : omissions) {
    if (omission.why == Omission::Why::duplicate) {
      duplicates.push_back(described(omission));
    } else if (is_nothing_left || could_be_missed(omission.name)) {
      missed.push_back(described(omission));
    }
  }
  std::vector<Holdup> holdups;
  for (auto [cause, phrases] :
       {std::pair(Cause::duplicate_file, &duplicates), std::pair(Cause::file_left_out, &missed)}) {
    std::ranges::sort(*phrases);
    phrases->erase(std::unique(phrases->begin(), phrases->end()), phrases->end());
    if (!phrases->empty()) holdups.push_back({cause, first_few(*phrases, 3, "; ")});
  }
  return holdups;
}

}  // namespace grading
