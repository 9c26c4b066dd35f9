#include "grading/desk/errands.hpp"

#include <algorithm>

#include "grading/sandbox/scratch.hpp"
#include "io/descriptor.hpp"
#include "io/files.hpp"
#include "io/program.hpp"
#include "sim/core/text.hpp"

namespace grading::desk {

Errands::Errands() : worker_([this] { work(); }) {}

Errands::~Errands() {
  {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
    if (running_ != 0) kill(running_, SIGTERM);
  }
  added_.notify_one();
  worker_.join();
}

void Errands::add(Errand errand) {
  const std::lock_guard lock(mutex_);
  const auto is_same = [&](const Errand& other) {
    return other.state == Errand::State::waiting && other.words == errand.words;
  };
  if (std::ranges::none_of(errands_, is_same)) errands_.push_back(std::move(errand));
  added_.notify_one();
}

std::vector<Errand> Errands::all() {
  const std::lock_guard lock(mutex_);
  return {errands_.begin(), errands_.end()};
}

void Errands::work() {
  std::unique_lock lock(mutex_);
  for (std::size_t next = 0;; ++next) {
    added_.wait(lock, [&] { return is_closing_ || next < errands_.size(); });
    if (is_closing_) return;
    Errand& errand = errands_[next];
    errand.state = Errand::State::running;
    std::string failure;
    try {
      run(errand, lock);
    } catch (const std::exception& error) {
      failure = errand.disguise(error.what());
    }
    if (!lock) lock.lock();
    errand.state = failure.empty() ? Errand::State::done : Errand::State::failed;
    errand.failure = failure;
  }
}

void Errands::run(const Errand& errand, std::unique_lock<std::mutex>& lock) {
  const Scratch scratch;
  const std::string log = scratch.path() + "/errors";
  const io::Descriptor errors(
      io::checked(open(log.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), "write " + log));
  const pid_t program = running_ =
      io::start_program({.words = errand.words, .streams = {-1, -1, errors.get()}});
  lock.unlock();
  const int status = io::wait_for_program(program);
  lock.lock();
  running_ = 0;
  lock.unlock();
  if (status == 0) return errand.then ? errand.then() : void();
  const std::string said = io::read_file(log, 64 << 20);
  const std::vector<std::string_view> lines = sim::split_lines(said);
  throw std::runtime_error(lines.empty() ? "it was interrupted" : std::string(lines.back()));
}

}  // namespace grading::desk
