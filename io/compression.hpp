#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace io {

// One zstd frame.
std::string compress(std::string_view bytes, int level);

// What the frame says that it unpacks to, if it says.
std::optional<std::uint64_t> claimed_size(std::string_view frame);

// Throws Malformed, before taking any memory, if the frame would give more than `most_bytes`.
std::string decompress(std::string_view frame, std::size_t most_bytes);

}  // namespace io
