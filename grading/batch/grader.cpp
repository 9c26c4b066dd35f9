#include "grading/batch/grader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/batch/evidence_replay.hpp"
#include "grading/batch/hints.hpp"
#include "grading/checks/evidence_pack.hpp"
#include "grading/checks/wording.hpp"
#include "grading/intake/fingerprint.hpp"
#include "grading/intake/intake.hpp"
#include "sim/core/error.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/replaced.hpp"

namespace grading {
namespace {

Verdict verdict_of(Finding::Outcome outcome) {
  if (outcome == Finding::Outcome::pass) return Verdict::pass;
  return outcome == Finding::Outcome::fail ? Verdict::fail : Verdict::review;
}

Finding judge(const RubricCheck& entry, const Evidence& evidence) {
  Finding finding =
      entry.check.judge
          ? entry.check.judge(evidence, entry.parameters)
          : Finding{.message = fmt::format("For a person to decide: {}", rule_placeholder)};
  if (finding.outcome == Finding::Outcome::not_exercised) {
    add_sentence(finding.message, evidence.obstacle);
    if (finding.message.empty()) finding.message = fmt::format("Not seen: {}", rule_placeholder);
  }
  if (!finding.moment && !evidence.recordings.empty()) {
    finding.moment = Moment{evidence.recordings.size() - 1, evidence.recordings.back().length()};
  }
  return finding;
}

class Grader {
 public:
  Grader(const Task& task, const Rubric& rubric,
         const std::function<std::string()>& stored_evidence, const KeepReplay& keep_replay)
      : rubric_(rubric),
        task_(task),
        submission_(task.submission),
        hints_(task.hints),
        stored_evidence_(stored_evidence),
        keep_replay_(keep_replay) {}

  Renewal grade(const Outline& outline) && {
    Renewal graded{task_.record};
    std::vector<Judgement>& judgements = graded.record.judgements;
    judgements.clear();
    SubmissionResult so_far = begin_result(task_.record);
    for (std::size_t i = 0; i < outline.checks.size(); ++i) {
      const Outline::Check& check = outline.checks[i];
      const std::optional<Judgement> judgement =
          renew(rubric_.checks[i], needs_pass(so_far, check));
      if (judgement) judgements.push_back(*judgement);
      add_check(so_far, check, judgement ? &*judgement : nullptr, task_.marks);
    }
    graded.ran = ran_;
    if (gathered_ || task_.record.judgements.empty()) graded.evidence = packed(graded.record);
    return graded;
  }

 private:
  // An earlier judgement is kept up even while its check is skipped, as a mark may bring it back.
  std::optional<Judgement> renew(const RubricCheck& entry, bool is_wanted) {
    const Judgement* earlier = task_.record.find(entry.check.id);
    if (earlier && earlier->judge == entry.judge_key) return *earlier;
    const bool has_evidence =
        earlier && entry.keeps_evidence && kept().by_check.contains(entry.check.id);
    if (!has_evidence && !is_wanted) return std::nullopt;
    if (!has_evidence && entry.keeps_evidence) kept().by_check.erase(entry.check.id);

    Judgement judgement{{.id = entry.check.id}, entry.scenario_key, entry.judge_key};
    CheckResult& check = judgement.result;
    if (const std::string replay = run_guarded(entry, check); !replay.empty()) {
      check.replay = keep_replay_(check.id, replay);
      judgement.replay_hash = sim::hash_text(sim::hash_bytes(replay));
    }
    hide_folders(check.message);
    for (std::string& note : check.notes) hide_folders(note);
    return judgement;
  }

  // Evidence that cannot be read or kept costs only another run.
  EvidenceSet& kept() {
    if (kept_) return *kept_;
    const std::string bytes = task_.record.judgements.empty() ? "" : stored_evidence_();
    try {
      return kept_.emplace(bytes.empty() ? EvidenceSet() : unpack_evidence(bytes));
    } catch (const io::Malformed&) {
      return kept_.emplace();
    }
  }

  std::string packed(const Record& record) {
    EvidenceSet& evidence = kept();
    std::erase_if(evidence.by_check, [&](const auto& entry) { return !record.find(entry.first); });
    try {
      return evidence.by_check.empty() ? "" : pack_evidence(evidence);
    } catch (const io::Malformed&) {
      return {};
    }
  }

  Evidence evidence_for(const RubricCheck& entry) {
    const std::string& id = entry.check.id;
    if (!entry.has_scenario) return {};
    if (entry.keeps_evidence && kept().by_check.contains(id)) return kept().by_check.at(id);
    ran_ = true;
    gathered_ |= entry.keeps_evidence;
    Evidence evidence = entry.own ? examiner().gather_own(*entry.own) : examiner().gather(id);
    if (entry.keeps_evidence) kept().by_check.emplace(id, evidence);
    return evidence;
  }

  // Both give the bytes of the replay, if there is one.
  std::string run_guarded(const RubricCheck& entry, CheckResult& check) {
    std::string cause = "an unknown exception";
    try {
      return run(entry, check);
    } catch (const std::exception& error) {
      cause = error.what();
    } catch (...) {
    }
    check = {.id = check.id,
             .verdict = Verdict::error,
             .message = "Playgrade could not run this check: " + cause};
    return {};
  }

  std::string run(const RubricCheck& entry, CheckResult& check) {
    if (!submission_.refusal.empty()) {
      check.verdict = Verdict::review;
      check.message = submission_.refusal;
      return {};
    }
    const Evidence evidence = evidence_for(entry);
    Finding finding = judge(entry, evidence);
    check.verdict = verdict_of(finding.outcome);
    check.message = std::move(finding.message);
    check.measured = std::move(finding.measured);
    check.notes = std::move(finding.notes);
    check.grounds = finding.grounds;
    if (!finding.moment) return {};
    const Moment moment = *finding.moment;
    const Recording& recording = evidence.recordings.at(moment.recording);
    try {
      const ReplayEncoder::Encoded& replay = encoder_.encode(recording);
      check.tick = std::clamp<sim::Tick>(moment.tick, 0, replay.length);
      return replay.bytes;
    } catch (const sim::InputError& past_limits) {
      check.notes.push_back(fmt::format("No replay was kept: {}", past_limits.what()));
      return {};
    }
  }

  Examiner& examiner() {
    if (!examiner_) {
      require_readable(submission_);
      examiner_ = rubric_.examine(submission_, hints_);
    }
    return *examiner_;
  }

  // Results must not depend on where the files lie.
  void hide_folders(std::string& text) const {
    std::vector<std::string> folders;
    folders.reserve(submission_.paths.size());
    for (const std::string& path : submission_.paths) folders.push_back(folder_of(path));
    folders.push_back(folder_of(hints_.file));
    std::ranges::sort(folders, std::greater(), &std::string::size);
    for (const std::string& folder : folders) {
      if (folder.size() > 1 && folder.starts_with('/')) text = sim::replaced(text, folder, "");
    }
  }

  static std::string folder_of(const std::string& path) {
    return path.substr(0, path.rfind('/') + 1);
  }

  const Rubric& rubric_;
  const Task& task_;
  const Submission& submission_;
  const Hints& hints_;
  const std::function<std::string()>& stored_evidence_;
  const KeepReplay& keep_replay_;
  std::unique_ptr<Examiner> examiner_;
  std::optional<EvidenceSet> kept_;  // After the examiner, whose games its recordings may use.
  ReplayEncoder encoder_{!rubric_.game.empty()};
  bool ran_ = false;
  bool gathered_ = false;  // Any evidence that is kept.
};

// The program's own bytes stand for the version of its checks, as nobody can forget to raise them.
const std::string& playgrade_fingerprint() {
  static const std::string fingerprint = sim::hash_text(hash_of_file("/proc/self/exe"));
  return fingerprint;
}

}  // namespace

Task fresh_task(const Rubric& rubric, Submission submission, Hints hints) {
  Record record{.id = submission.id,
                .rubric = rubric.fingerprint,
                .basis = {fingerprint_of(submission), fingerprint_of(hints),
                          playgrade_fingerprint(), rubric.setup_key},
                .origin = submission.origin,
                .refusal = submission.refusal,
                .lateness = late_ruling(rubric.late, submission),
                .holdups = submission.holdups};
  return {std::move(submission), std::move(hints), std::move(record)};
}

void inherit(Task& task, const Record& earlier, const Rubric& rubric) {
  if (earlier.basis != task.record.basis || earlier.basis.submission.empty()) return;
  for (const RubricCheck& entry : rubric.checks) {
    const Judgement* old = earlier.find(entry.check.id);
    if (old && old->scenario == entry.scenario_key && old->result.verdict != Verdict::error) {
      task.record.judgements.push_back(*old);
    }
  }
}

bool has_work(const Task& task, const Rubric& rubric, const Outline& outline) {
  SubmissionResult so_far = begin_result(task.record);
  for (std::size_t i = 0; i < outline.checks.size(); ++i) {
    const Outline::Check& check = outline.checks[i];
    const Judgement* earlier = task.record.find(check.id);
    if (earlier ? earlier->judge != rubric.checks[i].judge_key : needs_pass(so_far, check)) {
      return true;
    }
    add_check(so_far, check, earlier, task.marks);
  }
  return false;
}

Renewal grade_task(const Task& task, const Rubric& rubric, const Outline& outline,
                   const std::function<std::string()>& stored_evidence,
                   const KeepReplay& keep_replay) {
  return Grader(task, rubric, stored_evidence, keep_replay).grade(outline);
}

SubmissionResult grade_submission(const Rubric& rubric, const Submission& submission,
                                  const Hints& hints, const KeepReplay& keep_replay) {
  const Outline outline = outline_of(rubric);
  const Renewal graded = grade_task(
      fresh_task(rubric, submission, hints), rubric, outline, [] { return std::string(); },
      keep_replay);
  return final_result(graded.record, outline, {});
}

}  // namespace grading
