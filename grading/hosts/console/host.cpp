// Programs that only read and print text, in a pseudo-terminal.

#include "grading/hosts/host.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <utility>

#include "grading/builds/libraries.hpp"
#include "grading/hosts/console/terminal.hpp"
#include "grading/sandbox/process.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

extern "C" const char playgrade_console_preload_start[], playgrade_console_preload_end[];

namespace grading::console {
namespace {

namespace fs = std::filesystem;

// A terminal is slow to flood, and no person could read this much between two inputs.
constexpr std::int64_t most_output_bytes = 1 << 20;
constexpr std::size_t kept_flood_bytes = 2048;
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

// A fork is played again from its start.
class Session final : public scene::Stage::Driver {
 public:
  Session(Job job, std::uint64_t seed) : job_(std::move(job)), seed_(seed) { launch(); }

  void step(const scene::Step& step) override {
    for (const scene::Event& event : step.events) {
      history_.events.push_back(event);
      if (event.kind == scene::Event::Kind::start) launch();
      if (scene_.end) continue;
      if (event.kind == scene::Event::Kind::line) enter(event.text);
      if (event.kind == scene::Event::Kind::end_of_input) {
        process_->close_input();
        listen({});
      }
    }
  }

  const scene::Scene& scene() const override { return scene_; }

  std::unique_ptr<Driver> fork() const override {
    auto other = std::make_unique<Session>(job_, seed_);
    other->step(history_);
    return other;
  }

 private:
  std::string folder() const { return scratch_.path() + "/box"; }

  void launch() {
    process_.reset();
    Job job = job_;
    job.folder = folder();
    job.environment.push_back(fmt::format("PLAYGRADE_SEED={}", seed_ + 101 * launches_));
    if (launches_++ > 0 && !job.copy_of.empty()) {
      job.read_only.push_back(std::exchange(job.copy_of, {}));  // Large files are links to it.
    }
    terminal_ = {};
    process_.emplace(job);
    listen({});
  }

  void enter(const std::string& line) {
    const bool is_one_key = line.size() == 1 && process_->reads_single_keys();
    process_->write(is_one_key ? line : line + '\n');
    terminal_.enter(line);
    listen(line);
  }

  void listen(std::string_view typed) {
    std::string output = process_->without_folder(process_->read_until_waiting());
    const std::optional<Ending>& ending = process_->ending();
    if (ending && ending->kind == Ending::Kind::output) output.resize(kept_flood_bytes, ' ');
    terminal_.print(output);
    scene_ = terminal_.page().scene();
    scene_.written_files = [this] { return written_files(); };
    if (!ending) return;
    scene_.ending = ending->name();
    const std::string when =
        typed.empty() ? "" : fmt::format(" after {} was typed", sim::excerpt(typed));
    const std::string detail = fmt::format("The program {}{}.", ending->description, when);
    // Games return all sorts of statuses from `main`, so none of them is a breakdown.
    scene_.end = ending->kind == Ending::Kind::exited
                     ? Fault::exited(detail)
                     : Fault{Fault::Kind::breakdown, ending->name(), detail};
  }

  std::vector<std::string> written_files() const {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder(), error), last; entry != last;
         entry.increment(error)) {
      const fs::path name = entry->path().lexically_relative(folder());
      if (fs::is_regular_file(entry->symlink_status(error)) &&
          differs(entry->path(), job_.copy_of / name)) {
        names.push_back(name.lexically_relative(job_.directory.empty() ? "." : job_.directory));
      }
    }
    std::ranges::sort(names);
    return names;
  }

  Job job_;
  std::uint64_t seed_;
  Scratch scratch_;
  std::optional<Process> process_;
  std::uint64_t launches_ = 0;
  Terminal terminal_;
  scene::Step history_;
  scene::Scene scene_;
};

scene::Launch open(const Build& build) {
  // One that opens a window would only crash for want of a display.
  if (build.job.command.empty() ||
      library_used(build, {"libQt5Gui", "libQt6Gui", "libSDL2", "libsfml-window"})) {
    return {};
  }
  Job job = build.job;
  preload(job, "console", {playgrade_console_preload_start, playgrade_console_preload_end});
  job.environment.emplace_back("PYTHONHASHSEED=0");
  job.terminal = true;
  job.limits.output_bytes = std::min(job.limits.output_bytes, most_output_bytes);
  return [job](std::uint64_t seed) { return scene::Stage(std::make_unique<Session>(job, seed)); };
}

}  // namespace

Host host() {
  return {scene::Medium::terminal, open};
}

}  // namespace grading::console
