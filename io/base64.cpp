#include "io/base64.hpp"

#include <kj/encoding.h>

namespace io {

std::string base64_of(std::string_view bytes) {
  return kj::encodeBase64(kj::arrayPtr(bytes.data(), bytes.size()).asBytes()).cStr();
}

}  // namespace io
