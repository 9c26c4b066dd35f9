#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace io {

// Calls `work_on` with each index below `count`, on at most so many threads, of which the caller's
// is one. The first exception stops each thread after the index that it has in hand, and is thrown
// again.
inline void in_parallel(std::size_t count, int threads,
                        const std::function<void(std::size_t)>& work_on) {
  if (count == 0) return;
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  const auto work = [&] {
    try {
      for (std::size_t mine = next++; mine < count; mine = next++) work_on(mine);
    } catch (...) {
      next = count;
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  std::vector<std::jthread> helpers(std::clamp<std::size_t>(threads, 1, count) - 1);
  for (std::jthread& helper : helpers) helper = std::jthread(work);
  work();
  helpers.clear();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace io
