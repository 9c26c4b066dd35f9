#pragma once

#include <memory>
#include <string>

#include "grading/scene/stage.hpp"

namespace grading {

// A line that a probe was sent, with all those before it, so that a fork can be played again.
// `Self` derives from it.
template <class Self>
struct ChainedRequest {
  ChainedRequest(std::shared_ptr<Self> before, std::string text)
      : earlier(std::move(before)), line(std::move(text)) {}
  ChainedRequest(const ChainedRequest&) = delete;
  ChainedRequest& operator=(const ChainedRequest&) = delete;
  // In a loop, as a long run would overflow the stack.
  ~ChainedRequest() {
    while (earlier.use_count() == 1) earlier = std::move(earlier->earlier);
  }

  std::shared_ptr<Self> earlier;
  std::string line;
};

// A step as the probes in C# read it: its time and then each event, split by tabs.
std::string line_for(const scene::Step& step);

}  // namespace grading
