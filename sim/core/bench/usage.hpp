#pragma once

#include <sys/resource.h>

// What a benchmark's processes have cost.
namespace sim {

// Of RUSAGE_SELF, or of RUSAGE_CHILDREN that have ended.
inline rusage usage_of(int whom) {
  rusage usage{};
  getrusage(whom, &usage);
  return usage;
}

inline double cpu_seconds(const rusage& usage) {
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

inline double cpu_seconds_with_children() {
  return cpu_seconds(usage_of(RUSAGE_SELF)) + cpu_seconds(usage_of(RUSAGE_CHILDREN));
}

inline double peak_mb(const rusage& usage = usage_of(RUSAGE_SELF)) {
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

}  // namespace sim
