#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "grading/checks/check.hpp"

namespace grading {

// The evidence for some of one submission's checks.
struct EvidenceSet {
  std::map<std::string, Evidence, std::less<>> by_check;
  // The games of unpacked recordings, where they are not in the table of games.
  std::vector<std::shared_ptr<const void>> games;
};

// History that recordings share is written once, and so is a picture that readings share. Only
// the Playgrade that packed the bytes reads them, so the format has no version. Both throw
// io::Malformed: for an observation past the limits of a replay, or for damaged bytes.
std::string pack_evidence(const EvidenceSet& evidence);
EvidenceSet unpack_evidence(std::string_view bytes);

}  // namespace grading
