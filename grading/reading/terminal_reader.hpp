#pragma once

#include <string>
#include <string_view>

#include "grading/subjects/reader.hpp"

namespace grading::reading {

// What the readers of all terminals do alike. A line takes effect in the tick of its newline, or of
// the key `enter`. A reading has the terminal's text, and the fields `first_new_row` and `ending`.
class TerminalReader : public Reader {
 public:
  scene::Events act(const sim::Input& input, bool begins_frame) override;
  Reading read(const scene::Scene& scene, const scene::Step& cause) override;

 protected:
  explicit TerminalReader(sim::KeySet enter) : enter_(enter) {}

  // The program has printed this after the event: its start, a line, or the end of its input.
  virtual Reading read_page(const scene::Scene& page, const scene::Event& cause) = 0;
  // Whether the page that was last read asked for this line.
  virtual bool invites(std::string_view line) const = 0;

 private:
  sim::KeySet enter_;
  sim::KeySet held_ = 0;
  std::string typed_;
};

}  // namespace grading::reading
