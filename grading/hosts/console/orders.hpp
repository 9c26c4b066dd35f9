#pragma once

#include <cstdint>

// What the console host and the library that it preloads say to each other.
//
// A program that is about to wait for input reports so, and takes an order from a named pipe. Told
// to `keep`, it forks: the child plays on, and the parent becomes a keeper, which sleeps until the
// child has ended and can then put the files back and fork again. So keepers form a stack, and only
// one process is awake at a time. The first process is a keeper from the start.
namespace grading::console {

constexpr const char* orders_variable = "PLAYGRADE_ORDERS";  // The pipe's path.

struct Order {
  enum class Kind : std::int32_t {
    drop,  // End at once. The keeper below reports that.
    // For a program that waits.
    go,  // Until it waits again; or with `number`, for that many milliseconds.
    keep,
    // For a keeper. The last two run the program from its beginning, with the seed `number`.
    again,
    start,
    restart,  // With the files as its last child left them.
  };

  Kind kind = Kind::drop;
  std::uint64_t number = 0;
};

// Reports stand among what the program prints: `report_start`, a Report, some text, `report_end`.
constexpr const char* report_start = "\036pg";
constexpr char report_end = '\037';
// The end of a report after which an order is due.
constexpr const char* order_is_due = "\035\037";

enum class Report : char {
  waits = 'w',  // Then a Reads, `k` or `-` for whether it can be kept, and `p` if it polls.
  ended = 'e',  // Then the status, as waitpid gives it.
  // Then the file's path.
  read = 'r',
  missed = 'm',
  wrote = 'o',
};

// What the library call that waits is going to make of the input.
enum class Reads : char {
  unknown = '?',
  number = 'n',
  character = 'c',  // After any blanks.
  word = 'w',
  line = 'l',
  byte = 'b',  // Even a newline will do.
};

// A program that computes for longer between two inputs is taken to hang.
constexpr int most_seconds_for_a_step = 2;

}  // namespace grading::console
