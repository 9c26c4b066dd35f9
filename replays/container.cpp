#include "replays/container.hpp"

#include <fmt/core.h>

#include "io/bytes.hpp"
#include "sim/core/hasher.hpp"

namespace replays {
namespace {

constexpr std::string_view signature = "\x89PLAYGR\n";
constexpr int word_bytes = 4;
constexpr int checksum_bytes = 8;
constexpr std::size_t header_bytes = signature.size() + 2 * word_bytes;

// It leaves out the signature, so that a replay with a damaged one is still known for a replay.
std::uint64_t checksum(std::string_view bytes) {
  return sim::hash_bytes(bytes.substr(signature.size()));
}

bool checksum_holds(std::string_view bytes) {
  if (bytes.size() < header_bytes + checksum_bytes) return false;
  const std::size_t end = bytes.size() - checksum_bytes;
  return checksum(bytes.substr(0, end)) ==
         io::ByteReader(bytes.substr(end)).little_endian(checksum_bytes);
}

}  // namespace

std::string wrap(std::string_view body, std::uint32_t version) {
  io::ByteWriter out{std::string(signature)};
  out.little_endian(version, word_bytes);
  out.little_endian(header_bytes + body.size() + checksum_bytes, word_bytes);
  out.bytes += body;
  out.little_endian(checksum(out.bytes), checksum_bytes);
  return std::move(out.bytes);
}

std::string_view unwrap(std::string_view bytes, std::string_view file) {
  const auto damaged = [&](std::string_view cause) {
    return DamagedReplay(fmt::format("{}: the replay is {}", file, cause));
  };
  if (bytes.empty()) throw sim::InputError(fmt::format("{}: not a replay: it is empty", file));
  const bool intact = checksum_holds(bytes);
  if (!signature.starts_with(bytes.substr(0, signature.size()))) {
    if (intact) throw damaged("damaged: its signature is wrong");
    throw sim::InputError(fmt::format("{}: not a Playgrade replay", file));
  }
  if (bytes.size() < header_bytes) throw damaged("truncated: it ends inside its header");

  io::ByteReader header(bytes.substr(signature.size()));
  const std::uint64_t version = header.little_endian(word_bytes);
  const std::uint64_t length = header.little_endian(word_bytes);
  if (bytes.size() != length) {
    throw damaged(fmt::format("{}: it has {} bytes, and should have {}",
                              bytes.size() < length ? "truncated or damaged" : "damaged",
                              bytes.size(), length));
  }
  if (!intact) throw damaged("damaged: its checksum does not match");
  if (version > format_version) {
    throw sim::InputError(fmt::format(
        "{}: made by a newer Playgrade: its format version is {}, and this one reads up to {}",
        file, version, format_version));
  }
  return bytes.substr(header_bytes, length - header_bytes - checksum_bytes);
}

bool looks_like_replay(std::string_view bytes) {
  return bytes.starts_with(signature);
}

}  // namespace replays
