#include "grading/subjects/console/console_program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <utility>

#include "grading/sandbox/process.hpp"
#include "grading/subjects/protocol/channel.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/input_log.hpp"
#include "sim/core/text.hpp"

extern "C" const char playgrade_clock_start[], playgrade_clock_end[];

namespace grading::console {
namespace {

namespace fs = std::filesystem;

// A terminal is slow to flood, and no person could read this much between two inputs.
constexpr std::int64_t most_output_bytes = 1 << 20;
constexpr std::size_t kept_flood_bytes = 2048;
constexpr std::size_t longest_line = 1024;
constexpr std::size_t most_compared_bytes = 64 << 10;

bool differs(const fs::path& file, const fs::path& original) {
  std::error_code missing;
  const std::uintmax_t size = fs::file_size(file, missing);
  if (size != fs::file_size(original, missing)) return true;
  try {
    return size <= most_compared_bytes &&
           io::read_file(file, most_compared_bytes) != io::read_file(original, most_compared_bytes);
  } catch (const sim::InputError&) {
    return true;
  }
}

}  // namespace

class ConsoleProgram::Run final : public Subject {
 public:
  Run(const ConsoleProgram& program, std::uint64_t seed)
      : program_(program), seed_(seed), reader_(program.make_reader_()) {
    launch();
  }

  void advance(const sim::Input& input, sim::Tick ticks) override {
    if (ticks <= 0) return;
    const sim::KeySet pressed = input.keys & ~std::exchange(held_, input.keys);
    if (input.data == restart) launch();
    if (input.data == end_of_input && !process_->ending()) {
      process_->close_input();
      listen({}, false);
    }
    for (const char letter : input.text + (pressed & program_.game_.key("enter") ? "\n" : "")) {
      if (letter == '\n') {
        enter(std::exchange(typed_, {}));
      } else if (typed_.size() < longest_line && static_cast<unsigned char>(letter) >= ' ') {
        typed_ += letter;
      }
    }
    inputs_.append(input, ticks);
    now_.tick = inputs_.length();
  }

  sim::Observation observe() override { return now_; }

  std::unique_ptr<Subject> fork() const override {
    auto other = std::make_unique<Run>(program_, seed_);
    inputs_.play(0, inputs_.length(),
                 [&](const sim::Input& input, sim::Tick ticks) { other->advance(input, ticks); });
    return other;
  }

 private:
  std::string folder() const { return scratch_.path() + "/box"; }

  void launch() {
    process_.reset();
    Job job = program_.job_;
    job.folder = folder();
    job.environment.push_back(fmt::format("PLAYGRADE_SEED={}", seed_ + 101 * launches_));
    if (launches_++ > 0 && !job.copy_of.empty()) {
      job.read_only.push_back(std::exchange(job.copy_of, {}));  // Large files are links to it.
    }
    terminal_ = {};
    process_.emplace(job);
    listen({.is_start = true}, true);
  }

  void enter(const std::string& line) {
    if (process_->ending()) return;
    const bool is_one_key = line.size() == 1 && process_->reads_single_keys();
    process_->write(is_one_key ? line : line + '\n');
    terminal_.enter(line);
    listen({.typed = line}, reader_->invites(line));
  }

  void listen(Exchange exchange, bool was_invited) {
    std::string output = process_->without_folder(process_->read_until_waiting());
    const std::optional<Ending>& ending = process_->ending();
    if (ending && ending->kind == Ending::Kind::output) output.resize(kept_flood_bytes, ' ');
    terminal_.print(output);
    exchange.page = terminal_.page();
    exchange.has_ended = ending.has_value();
    exchange.written_files = [this] { return written_files(); };
    now_ = reader_->read(exchange);
    now_.text = sim::joined({exchange.page.rows.begin(), exchange.page.rows.end()}, "\n");
    now_.fields.set("first_new_row", static_cast<std::int64_t>(exchange.page.first_new));
    if (!ending) return;
    now_.fields.set("ending", ending->name());
    const bool has_exited = ending->kind == Ending::Kind::exited;
    now_.fields.set("fault", has_exited    ? std::string(protocol::exit_fault)
                             : was_invited ? ending->name()
                                           : std::string(off_menu_fault));
    const std::string when = exchange.typed.empty()
                                 ? ""
                                 : fmt::format(" after {} was typed", sim::excerpt(exchange.typed));
    now_.fields.set("fault_detail", fmt::format("The program {}{}.", ending->description, when));
  }

  std::vector<std::string> written_files() const {
    const Job& job = program_.job_;
    std::vector<std::string> names;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder(), error), last; entry != last;
         entry.increment(error)) {
      const fs::path name = entry->path().lexically_relative(folder());
      if (fs::is_regular_file(entry->symlink_status(error)) &&
          differs(entry->path(), job.copy_of / name)) {
        names.push_back(name.lexically_relative(job.directory.empty() ? "." : job.directory));
      }
    }
    std::ranges::sort(names);
    return names;
  }

  const ConsoleProgram& program_;
  std::uint64_t seed_;
  std::unique_ptr<Reader> reader_;
  Scratch scratch_;
  std::optional<Process> process_;
  std::uint64_t launches_ = 0;
  Terminal terminal_;
  sim::InputLog inputs_;
  sim::KeySet held_ = 0;
  std::string typed_;
  sim::Observation now_;
};

ConsoleProgram::ConsoleProgram(const sim::GameInfo& game, Job job, MakeReader make_reader)
    : game_(game), job_(std::move(job)), make_reader_(std::move(make_reader)) {
  const std::string clock = clock_folder_.path() + "/clock.so";
  io::write_file_atomically(clock, std::string_view(playgrade_clock_start, playgrade_clock_end));
  fs::permissions(clock, fs::perms(0555));
  job_.read_only.push_back(clock);
  job_.environment.push_back("LD_PRELOAD=" + clock);
  job_.environment.emplace_back("PYTHONHASHSEED=0");
  job_.terminal = true;
  job_.limits.output_bytes = std::min(job_.limits.output_bytes, most_output_bytes);
}

std::unique_ptr<Subject> ConsoleProgram::start(const sim::Setup& setup) const {
  return std::make_unique<Run>(*this, setup.seed);
}

}  // namespace grading::console
