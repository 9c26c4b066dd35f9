#include "grading/builds/libraries.hpp"

#include "io/files.hpp"
#include "sim/core/error.hpp"

namespace grading {

std::optional<std::size_t> library_used(const Build& build,
                                        const std::vector<std::string_view>& libraries) {
  constexpr std::size_t largest_program = 512 << 20;
  if (build.result != Build::Result::built || !build.folder || build.product.empty()) {
    return std::nullopt;
  }
  try {
    const std::string program =
        io::read_file(build.folder->path() + '/' + build.product, largest_program);
    for (std::size_t index = 0; index < libraries.size(); ++index) {
      if (program.find(libraries[index]) != std::string::npos) return index;
    }
  } catch (const sim::InputError&) {
    // A rubric's own command may leave no program of that name.
  }
  return std::nullopt;
}

}  // namespace grading
