#include "grading/checks/tests/harness/harness.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <map>

#include "grading/batch/grader.hpp"
#include "grading/hosts/protocol/protocol_program.hpp"
#include "grading/hosts/protocol/server.hpp"
#include "io/tests/temporary_folder.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;
using Files = std::map<std::string, std::string>;

constexpr std::string_view csharp_switch = R"(
static class TestVariant {
  public static readonly int Picked =
      int.Parse(System.Environment.GetEnvironmentVariable("VARIANT") ?? "-1");
})";
constexpr std::string_view cpp_switch = R"(#ifndef TEST_VARIANT
#define TEST_VARIANT
#include <cstdlib>
inline int test_variant() {
  static const int picked = std::getenv("VARIANT") ? std::atoi(std::getenv("VARIANT")) : -1;
  return picked;
}
#endif
#line 1
)";

class ServedChannel final : public protocol::Channel {
 public:
  explicit ServedChannel(const sim::GameInfo& game) : server_(game), said_(server_.greeting()) {}

  void send(std::string_view line) override { said_ = server_.answer(line); }
  std::string receive() override { return said_; }

 private:
  protocol::Server server_;
  std::string said_;
};

const Rule* rule_named(const Definition& definition, const std::string& id) {
  for (const Rule& rule : definition.rules) {
    if (rule.check.id == id) return &rule;
  }
  return nullptr;
}

bool is_about_files(const Definition& definition, const Variant& variant) {
  const Rule* rule = rule_named(definition, variant.fails);
  return rule && rule->inspection;
}

Files read_folder(const std::string& folder) {
  Files files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file()) continue;
    files[entry.path().lexically_relative(folder)] = io::read_file(entry.path(), 1 << 20);
  }
  return files;
}

std::string write_folder(const io::TemporaryFolder& folder, const Files& files) {
  for (const auto& [name, text] : files) folder.write("example/" + name, text);
  return folder / "example";
}

struct Patch {
  std::string file;
  std::size_t start = 0;
  std::size_t end = 0;
  std::size_t variant = 0;
};

Patch locate(const Files& files, const Variant& variant) {
  std::vector<Patch> found;
  for (const auto& [name, text] : files) {
    if (name.ends_with(".doc") || name.ends_with(".md")) continue;
    for (std::size_t at = 0; (at = text.find(variant.from, at)) != std::string::npos; ++at) {
      found.push_back({name, at, at + variant.from.size()});
    }
  }
  if (found.size() == 1) return found.front();
  throw std::logic_error(fmt::format("variant {}: `{}` stands {} times in the example",
                                     variant.name, variant.from, found.size()));
}

// The text of [start, end), with the patches that lie inside it taken off the front of the queue.
std::string switched(const std::string& text, std::size_t start, std::size_t end,
                     std::deque<Patch>& patches, const std::vector<Variant>& variants) {
  std::string result;
  while (!patches.empty() && patches.front().start < end) {
    const Patch patch = patches.front();
    const Variant& variant = variants[patch.variant];
    if (patch.end > end) throw std::logic_error(variant.name + " overlaps another variant");
    patches.pop_front();
    const std::string picked = fmt::format(
        "{} == {}", patch.file.ends_with(".cs") ? "TestVariant.Picked" : "test_variant()",
        patch.variant);
    const std::string original = switched(text, patch.start, patch.end, patches, variants);
    result += text.substr(start, patch.start - start);
    result +=
        variant.from.ends_with(';')
            ? fmt::format("{{ if ({}) {{ {} }} else {{ {} }} }}", picked, variant.to, original)
            : fmt::format("({} ? ({}) : ({}))", picked, variant.to, original);
    start = patch.end;
  }
  return result + text.substr(start, end - start);
}

Files with_switches(const Definition& definition, Files files,
                    const std::vector<Variant>& variants) {
  std::map<std::string, std::deque<Patch>> by_file;
  for (std::size_t index = 0; index < variants.size(); ++index) {
    if (is_about_files(definition, variants[index])) continue;
    Patch patch = locate(files, variants[index]);
    patch.variant = index;
    by_file[patch.file].push_back(patch);
  }
  bool has_csharp_switch = false;
  for (auto& [name, patches] : by_file) {
    std::ranges::sort(patches, [](const Patch& left, const Patch& right) {
      return std::tie(left.start, right.end, left.variant) <
             std::tie(right.start, left.end, right.variant);
    });
    std::string& text = files[name];
    text = switched(text, 0, text.size(), patches, variants);
    if (!name.ends_with(".cs")) {
      text.insert(0, cpp_switch);
    } else if (!std::exchange(has_csharp_switch, true)) {
      text += csharp_switch;
    }
  }
  return files;
}

Files changed_as_written(Files files, const Variant& variant) {
  if (auto file = files.extract(variant.from)) {
    if (!variant.to.empty()) files[variant.to] = file.mapped();
  } else {
    const Patch patch = locate(files, variant);
    files[patch.file].replace(patch.start, variant.from.size(), variant.to);
  }
  return files;
}

SubmissionResult grade_by(const Assignment& assignment, std::string_view rubric_text,
                          const std::string& folder, const std::string& file = "rubric.toml") {
  const Rubric rubric = parse_rubric(rubric_text, file, {&assignment});
  const char* keep_in = std::getenv("KEEP_REPLAYS");
  return grade_submission(rubric, submission_at(folder), {},
                          [&](std::string_view check, std::string_view bytes) {
                            std::string name = fmt::format("{}.replay", check);
                            if (keep_in) io::write_file_atomically(fs::path(keep_in) / name, bytes);
                            return name;
                          });
}

// A rule about the files reads nothing else, so the program need not be played again.
SubmissionResult grade_files(const Definition& definition, const Files& files, Prepare built) {
  std::string rubric = fmt::format("assignment = '{}'\n[checks]\n", definition.game->name);
  for (const Rule& rule : definition.rules) {
    if (rule.inspection) rubric += rule.check.id + " = {}\n";
  }
  const io::TemporaryFolder folder;
  return grade_by(make_assignment(definition, std::move(built)), rubric,
                  write_folder(folder, files));
}

std::string rubric_of(const Definition& definition, const std::string& check) {
  return fmt::format("assignment = '{}'\nchecks.{} = {{}}\n", definition.game->name, check);
}

bool is_left_to_a_person(const CheckResult& check) {
  return check.verdict == Verdict::review && (check.message.starts_with("For a person to decide") ||
                                              check.message.starts_with("Check by hand"));
}

void expect_as_meant(const Definition& definition, const SubmissionResult& result,
                     const Variant& variant) {
  SCOPED_TRACE(variant.name);
  if (std::getenv("VARIANT")) fmt::print("{}", listed(result));
  for (const CheckResult& check : result.checks) {
    const Rule* rule = rule_named(definition, check.id);
    const std::string said =
        fmt::format("{} is {}: {}", check.id, to_text(check.verdict), check.message);
    if (check.id == variant.fails) {
      EXPECT_TRUE(check.verdict == variant.verdict)
          << "should be " << to_text(variant.verdict) << ", but " << said;
    } else if (std::ranges::count(variant.related, check.id) > 0) {
      EXPECT_TRUE(check.verdict != Verdict::error) << said;
    } else if (rule ? is_automatic(*rule) : check.id == "builds" || check.id == "starts") {
      EXPECT_TRUE(check.verdict == Verdict::pass || check.behind_fail) << said;
    } else {
      EXPECT_TRUE(is_left_to_a_person(check) || check.behind_fail) << said;
    }
  }
  EXPECT_TRUE(variant.fails.empty() || result.find(variant.fails)) << "no check " << variant.fails;
}

Prepare picking(Build build, int variant) {
  build.job.environment.push_back(fmt::format("VARIANT={}", variant));
  return [prepared = Prepared{build, sandboxed(build.job)}](
             const Submission&, const BuildSettings&) { return prepared; };
}

void expect_twin_agrees(const Definition& definition, const std::string& twin,
                        const std::string& example, Prepare built,
                        const SubmissionResult& built_in) {
  const SubmissionResult result = grade_by(make_assignment(definition, std::move(built)),
                                           io::read_file(twin, 1 << 20), example, twin);
  for (const Rule& rule : definition.rules) {
    if (!rule.scenario || !is_automatic(rule)) continue;
    const CheckResult& ours = *built_in.find(rule.check.id);
    const CheckResult* theirs = result.find("py-" + rule.check.id);
    ASSERT_TRUE(theirs) << rule.check.id << " has no twin";
    EXPECT_EQ(to_text(theirs->verdict), to_text(ours.verdict))
        << theirs->id << ": " << theirs->message << '\n'
        << ours.id << ": " << ours.message;
  }
}

}  // namespace

bool is_automatic(const Rule& rule) {
  // Some inspections only tell a person what to look at.
  return rule.inspection ? !rule.inspection({}).message.starts_with("Check by hand")
                         : rule.reads_any_play;
}

std::string example_folder(const Definition& definition) {
  return fmt::format("{}/grading/assignments/{}/example", PLAYGRADE_SOURCE_DIR,
                     definition.game->name);
}

SubmissionResult grade_folder(const Definition& definition, const std::string& folder,
                              Prepare prepare_with) {
  return grade_by(make_assignment(definition, std::move(prepare_with)), definition.rubric, folder);
}

SubmissionResult grade_changed_example(const Definition& definition, std::string from,
                                       std::string to) {
  const Files files = changed_as_written(read_folder(example_folder(definition)),
                                         {.from = std::move(from), .to = std::move(to)});
  const io::TemporaryFolder folder;
  return grade_folder(definition, write_folder(folder, files));
}

Prepare served(const sim::GameInfo& game) {
  return [&game](const Submission&, const BuildSettings&) {
    return Prepared{{.result = Build::Result::built, .message = "The reference game."},
                    [&game] { return std::make_unique<ServedChannel>(game); }};
  };
}

std::string listed(const SubmissionResult& result) {
  std::string text;
  for (const CheckResult& check : result.checks) {
    text += fmt::format("{:8} {}: {}\n", to_text(check.verdict), check.id, check.message);
    for (const std::string& note : check.notes) text += fmt::format("         {}\n", note);
  }
  return text;
}

void expect_example_and_variants(const Definition& definition, const std::vector<Variant>& variants,
                                 const std::string& twin) {
  for (const Rule& rule : definition.rules) {
    EXPECT_TRUE(!is_automatic(rule) ||
                std::ranges::count(variants, rule.check.id, &Variant::fails) > 0)
        << rule.check.id << " has no variant that fails it";
  }
  expect_variants_of(definition, example_folder(definition), variants, twin);
}

void expect_variants_of(const Definition& definition, const std::string& example,
                        const std::vector<Variant>& variants, const std::string& twin, Scope scope,
                        const std::vector<std::string>& undecided) {
  const Files files = read_folder(example);
  const io::TemporaryFolder folder;
  const std::string switchable = write_folder(folder, with_switches(definition, files, variants));
  const Build build = prepare(submission_at(switchable), {}).build;
  ASSERT_TRUE(build.result == Build::Result::built) << build.message;

  const char* only = std::getenv("VARIANT");
  if (!only || only == std::string_view("example")) {
    const SubmissionResult result = grade_folder(definition, example, picking(build, -1));
    expect_as_meant(definition, result, {.name = "example", .related = undecided});
    for (const std::string& id : undecided)
      EXPECT_TRUE(result.find(id)->verdict == Verdict::review) << id;
    if (!twin.empty()) expect_twin_agrees(definition, twin, example, picking(build, -1), result);
    EXPECT_EQ(result.score.regular.earned + result.score.regular.pending,
              result.score.regular.most);
    for (const Rule& rule : definition.rules) {
      EXPECT_TRUE(result.find(rule.check.id)) << rule.check.id << " is not in the rubric";
    }
  }
  for (int index = 0; index < std::ssize(variants); ++index) {
    Variant variant = variants[index];
    if (only && fmt::format(",{},", only).find(',' + variant.name + ',') == std::string::npos)
      continue;
    variant.related.insert(variant.related.end(), undecided.begin(), undecided.end());
    const bool is_narrow = scope == Scope::own_check && !variant.fails.empty() &&
                           !variant.is_graded_whole && !std::getenv("EVERY_CHECK");
    const SubmissionResult result =
        is_about_files(definition, variant)
            ? grade_files(definition, changed_as_written(files, variant), picking(build, -1))
            : grade_by(make_assignment(definition, picking(build, index)),
                       is_narrow ? rubric_of(definition, variant.fails) : definition.rubric,
                       example);
    expect_as_meant(definition, result, variant);
    if (twin.empty() || is_about_files(definition, variant)) continue;
    SCOPED_TRACE(variant.name);
    expect_twin_agrees(definition, twin, example, picking(build, index), result);
  }
}

void expect_reference_passes(const Definition& definition) {
  expect_as_meant(definition,
                  grade_folder(definition, example_folder(definition), served(*definition.game)),
                  {.name = "reference"});
}

void expect_bot_breaks_no_rule(const Definition& definition, int games, int most_ms) {
  const sim::GameInfo& game = *definition.game;
  const protocol::ProtocolProgram program(game, served(game)({}, {}).launch);
  for (int seed = 1; seed <= games; ++seed) {
    Lab lab(program, 20);
    Play play = lab.start(seed);
    play.follow_bot([](const sim::Observation&) { return false; }, most_ms, 20);
    const Evidence evidence{{play.recording()}};
    for (const Rule& rule : definition.rules) {
      if (!rule.scenario || !is_automatic(rule)) continue;
      const Finding finding = check_of(rule).judge(evidence, sim::Settings(rule.check.parameters));
      EXPECT_TRUE(finding.outcome != Finding::Outcome::fail)
          << rule.check.id << ", seed " << seed << ": " << finding.message;
    }
  }
}

void expect_starter_starts(const Definition& definition) {
  Files files;
  for (const StarterFile& file : make_assignment(definition).starter) {
    files[std::string(file.name)] = file.text;
  }
  const io::TemporaryFolder folder;
  const SubmissionResult result = grade_folder(definition, write_folder(folder, files));
  EXPECT_TRUE(result.find("starts")->verdict == Verdict::pass) << listed(result);
  EXPECT_LT(result.score.regular.earned, result.score.regular.most / 2) << listed(result);
  for (const CheckResult& check : result.checks) {
    EXPECT_TRUE(check.verdict != Verdict::error) << check.id << ": " << check.message;
  }
}

}  // namespace grading
