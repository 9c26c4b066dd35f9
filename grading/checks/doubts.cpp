#include "grading/checks/doubts.hpp"

#include <algorithm>

#include "grading/checks/runs.hpp"
#include "grading/checks/wording.hpp"

namespace grading {

Finding heeding(Finding finding, const Doubt& doubt) {
  using enum Finding::Outcome;
  const bool rests_on_it = std::ranges::count(finding.rests_on, doubt.about) > 0;
  if (finding.outcome == fail ? rests_on_it || !doubt.is_narrow
                              : finding.outcome == pass && rests_on_it) {
    finding.outcome = review;
    const bool goes_first = finding.message.ends_with(rule_placeholder);
    add_sentence(finding.message,
                 (goes_first ? "This may be wrong. " : "But this may be wrong. ") + doubt.why);
  }
  return finding;
}

Finding heeding_all(Finding finding, const std::vector<Doubt>& doubts) {
  for (const Doubt& doubt : doubts) finding = heeding(std::move(finding), doubt);
  return finding;
}

Finding heeding_doubts(Finding finding, const Evidence& evidence) {
  if (finding.moment && !finding.rests_on.empty()) {
    const Run run(evidence.recordings.at(finding.moment->recording), finding.moment->recording);
    for (const Doubt& doubt : run.reading_at(finding.moment->tick).doubts) {
      if (std::ranges::count(finding.rests_on, doubt.about) > 0) finding = heeding(finding, doubt);
    }
  }
  if (finding.outcome != Finding::Outcome::fail) return finding;
  for (std::size_t index = 0; index < evidence.recordings.size(); ++index) {
    const bool has_span = finding.span && finding.moment;
    if (has_span && index != finding.moment->recording) continue;
    const Run run(evidence.recordings[index], index);
    const Doubt* doubt = run.wide_doubt_in(has_span ? *finding.span : TickSpan{0, run.length()});
    if (doubt) return heeding(std::move(finding), *doubt);
  }
  return finding;
}

}  // namespace grading
