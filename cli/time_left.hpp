#pragma once

#include <chrono>
#include <string>

namespace cli {

// To follow a count of progress, as ", about 4 minutes left". Empty if the end is near, or if
// nothing is done yet.
std::string time_left(std::chrono::duration<double> spent, std::size_t done, std::size_t total);

}  // namespace cli
