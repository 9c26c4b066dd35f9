#pragma once

#include <string>

namespace grading::builds {

// Mono's compiler turns `(a[i], a[j]) = (a[j], a[i]);` into two assignments in a row, so a shuffle
// loses cards with no error. This has the right-hand side of each such statement worked out first.
std::string with_safe_swaps(const std::string& text);

}  // namespace grading::builds
