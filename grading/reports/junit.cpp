#include <fmt/core.h>

#include <array>
#include <pugixml.hpp>
#include <sstream>

#include "grading/reports/reports.hpp"
#include "sim/core/replaced.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

// XML has no way to write most control characters, nor U+FFFE and U+FFFF.
std::string xml_text(std::string_view text) {
  std::string safe = sim::printable(text);
  for (const std::string_view banned : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    safe = sim::replaced(safe, banned, "\xEF\xBF\xBD");
  }
  return safe;
}

struct Counts {
  int tests = 0;
  int failures = 0;
  int errors = 0;
  int skipped = 0;

  void add(Verdict verdict) {
    ++tests;
    failures += verdict == Verdict::fail ? 1 : 0;
    errors += verdict == Verdict::error ? 1 : 0;
    skipped += verdict == Verdict::review || verdict == Verdict::skipped ? 1 : 0;
  }

  void write(pugi::xml_node node) const {
    node.append_attribute("tests") = tests;
    node.append_attribute("failures") = failures;
    node.append_attribute("errors") = errors;
    node.append_attribute("skipped") = skipped;
  }
};

std::string details_of(const CheckResult& check) {
  std::string text = xml_text(check.message) + '\n';
  for (const std::string& note : check.notes) text += xml_text(note) + '\n';
  for (const auto& [name, value] : check.measured)
    text += xml_text(fmt::format("{} = {}", name, sim::to_text(value))) + '\n';
  if (check.replay)
    text += xml_text(fmt::format("{} at tick {}", *check.replay, check.tick.value_or(0))) + '\n';
  return text;
}

void add_case(pugi::xml_node suite, const std::string& submission, const CheckResult& check) {
  // In the order of Verdict. JUnit has no word for what a person must decide.
  constexpr std::array<const char*, 5> elements{nullptr, "failure", "skipped", "skipped", "error"};
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("classname") = submission.c_str();
  test.append_attribute("name") = xml_text(check.id).c_str();
  if (const char* element = elements.at(static_cast<std::size_t>(check.verdict))) {
    const std::string_view prefix = check.verdict == Verdict::review ? "For review: " : "";
    test.append_child(element).append_attribute("message") =
        xml_text(fmt::format("{}{}", prefix, check.message)).c_str();
  }
  test.append_child("system-out").text() = details_of(check).c_str();
}

}  // namespace

std::string as_junit(const Results& results) {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  suites.append_attribute("name") = xml_text(results.assignment).c_str();
  Counts all;
  for (const SubmissionResult& submission : results.submissions) {
    const std::string id = xml_text(submission.id);
    pugi::xml_node suite = suites.append_child("testsuite");
    suite.append_attribute("name") = id.c_str();
    pugi::xml_node properties = suite.append_child("properties");
    const Total& total = submission.score.regular;
    for (const auto& [name, points] : {std::pair{"score", total.earned},
                                       {"pending", total.pending},
                                       {"max_score", total.most}}) {
      pugi::xml_node property = properties.append_child("property");
      property.append_attribute("name") = name;
      property.append_attribute("value") = points_text(points).c_str();
    }
    Counts counts;
    for (const CheckResult& check : submission.checks) {
      add_case(suite, id, check);
      counts.add(check.verdict);
      all.add(check.verdict);
    }
    counts.write(suite);
  }
  all.write(suites);
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace grading
