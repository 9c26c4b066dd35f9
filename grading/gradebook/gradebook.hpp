#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grading/gradebook/order.hpp"
#include "grading/gradebook/record.hpp"

namespace io {
class Database;
}

namespace grading {

// How a regrade changed one submission's result.
struct Change {
  std::string id;
  Total before;  // `most` is not kept.
  Total after;
  std::string why;
};

// A person's answer to all the holdups of one cause.
struct Settling {
  enum class Answer {
    accept,
    clear,  // Drops the marks that are in doubt.
    undo,   // Opens again what was accepted.
  };

  Cause cause{};
  std::vector<std::string> ids;  // If any, only these submissions'.
  Answer answer = Answer::accept;
  std::string by;  // If empty, the login name.
};

// One mark to make. The item is a check, `late_item`, `adjustment_item` or a line_item().
struct Marking {
  std::string student;
  std::string item;
  std::optional<Mark> mark;  // None clears the item. Its comments need only their ids.
  std::string by;            // Where the mark names nobody. If empty, the login name.
};

// Who is to mark each submission, by its id.
using Shares = std::map<std::string, std::string>;

// What has changed since an earlier look.
struct Revision {
  std::int64_t number = 0;
  std::optional<Outline> outline;         // If there is one, `changed` is the whole class.
  std::vector<SubmissionResult> changed;  // As result() gives them.
};

// A class as `grade` or `merge` finds it.
struct ClassRoll {
  std::vector<std::string> ids;
  std::vector<std::string> outdated;  // Whose records are about to be renewed.
  std::vector<Holdup> holdups;
  Order order;
};

// The results of one assignment, in SQLite. Any number of processes may have it open, and one
// thread at a time may use an object. Each call is one transaction.
class Gradebook {
 public:
  // That of a results' folder. Throws InputError, having made nothing, if there is none.
  static Gradebook open(const std::string& folder);
  static std::optional<Gradebook> find(const std::string& folder);

  // Makes the folder's gradebook if need be. `game` is that of a rubric of goals, or empty. Throws
  // InputError, having changed nothing, if it is another assignment's.
  Gradebook(const std::string& folder, std::string assignment, std::string game);
  Gradebook(Gradebook&&) noexcept;
  Gradebook& operator=(Gradebook&&) noexcept;
  ~Gradebook();

  const std::string& assignment() const { return assignment_; }
  const std::string& game() const { return game_; }

  Results results();
  // The id of the one submission that a person means by an id or a name, or InputError.
  std::string id_of(std::string_view student);
  // Throws InputError if it has none. It lacks the holdups that show only beside the class.
  SubmissionResult result(const std::string& student);

  // Both give the mark that stood before, and throw InputError for an unknown student or check or
  // for points that the check does not have. `check` may be `late_item`. An empty `by` is the
  // login name, and `at` is set here. They leave results.json and grades.csv to write_reports().
  std::optional<Mark> set_mark(const std::string& student, const std::string& check, Mark mark);
  std::optional<Mark> clear_mark(const std::string& student, const std::string& check,
                                 const std::string& by = {});

  // Sets or clears many marks, all or none, and gives those that stood before. `guard` sees each
  // student's result first, and may throw.
  using Guard = std::function<void(const Marking& marking, const SubmissionResult& result)>;
  std::vector<std::optional<Mark>> set_marks(const std::vector<Marking>& markings,
                                             const Guard& guard = {});

  std::vector<Comment> comments();  // Oldest first.
  // Is shown the comment as it stands, or none if it does not, and throws to refuse the change.
  using CommentGuard = std::function<void(const std::optional<Comment>&)>;
  // Makes it, if it has no id, or else edits it or brings it back. Gives its id.
  std::string set_comment(const Comment& comment, const std::string& by = {},
                          const CommentGuard& guard = {});
  // Marks that have it lose its words and its points.
  void remove_comment(const std::string& id, const std::string& by = {},
                      const CommentGuard& guard = {});

  Shares shares();
  void share_out(const Shares& shares);  // An empty name takes a submission back.

  // With no number, the whole class.
  Revision revision_since(std::optional<std::int64_t> number);

  // Gives the ids whose holdups it answered, with an empty one for each of the class's.
  std::vector<std::string> settle(const Settling& settling);

  // Writes results.json and grades.csv anew, and gives what they hold.
  Results write_reports();

  // The rest is for grading and merging.

  // Whether `grade` has used it, and not `check` alone.
  bool holds_class();
  std::vector<std::string> class_ids();
  // Says who is in the class, and by which rubric.
  void begin(const Outline& outline, const ClassRoll& roll);
  ClassRoll roll();  // As it was last said, with nobody outdated.
  // Gives each record's id the marks and settlements that its students had under another id.
  void follow_students(const std::vector<Record>& class_records);
  // For each, the work on which it was first used: its own `work`, if it is new.
  std::vector<std::string> first_uses(const std::vector<Use>& uses);
  void set_outdated(const std::vector<std::string>& ids);
  Outline outline();

  std::vector<std::string> recorded_ids();
  // Calls `visit` for each of `ids` that has a record.
  using Visit = std::function<void(const Record& record, const Outline& outline)>;
  void for_each_record(const std::vector<std::string>& ids, const Visit& visit);
  std::vector<Marks> marks(const std::vector<std::string>& ids);
  std::string evidence(const std::string& id);

  // Without `evidence`, what is stored stays. A change in the result is kept for take_changes().
  SubmissionResult store(const Record& record, const Outline& outline,
                         const std::optional<std::string>& evidence);
  // Its marks stay, in case it comes back.
  void remove(const std::string& id);
  // Adds the other's marks, with their history, and its settlements to its own.
  void add_decisions_of(Gradebook& other);
  // In order of id. Each is given once.
  std::vector<Change> take_changes();

 private:
  explicit Gradebook(const std::string& folder);

  std::string folder_;
  std::unique_ptr<io::Database> database_;
  std::string assignment_;
  std::string game_;
};

constexpr std::string_view gradebook_name = "gradebook.db";
constexpr std::string_view json_name = "results.json";
constexpr std::string_view csv_name = "grades.csv";

}  // namespace grading
