#pragma once

#include <deque>
#include <functional>
#include <future>
#include <map>
#include <mutex>
#include <string>

namespace grading::desk {

// Keeps what was slow to make, such as a drawn page, and drops the oldest when it is full. Threads
// that ask for one thing at once share the making of it. A failure is not kept.
class Memo {
 public:
  std::string recall_or(const std::string& key, const std::function<std::string()>& make);

 private:
  std::mutex mutex_;
  std::map<std::string, std::shared_future<std::string>> made_;
  std::deque<std::pair<std::string, std::size_t>> sizes_;  // Oldest first.
  std::size_t bytes_ = 0;
};

// A key that changes when the file does.
std::string version_of_file(const std::string& path);

}  // namespace grading::desk
