#include "grading/assignments/sokoban/hand_in.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "grading/builds/firmware.hpp"
#include "grading/builds/recipe.hpp"
#include "grading/checks/wording.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/source/tokens.hpp"
#include "io/charset.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading::sokoban {
namespace {

namespace fs = std::filesystem;
using builds::contains_any;

constexpr std::size_t largest_source = std::size_t{16} << 20;

// The handout asks for "enough" comments, and a fail costs everything. So only a number that the
// rubric gives can fail them; ours only spares a person from reading those that have plenty.
constexpr int not_given = -1;
constexpr int plainly_enough_percent = 5;

// PlatformIO compiles only these folders; beside them students keep tools, and others' code.
void keep_what_is_compiled(std::vector<HandedInFile>& files) {
  builds::Names folders;
  for (const HandedInFile& file : files) {
    if (!is_named(file.name, {"platformio.ini"})) continue;
    for (const char* part : {"src/", "include/", "lib/"}) {
      folders.push_back(fs::path(file.name).replace_filename(part));
    }
  }
  const auto lies_outside = [&](const HandedInFile& file) {
    return std::ranges::none_of(folders,
                                [&](const auto& folder) { return file.name.starts_with(folder); });
  };
  if (!std::ranges::all_of(files, lies_outside)) std::erase_if(files, lies_outside);
}

std::string text_of(const HandedInFile& file) {
  std::string bytes = io::read_file(file.path, largest_source);
  try {
    return io::decode_text(bytes, file.name);
  } catch (const sim::InputError&) {
    return bytes;  // A compiler takes stray bytes in a comment.
  }
}

Finding judge_comments(const Evidence& evidence, const sim::Settings& parameters) {
  using enum Finding::Outcome;
  const sim::Fields& facts = evidence.facts;
  if (!evidence.obstacle.empty()) return {not_exercised};
  if (!facts.flag("has_sources")) {
    return {.outcome = review,
            .message = "Only the firmware image was read, and it has no comments to count.",
            .grounds = Grounds::bare_image};
  }
  const std::int64_t lines = facts.number("lines");
  const std::int64_t commented = facts.number("commented_lines");
  if (lines == 0) return {review, "All of the sources are the vendor's or the course's own."};
  const std::int64_t percent = 100 * commented / lines;
  const int least = parameters["min_percent"];
  Finding finding{pass, fmt::format("{} of the {} lines of your own code have a comment: {}%",
                                    commented, lines, percent)};
  if (least != not_given) {
    finding.outcome = percent >= least ? pass : fail;
    finding.message += fmt::format(", and {}% is needed", least);
  } else if (percent < plainly_enough_percent) {
    finding.outcome = review;
    finding.message += ". The rubric gives no number, so a person decides whether that is enough";
  }
  finding.message += '.';
  for (const std::string_view name : {"files", "lines", "commented_lines"}) {
    finding.measured.set(name, facts.number(name));
  }
  finding.measured.set("percent", percent);
  return finding;
}

Finding judge_autolab(const Evidence& evidence, const sim::Settings& /*parameters*/) {
  if (evidence.obstacle.empty() && !evidence.facts.flag("has_sources")) {
    return {.outcome = Finding::Outcome::review,
            .message = "Only the firmware image was read, so there is no repository to compare.",
            .grounds = Grounds::bare_image};
  }
  return {Finding::Outcome::review, fmt::format("For a person to decide: {}", rule_placeholder)};
}

}  // namespace

bool is_given(const std::string& name) {
  const std::string path = '/' + sim::lower_case(name);
  const std::string file = fs::path(path).filename();
  return contains_any(path, {"/fatfs/", "/framework-gd32", "/gd32vf103_standard_peripheral/",
                             "/gd32vf103_usbfs_driver/", "/nmsis/", "/nuclei-sdk/",
                             "/riscv/drivers/", "/riscv/env_eclipse/", "/riscv/stubs/"}) ||
         file.starts_with("gd32v") || file.starts_with("system_gd32") ||
         file.starts_with("n200_") ||
         is_named(file, {"bmp.c", "bmp.h", "diskio.c", "diskio.h", "example.S", "ff.c", "ff.h",
                         "ffconf.h", "ffsystem.c", "ffunicode.c", "lcd.c", "lcd.h", "oledfont.h",
                         "riscv_encoding.h", "systick.c", "systick.h", "tf_card.c", "tf_card.h"});
}

Check comments_check() {
  return {"comments",
          "The source has enough comments.",
          {"builds"},
          {{"min_percent", not_given, 0, 100,
            "The share of the student's own lines that have a comment"}},
          judge_comments};
}

Check autolab_check() {
  return {"autolab",
          "The last submission on Autolab matches the repository.",
          {"builds"},
          {},
          judge_autolab};
}

Evidence read_sources(const Submission& submission) {
  Evidence evidence;
  source::LineCounts lines;
  std::int64_t counted_files = 0;
  try {
    std::vector<HandedInFile> files = builds::source_files(submission, "");
    evidence.facts.set("has_sources",
                       std::ranges::any_of(files, is_firmware_source, &HandedInFile::name));
    keep_what_is_compiled(files);
    for (const HandedInFile& file : files) {
      const bool is_code = is_firmware_source(file.name) || builds::is_c_header(file.name);
      if (!is_code || is_given(file.name) || builds::looks_like_test(file.name)) continue;
      const bool is_assembly = has_extension(file.name, {".s"});
      lines.add(text_of(file), is_assembly ? source::Syntax::assembly : source::Syntax::c_family);
      ++counted_files;
    }
  } catch (const sim::InputError& error) {
    evidence.obstacle = fmt::format("The sources were not read: {}.", error.what());
  }
  evidence.facts.set("files", counted_files);
  evidence.facts.set("lines", lines.with_words);
  evidence.facts.set("commented_lines", lines.with_words_in_comment);
  return evidence;
}

}  // namespace grading::sokoban
