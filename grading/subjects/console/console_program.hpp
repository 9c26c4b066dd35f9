#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "grading/sandbox/job.hpp"
#include "grading/sandbox/scratch.hpp"
#include "grading/subjects/console/terminal.hpp"
#include "grading/subjects/subject.hpp"

// A program that knows nothing of Playgrade, in a pseudo-terminal and on a fixed clock.
namespace grading::console {

// As Input::data. The first starts the program again, with the files that it has written, and is
// also a name that it `takes`.
constexpr std::string_view restart = "restart";
constexpr std::string_view end_of_input = "end of input";

// The fault of a program that broke down on something that its menu did not offer.
constexpr std::string_view off_menu_fault = "off-menu";

// What a program did between two inputs.
struct Exchange {
  bool is_start = false;
  std::string typed;
  Page page;
  bool has_ended = false;
  // Those that are new or changed in this run, from the program's working folder. It reads the
  // disk.
  std::function<std::vector<std::string>()> written_files;
};

// Makes out one game's fields and entities from one run's text.
class Reader {
 public:
  virtual ~Reader() = default;

  virtual sim::Observation read(const Exchange& exchange) = 0;
  // Whether the page that was last read asked for this line.
  virtual bool invites(std::string_view typed) const = 0;
};

// A line of input takes effect in the tick of its newline, or of the key `enter`. Any status with
// which the program ends is the fault `exited`; the field `ending` has the sandbox's own word. The
// field `first_new_row` is the page's. Subjects must not outlive this.
class ConsoleProgram final : public Program {
 public:
  using MakeReader = std::function<std::unique_ptr<Reader>()>;

  ConsoleProgram(const sim::GameInfo& game, Job job, MakeReader make_reader);

  const sim::GameInfo& game() const override { return game_; }
  std::unique_ptr<Subject> start(const sim::Setup& setup) const override;
  bool takes(std::string_view name) const override { return name == restart; }

 private:
  class Run;

  const sim::GameInfo& game_;
  Job job_;
  MakeReader make_reader_;
  Scratch clock_folder_;
};

}  // namespace grading::console
