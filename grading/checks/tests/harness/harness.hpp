#pragma once

#include <string>
#include <vector>

#include "grading/checks/loaders/program.hpp"
#include "grading/gradebook/results.hpp"

// The tests that every assignment has. Its example is grading/assignments/NAME/example/.
namespace grading {

// The example with one change.
//
// `from` is an expression, or whole statements up to a `;`, and stands just once in the example's
// sources. All variants are built into one program that picks at run time, so `to` must fit in
// `(picked ? (to) : (from))` or `{ if (picked) { to } else { from } }`: no declaration, and no
// constant expression.
//
// For a rule about the files, the change is made as written and nothing is built. If `from` is then
// the name of a file, it is renamed to `to`, or removed if that is empty.
struct Variant {
  std::string name;
  std::string fails;  // A check; or empty for another correct way, which has to pass them all.
  std::string from;
  std::string to;
  std::vector<std::string> related;  // Other checks that may not pass; not those that are skipped.
  Verdict verdict = Verdict::fail;   // Or `review`, where only a person can say that it fails.
  bool is_graded_whole = false;      // Whatever the Scope.
};

// The example passes every check that has a judge. Each variant fails its check, and passes those
// that are not related. Every such check has a variant, but for `builds` and `starts`.
// $VARIANT=NAME,... runs just those, or the example for `example`, and prints every verdict.
//
// `twin` is the path of a rubric whose checks `py-ID` must each get the verdict of the check ID.
void expect_example_and_variants(const Definition& definition, const std::vector<Variant>& variants,
                                 const std::string& twin = {});

// Where a grading is slow, a faulty variant can be held to its own check and to those that it
// needs. $EVERY_CHECK brings the others back.
enum class Scope { every_check, own_check };

// The program in the folder `example` passes, and each variant fails its check. Not every check
// needs a variant. The checks that are `undecided` cannot be seen to pass in the program, and must
// be `review` in the example.
void expect_variants_of(const Definition& definition, const std::string& example,
                        const std::vector<Variant>& variants, const std::string& twin = {},
                        Scope scope = Scope::every_check,
                        const std::vector<std::string>& undecided = {});

// The reference game passes every behaviour that has a judge, through the protocol.
void expect_reference_passes(const Definition& definition);

// No judge fails the reference game as its own bot plays it, which is untidy as a trace is.
void expect_bot_breaks_no_rule(const Definition& definition, int games, int most_ms);

// The starter that `init` writes builds and starts, and has more to do.
void expect_starter_starts(const Definition& definition);

// For tests of one's own.
bool is_automatic(const Rule& rule);
std::string example_folder(const Definition& definition);
SubmissionResult grade_folder(const Definition& definition, const std::string& folder,
                              Prepare prepare_with = prepare);
// Builds it anew, so this costs a second or two. `from` stands just once in its sources.
SubmissionResult grade_changed_example(const Definition& definition, std::string from,
                                       std::string to);
Prepare served(const sim::GameInfo& game);
std::string listed(const SubmissionResult& result);

}  // namespace grading
