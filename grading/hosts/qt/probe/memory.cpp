// What a program has not initialised is zero, so that it acts alike in every run and on every
// machine. That is also what its author most often got.
#include <dlfcn.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

using Main = int (*)(int, char**, char**);
Main programs_main = nullptr;

[[gnu::noinline]] void clear_stack() {
  std::array<char, 256 << 10> room;
  explicit_bzero(room.data(), room.size());
}

// The main window is most often a variable of main().
int main_on_a_clear_stack(int count, char** arguments, char** environment) {
  clear_stack();
  return programs_main(count, arguments, environment);
}

}  // namespace

#pragma GCC visibility push(default)

// The C++ library's own operator delete frees it.
// NOLINTNEXTLINE(misc-new-delete-overloads)
void* operator new(std::size_t size) {
  void* const memory = std::malloc(size == 0 ? 1 : size);
  if (!memory) throw std::bad_alloc();
  // calloc would pass over the allocator's quick cache.
  explicit_bzero(memory, size);
  return memory;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int __libc_start_main(Main main, int count, char** arguments, void* begin, void* end,
                                 void* unload, void* stack) {
  programs_main = main;
  return reinterpret_cast<decltype(&__libc_start_main)>(dlsym(RTLD_NEXT, "__libc_start_main"))(
      main_on_a_clear_stack, count, arguments, begin, end, unload, stack);
}

#pragma GCC visibility pop
