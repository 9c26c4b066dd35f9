#include "grading/desk/memo.hpp"

#include <fmt/core.h>

#include <filesystem>

namespace grading::desk {

std::string Memo::recall_or(const std::string& key, const std::function<std::string()>& make) {
  constexpr std::size_t most_bytes = 512 << 20;
  std::unique_lock lock(mutex_);
  // The first to wait for a deferred task runs it.
  const auto [place, is_new] = made_.try_emplace(key, std::async(std::launch::deferred, make));
  const std::shared_future<std::string> making = place->second;
  lock.unlock();
  making.wait();
  if (!is_new) return making.get();

  lock.lock();
  made_.erase(key);
  const std::string& value = making.get();
  made_.emplace(key, making);
  sizes_.emplace_back(key, value.size());
  for (bytes_ += value.size(); bytes_ > most_bytes && sizes_.size() > 1; sizes_.pop_front()) {
    made_.erase(sizes_.front().first);
    bytes_ -= sizes_.front().second;
  }
  return value;
}

std::string version_of_file(const std::string& path) {
  std::error_code gone;
  return fmt::format("{} {} {}", path, std::filesystem::file_size(path, gone),
                     std::filesystem::last_write_time(path, gone).time_since_epoch().count());
}

}  // namespace grading::desk
