#pragma once

#include <dlfcn.h>
#include <sys/types.h>

#include <type_traits>

#include "grading/hosts/console/orders.hpp"

// The parts of the library that is preloaded into a console program. None may need the C++
// library, as the program may be in C.
namespace preloaded {

using grading::console::Reads;
using grading::console::Report;

// The function that the named one hides.
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in them.
#define HIDDEN(type, name)                                                                     \
  ([] {                                                                                        \
    static void* found;                                                                        \
    return reinterpret_cast<std::add_pointer_t<type>>(found ? found                            \
                                                            : found = dlsym(RTLD_NEXT, name)); \
  }())
// NOLINTEND(bugprone-macro-parentheses)

// keeper.cpp

extern Reads reads;
// False in a process that the program has started, and before the library is ready.
bool takes_orders();
// Whether it polls the keyboard, and the host says how much time passes.
bool runs_by_the_clock();
void report(Report kind, const char* text, bool wants_an_order = false);
// Returns when there is input.
void await_input();
// For a look at the input that would wait so many nanoseconds. Whether there is any.
bool look_for_input(std::int64_t patience);

// files.cpp

void open_journal();

// The files at one moment. The program's open ones are shared with its forks, so their places too.
class FileState {
 public:
  FileState();
  void restore() const;

  static constexpr int most_descriptors = 24;

 private:
  off_t journal_size_ = 0;
  off_t places_[most_descriptors] = {};
};

// input.cpp

void replace_standard_input();

// output.cpp

void gather_output();
void flush_output();

}  // namespace preloaded
