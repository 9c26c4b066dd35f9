#pragma once

#include <string>
#include <string_view>

namespace io {

std::string base64_of(std::string_view bytes);

}  // namespace io
