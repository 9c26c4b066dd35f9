#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// The marking desk: a page for deciding what grading left to people. docs/tas/desk.md describes it.
namespace grading::desk {

struct Options {
  std::string folder;
  int port = 0;  // Any that is free.
  bool is_anonymous = false;

  // How a page starts out. Each marker can change these in their own.
  std::vector<std::string> checks;  // If any, only these.
  std::string student;              // If not empty, an id or a name to open.
  bool shows_all = false;
  bool is_reversed = false;
  std::string by;

  std::string program;                // The path of playgrade.
  std::optional<std::string> viewer;  // That of playgrade-view.
  std::function<void()> on_close;     // A marker has asked, from the page, to close the desk.
};

// Serves the page until it is destroyed.
class Desk {
 public:
  // Throws InputError if there are no results, or no such check, student or free port.
  explicit Desk(Options options);
  Desk(const Desk&) = delete;
  Desk& operator=(const Desk&) = delete;
  ~Desk();

  std::string address() const;

 private:
  struct Open;
  std::unique_ptr<Open> open_;
};

}  // namespace grading::desk
