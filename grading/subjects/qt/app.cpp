#include "grading/subjects/qt/app.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <csignal>
#include <filesystem>
#include <mutex>

#include "grading/builds/libraries.hpp"
#include "grading/sandbox/process.hpp"
#include "grading/subjects/protocol/channel.hpp"
#include "io/files.hpp"
#include "sim/core/text.hpp"

extern "C" const char playgrade_qt5_probe_start[], playgrade_qt5_probe_end[],
    playgrade_qt6_probe_start[], playgrade_qt6_probe_end[];

namespace grading::qt {
namespace {

using protocol::Fault;

constexpr int most_copies = 6;
constexpr std::size_t most_looks = 50'000;
constexpr std::size_t most_pieces = 4'000;
constexpr std::size_t most_pixels = 4'000'000;
// One sandbox serves many runs, so the rubric's CPU time is shared out differently.
constexpr int replies_in_a_limit = 4;
constexpr int limits_in_a_sandbox = 50;

std::string_view probe_image(int version) {
  if (version == 5) return {playgrade_qt5_probe_start, playgrade_qt5_probe_end};
  if (version == 6) return {playgrade_qt6_probe_start, playgrade_qt6_probe_end};
  return {};
}

std::string probe_file(int version) {
  namespace fs = std::filesystem;
  static std::mutex mutex;
  static const Scratch folder;
  const std::lock_guard lock(mutex);
  std::string path = fmt::format("{}/qt{}-probe.so", folder.path(), version);
  if (!fs::exists(path)) {
    io::write_file_atomically(path, probe_image(version));
    fs::permissions(path, fs::perms(0555));
  }
  return path;
}

Job probed(Job job, int version, std::uint64_t seed) {
  const std::string probe = probe_file(version);
  job.read_only.push_back(probe);
  job.environment.insert(
      job.environment.end(),
      {"LD_PRELOAD=" + probe, "QT_QPA_PLATFORM=offscreen", "QT_NO_GLIB=1", "QT_HASH_SEED=0",
       "QT_NO_GUI_THREADPOOL=1", fmt::format("PLAYGRADE_SEED={:020}", seed),
       fmt::format("PLAYGRADE_REPLY_MS={}", job.limits.cpu_ms / replies_in_a_limit)});
  job.limits.cpu_ms *= limits_in_a_sandbox;
  job.limits.processes += most_copies + 2;
  job.limits.output_bytes += 8 * most_pixels;
  return job;
}

[[noreturn]] void garbled() {
  throw Fault{std::string(protocol::protocol_fault),
              "The program disturbed Playgrade's probe, so it could not be watched."};
}

class Columns {
 public:
  explicit Columns(std::string_view line) : left_(line) {}

  std::string_view text() {
    const std::string_view column = left_.substr(0, left_.find('\t'));
    left_.remove_prefix(std::min(column.size() + 1, left_.size()));
    return column;
  }

  int number(int lowest = -1'000'000, int highest = 1'000'000) {
    const std::string_view column = text();
    int value = 0;
    if (std::from_chars(column.begin(), column.end(), value).ec != std::errc()) garbled();
    return std::clamp(value, lowest, highest);
  }

 private:
  std::string_view left_;
};

Look read_look(Columns& columns) {
  Look look;
  const std::string_view role = columns.text();
  if (role.size() != 1) garbled();
  look.role = Look::Role(role[0]);
  for (std::string* text : {&look.file, &look.type, &look.text}) {
    *text = sim::printable(columns.text().substr(0, 1'000));
  }
  look.width = columns.number(0);
  const std::string_view hex = columns.text();
  if (look.width == 0) return look;
  look.pixels.resize(hex.size() / 8 / look.width * look.width);
  const char* digit = hex.data();
  for (std::uint32_t& pixel : look.pixels) {
    for (const int shift : {4, 0, 12, 8, 20, 16, 28, 24}) {
      const auto code = static_cast<unsigned char>(*digit++);
      pixel |= ((code + (code >> 6) * 9U) & 15U) << shift;
    }
  }
  look.is_opaque = std::ranges::all_of(look.pixels, [](auto pixel) { return pixel >> 24 == 0xFF; });
  return look;
}

// All that the replies of one run have said so far.
struct Seen {
  Screen screen;
  std::shared_ptr<std::vector<std::shared_ptr<const Look>>> looks =
      std::make_shared<std::vector<std::shared_ptr<const Look>>>();
  std::size_t pixels = 0;
  int last_id = 0;

  void add(Look look) {
    pixels += look.pixels.size();
    if (looks->size() == most_looks || pixels > most_pixels) garbled();
    if (looks.use_count() > 1) looks = std::make_shared<decltype(looks)::element_type>(*looks);
    look.number = static_cast<int>(looks->size());
    looks->push_back(std::make_shared<const Look>(std::move(look)));
  }
};

struct Request {
  Request(std::shared_ptr<Request> before, std::string text)
      : earlier(std::move(before)), line(std::move(text)) {}
  Request(const Request&) = delete;
  Request& operator=(const Request&) = delete;
  // In a loop, as a long run would overflow the stack.
  ~Request() {
    while (earlier.use_count() == 1) earlier = std::move(earlier->earlier);
  }

  std::shared_ptr<Request> earlier;
  std::string line;
};

}  // namespace

// A sandbox with one process that runs, and sleeping copies of it.
class App::Box {
 public:
  explicit Box(const Job& job) : process_(job), cpu_ms_(job.limits.cpu_ms / limits_in_a_sandbox) {}

  // From the start of the program, through every request up to this one.
  Seen play(const Request* last) {
    while (next_line() != "playgrade-probe") {
    }
    std::vector<const Request*> requests;
    for (; last; last = last->earlier.get()) requests.push_back(last);
    Seen seen = read_report({});
    for (; !requests.empty(); requests.pop_back()) seen = ask(requests.back()->line, seen);
    return seen;
  }

  Seen ask(const std::string& line, const Seen& before) {
    send(line);
    return read_report(before);
  }

  // Gives 0 if there can be no copy.
  int save() {
    if (copies_ == most_copies) return 0;
    send("save 0");
    const int copy = Columns(next_line()).number(0, 1 << 30);
    copies_ += copy != 0;
    return copy;
  }

  void resume(int copy) {
    --copies_;
    send(fmt::format("resume {}", copy));
    next_line();
  }

  void drop(int copy) {
    --copies_;
    unsent_ += fmt::format("drop {} ", copy);
  }

  bool has_ended() const { return process_.ending().has_value(); }

  std::weak_ptr<Moment> running;

 private:
  void send(const std::string& line) { process_.write(std::exchange(unsent_, {}) + line + '\n'); }

  std::string next_line() {
    if (std::optional<std::string> line = process_.read_line()) return std::move(*line);
    const Ending& ending = process_.stop();
    if (ending.kind == Ending::Kind::exited) {
      throw Fault{std::string(protocol::exit_fault),
                  fmt::format("The program {}.", ending.description)};
    }
    if (ending.kind == Ending::Kind::crashed && ending.code == SIGPROF) {
      throw Fault{"cpu-limit",
                  fmt::format("The program hung: one frame took over {:g} s of CPU time.",
                              cpu_ms_ / 1e3 / replies_in_a_limit)};
    }
    // Slow is not wrong.
    throw Fault{ending.kind == Ending::Kind::cpu_time ? std::string(protocol::protocol_fault)
                                                      : ending.name(),
                fmt::format("The program {}.", ending.description)};
  }

  Seen read_report(const Seen& before) {
    Seen seen{{}, before.looks, before.pixels, before.last_id};
    Screen& screen = seen.screen;
    screen.pieces.reserve(before.screen.pieces.size() + 8);
    for (std::string line; (line = next_line()) != "end";) {
      Columns columns(line);
      const std::string_view kind = columns.text();
      if (kind == "w") {
        screen.size = {columns.number(1), columns.number(1)};
        screen.scroll_x = columns.number();
        screen.has_dialog = columns.number() != 0;
      } else if (kind == "l") {
        seen.add(read_look(columns));
      } else {
        const int id = columns.number(0, 1 << 30);
        const std::size_t look = columns.number(0);
        if (look >= seen.looks->size() || screen.pieces.size() == most_pieces) garbled();
        screen.pieces.push_back({id, (*seen.looks)[look], columns.number(), columns.number(),
                                 columns.number(1), columns.number(1), columns.number(0, 100)});
      }
    }
    hide_covered(screen);
    follow_pieces(before.screen, screen, seen.last_id);
    return seen;
  }

  Process process_;
  std::int64_t cpu_ms_;
  int copies_ = 0;
  std::string unsent_;
};

// Shared by the forks that have not moved on from it.
struct App::Moment {
  Moment(std::shared_ptr<Box> in, std::shared_ptr<Request> after, Seen shown)
      : box(std::move(in)), request(std::move(after)), seen(std::move(shown)) {}
  Moment(const Moment&) = delete;
  Moment& operator=(const Moment&) = delete;
  ~Moment() {
    if (copy != 0) box->drop(copy);
  }

  std::shared_ptr<Box> box;
  std::shared_ptr<Request> request;
  Seen seen;
  int copy = 0;
};

App::App(Job job, int qt_version, std::uint64_t seed)
    : job_(std::make_shared<const Job>(probed(std::move(job), qt_version, seed))) {
  const auto box = std::make_shared<Box>(*job_);
  box->running = moment_ = std::make_shared<Moment>(box, nullptr, box->play(nullptr));
}

const Screen& App::screen() const {
  return moment_->seen.screen;
}

void App::step(const Events& events, int ms) {
  arrive();
  const std::shared_ptr<Box> box = moment_->box;
  if (moment_.use_count() > 1 && moment_->copy == 0) moment_->copy = box->save();
  box->running.reset();
  auto request =
      std::make_shared<Request>(moment_->request, fmt::format("{}run {}", events.words(), ms));
  Seen seen = box->ask(request->line, moment_->seen);
  box->running = moment_ = std::make_shared<Moment>(box, std::move(request), std::move(seen));
}

// Sees to it that the running process of the moment's sandbox stands at that moment.
void App::arrive() {
  Moment& moment = *moment_;
  const std::shared_ptr<Moment> running = moment.box->running.lock();
  if (running == moment_) return;
  if (moment.copy != 0 && !moment.box->has_ended()) {
    if (running && running->copy == 0) running->copy = moment.box->save();
    moment.box->resume(std::exchange(moment.copy, 0));
  } else {
    const auto box = std::make_shared<Box>(*job_);
    Seen again = box->play(moment.request.get());
    if (!look_alike(again.screen, moment.seen.screen)) {
      throw Fault{std::string(protocol::unrepeatable_fault),
                  "The program does not repeat: the same seed and inputs gave another game."};
    }
    moment.box = box;
    moment.copy = 0;
    moment.seen = std::move(again);
  }
  moment.box->running = moment_;
}

Events& Events::key(int key, bool is_down) {
  words_ += fmt::format("{} {} ", is_down ? "down" : "up", key);
  return *this;
}

Events& Events::repeat(int key) {
  words_ += fmt::format("repeat {} ", key);
  return *this;
}

Events& Events::mouse(sim::Point at, bool is_down) {
  words_ += fmt::format("{} {} {} ", is_down ? "press" : "release", at.x, at.y);
  return *this;
}

std::optional<int> key_named(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, int>, 8> named{{{"space", ' '},
                                                                   {"enter", 0x1000004},
                                                                   {"left", 0x1000012},
                                                                   {"up", 0x1000013},
                                                                   {"right", 0x1000014},
                                                                   {"down", 0x1000015},
                                                                   {"shift", 0x1000020},
                                                                   {"control", 0x1000021}}};
  for (const auto& [word, key] : named) {
    if (sim::lower_case(name) == word) return key;
  }
  if (name.size() != 1 || name[0] <= ' ' || name[0] > '~') return std::nullopt;
  return std::toupper(name[0]);
}

int qt_version_of(const Build& build) {
  const auto library = library_used(build, {"libQt5Widgets.so", "libQt6Widgets.so"});
  if (!library) return 0;
  return *library == 0 ? 5 : 6;
}

bool has_probe(int version) {
  return !probe_image(version).empty();
}

}  // namespace grading::qt
