#pragma once

#include <chrono>
#include <mutex>

#include "grading/desk/class_view.hpp"
#include "grading/desk/desk.hpp"
#include "grading/desk/documents.hpp"
#include "grading/desk/errands.hpp"
#include "grading/desk/http.hpp"
#include "grading/desk/work.hpp"

namespace grading::similar {
class Comparison;
}

// What the page can ask for, and all that the answers share.
namespace grading::desk {

struct Visit {
  std::string key;  // The student on a marker's screen.
  std::chrono::steady_clock::time_point at;
};

struct Shared {
  explicit Shared(Options given)
      : options(std::move(given)),
        work(options.folder),
        view_(options.folder, options.is_anonymous) {}

  // Gives what `use` makes of the class as it is now. Nothing slow belongs in it.
  template <class Use>
  auto with_class(const Use& use) {
    const std::lock_guard lock(mutex_);
    view_.catch_up();
    return use(view_);
  }

  Student student(const std::string& key) {
    return with_class([&](const ClassView& view) { return view.student(key); });
  }

  Options options;
  WorkFinder work;
  Converter converter;
  Memo films;
  std::map<std::string, Visit> visits;  // By marker. Only for use inside with_class().
  std::mutex hints_mutex;
  std::mutex comparison_mutex;
  std::shared_ptr<const similar::Comparison> comparison;
  std::string compared_works;

 private:
  std::mutex mutex_;
  ClassView view_;

 public:
  // Last, as an errand uses the rest until it ends, and a game adds a regrade.
  Errands regrades;
  Errands games;
};

using Route = Reply (*)(Shared& shared, const Request& request);
using Routes = std::map<std::string, Route>;  // By "GET api/class".

Routes marking_routes();
Routes work_routes();
Routes regrading_routes();
Routes similar_routes();

// Throws InputError past the limits of size and nesting.
json body_of(const Request& request);
Reply json_reply(const json& value);

// The file that the page knows by this name. A name is only ever looked up, and is never a path.
const HandedInFile& file_named(const std::string& name, const Work& work, const Student& student);

}  // namespace grading::desk
