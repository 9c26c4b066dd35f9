#pragma once

#include <sys/types.h>

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "io/descriptor.hpp"
#include "io/tests/temporary_folder.hpp"

namespace cli {

// A tab of a headless Chromium from the PATH, driven through its DevTools pipe.
class Browser {
 public:
  Browser();
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  // Waits until it has loaded.
  void open(const std::string& url);
  // Gives the text that a JavaScript expression, or its promise, comes to.
  std::string evaluate(const std::string& expression);

  // Of every page so far.
  std::vector<std::string> requests;
  std::vector<std::string> complaints;  // Whatever reached the console.

 protected:
  nlohmann::json call(const std::string& method, const nlohmann::json& parameters);

 private:
  nlohmann::json receive();

  io::TemporaryFolder profile_;
  io::Descriptor socket_;
  pid_t process_ = 0;
  std::string unread_;
  std::string session_;
  bool has_loaded_ = false;
};

}  // namespace cli
