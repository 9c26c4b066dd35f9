#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <exception>
#include <functional>

namespace io {

// Runs work(0) to work(count - 1) at once, a process each, and gives how many of them threw.
inline int failures_in_processes(int count, const std::function<void(int)>& work) {
  std::array<int, 2> gate{};
  if (pipe(gate.data()) != 0) return count;
  for (int i = 0; i < count; ++i) {
    if (fork() != 0) continue;
    close(gate[1]);
    char none = 0;
    try {
      if (read(gate[0], &none, 1) == 0) work(i);
    } catch (const std::exception& error) {
      std::puts(error.what());
      _exit(1);
    }
    _exit(0);
  }
  for (const int end : gate) close(end);
  int passed = 0;
  for (int status = 0; wait(&status) > 0;) passed += status == 0;
  return count - passed;
}

}  // namespace io
