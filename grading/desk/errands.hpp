#pragma once

#include <sys/types.h>

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

// Runs Playgrade's own programs for the desk, one at a time, while marking goes on.
namespace grading::desk {

struct Errand {
  enum class State { waiting, running, done, failed };

  std::string key;  // The student's; empty for the whole class.
  std::vector<std::string> words;
  // Called once the program has ended well. If it throws, the errand has failed.
  std::function<void()> then;
  std::function<std::string(std::string_view)> disguise;  // For what the program said.
  State state = State::waiting;
  std::string failure;
};

class Errands {
 public:
  Errands();
  Errands(const Errands&) = delete;
  Errands& operator=(const Errands&) = delete;
  ~Errands();  // Ends the program that is running.

  void add(Errand errand);  // Unless the same is waiting already.
  std::vector<Errand> all();

 private:
  void work();
  void run(const Errand& errand, std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable added_;
  std::deque<Errand> errands_;
  pid_t running_ = 0;
  bool is_closing_ = false;
  std::thread worker_;
};

}  // namespace grading::desk
