#include "grading/reports/html/feedback.hpp"

#include <algorithm>
#include <filesystem>
#include <span>

#include "grading/batch/inputs.hpp"
#include "grading/intake/fingerprint.hpp"
#include "grading/reports/feedback_names.hpp"
#include "grading/reports/html/pages.hpp"
#include "grading/reports/html/pictures.hpp"
#include "grading/reports/packer.hpp"
#include "grading/reports/player/film.hpp"
#include "io/base64.hpp"
#include "io/charset.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

using html::is_loss;

// An LMS limits its uploads, so a page's replays share its room. What lost points gets the most.
replays::FilmQuality quality_for(const CheckResult& check, const SubmissionResult& result) {
  const int alike =
      1 + static_cast<int>(std::ranges::count_if(result.checks, [&](const auto& other) {
        return &other != &check && other.replay && is_loss(other) == is_loss(check);
      }));
  if (is_loss(check)) return {.most_frames = std::clamp(500 / alike, 30, 120), .width = 480};
  return {.most_frames = std::clamp(400 / alike, 16, 60), .width = 320};
}

using Submissions = std::span<const SubmissionResult>;

// The lines of code that a student's comments are on, where the files are still as they were then.
std::vector<std::string> commented_code(const SubmissionResult& result, const Intake& intake) {
  constexpr std::size_t most_bytes = 4 << 20;
  constexpr std::size_t longest_line = 300;
  const auto submission = std::ranges::find(intake.submissions, result.id, &Submission::id);
  if (result.line_comments.empty() || submission == intake.submissions.end()) return {};
  std::vector<std::string> code;
  try {
    if (fingerprint_of(*submission) != result.fingerprint) return {};
    const std::vector<HandedInFile> files = files_of(*submission);
    for (const LineComment& comment : result.line_comments) {
      std::string& shown = code.emplace_back();
      const auto file = std::ranges::find_if(files, [&](const HandedInFile& each) {
        return each.name == comment.file ||
               each.name.substr(each.name.find('/') + 1) == comment.file;
      });
      if (file == files.end() || comment.mark.stale) continue;
      const std::string text = io::read_text(file->path, most_bytes);
      const std::vector<std::string_view> lines = sim::split_lines(text);
      if (comment.line < 1 || comment.line > std::ssize(lines)) continue;
      shown = sim::cut_to(sim::trimmed(lines[comment.line - 1]), longest_line);
    }
  } catch (const sim::InputError&) {
    // A comment still names its file and line.
  }
  return code;
}

class FeedbackPages {
 public:
  FeedbackPages(const Results& results, const std::string& folder, const ReportOptions& options)
      : results_(results), folder_(folder), options_(options) {}

  void read_commented_files() {
    if (std::ranges::all_of(results_.submissions,
                            [](const auto& result) { return result.line_comments.empty(); })) {
      return;
    }
    try {
      intake_ = take_in_again(folder_);
    } catch (const sim::InputError& error) {
      options_.warn(std::string(error.what()) + ", so comments on lines do not quote them");
    }
  }

  std::vector<std::string> of(Submissions submissions) const {
    std::vector<html::Exhibits> exhibits(submissions.size());
    std::vector<FilmRequest> requests;
    std::vector<html::Exhibit*> places;
    for (std::size_t i = 0; i < submissions.size(); ++i) {
      for (const CheckResult& check : submissions[i].checks) {
        if (!check.replay || html::is_hidden(results_.outline, check)) continue;
        requests.push_back(
            {folder_ / *check.replay, check.tick, quality_for(check, submissions[i])});
        places.push_back(&(exhibits[i][check.id] = {.is_clip = is_loss(check)}));
      }
    }
    fill_exhibits(requests, places);
    std::vector<std::string> pages;
    for (std::size_t i = 0; i < submissions.size(); ++i) {
      html::Values values = student_values(results_.assignment, results_.outline, submissions[i],
                                           exhibits[i], commented_code(submissions[i], intake_));
      pages.push_back("<!DOCTYPE html>\n" + fill(html::Template::feedback_page, values));
    }
    return pages;
  }

 private:
  void fill_exhibits(const std::vector<FilmRequest>& requests,
                     const std::vector<html::Exhibit*>& places) const {
    if (options_.viewer) {
      std::vector<std::string> films = make_films(*options_.viewer, requests, options_.jobs);
      for (std::size_t i = 0; i < films.size(); ++i) places[i]->film = std::move(films[i]);
      return;
    }
    for (std::size_t i = 0; i < requests.size(); ++i) {
      const auto [png, text] = html::recorded_at(requests[i].replay, requests[i].moment);
      *places[i] = {.text = text};
      if (!png.empty()) places[i]->picture_url = "data:image/png;base64," + io::base64_of(png);
    }
  }

  const Results& results_;
  std::filesystem::path folder_;
  const ReportOptions& options_;
  Intake intake_;
};

}  // namespace

std::string feedback_page(const Results& results, const std::string& folder,
                          const ReportOptions& options) {
  return FeedbackPages(results, folder, options).of(Submissions(results.submissions).first(1))[0];
}

std::size_t write_feedback_zip(const Results& results, const std::string& folder,
                               const std::string& zip, const ReportOptions& options) {
  if (results.submissions.empty()) throw sim::InputError("nothing has been graded yet");
  const auto is_from = [&](std::string_view lms) {
    return std::ranges::any_of(results.submissions,
                               [&](const auto& result) { return result.origin.lms == lms; });
  };
  if (is_from("moodle") && remembered_options(folder).roster.empty()) {
    throw sim::InputError(
        "Moodle numbers groups and students alike, so a page could reach the wrong person; first "
        "grade with --roster and the grading worksheet, which says who is who");
  }
  const FeedbackNames names = name_feedback(
      results, is_from("canvas") ? names_in_download(folder) : std::vector<std::string>());
  std::ranges::for_each(names.warnings, options.warn);
  if (!options.viewer) options.warn("playgrade-view is not installed, so no replay plays");

  FeedbackPages pages(results, folder, options);
  pages.read_commented_files();
  // Some at a time, as a page can take megabytes.
  const std::size_t round_size = 2 * static_cast<std::size_t>(std::max(options.jobs, 1));
  const Submissions all = results.submissions;
  std::size_t count = 0;
  io::write_file_in_parts(zip, [&](const io::Append& append) {
    Packer packer(Packer::Format::zip, append);
    for (std::size_t done = 0; done < all.size();) {
      options.progress(done, all.size());
      for (const std::string& page :
           pages.of(all.subspan(done, std::min(round_size, all.size() - done)))) {
        for (const std::string& name : names.files[done]) packer.add(name, page);
        count += names.files[done++].size();
      }
    }
    packer.finish();
  });
  return count;
}

}  // namespace grading
