#include "grading/intake/results_files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <thread>

#include "io/files.hpp"
#include "replays/limits.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/hasher.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_name = 200;

}  // namespace

std::string file_name_of(std::string_view id) {
  std::string name;
  for (std::size_t i = 0; i < id.size(); ++i) {
    const auto byte = static_cast<unsigned char>(id[i]);
    const bool at_an_end = i == 0 || i + 1 == id.size();
    const bool is_odd = byte < 0x20 || byte == 0x7F ||
                        (at_an_end && (byte == '.' || byte == ' ')) ||
                        std::string_view("%/\\<>:\"|?*").find(id[i]) != std::string_view::npos;
    name += is_odd ? fmt::format("%{:02X}", byte) : std::string(1, id[i]);
  }
  return name.size() > longest_name ? with_hash(name, id) : name;
}

std::string with_hash(std::string_view name, std::string_view id) {
  return fmt::format("{}%-{}", sim::cut_to(name, longest_name),
                     sim::hash_text(sim::hash_bytes(id)));
}

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (!error) return;
  const std::string message =
      fmt::format("{}: cannot make the folder: {}", path.string(), error.message());
  if (error == std::errc::no_space_on_device) throw std::runtime_error(message);
  throw sim::InputError(message);
}

void share_replay(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::create_hard_link(from, to, error);
  if (error == std::errc::file_exists) {
    if (io::is_same_file(from, to)) return;
    fs::remove(to);
    fs::create_hard_link(from, to, error);
  }
  if (error) io::write_file_atomically(to, io::read_file(from, replays::limits::file_bytes));
}

io::Descriptor claim_results(const std::string& folder) {
  io::Descriptor claim(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  // A process that has just been killed takes a moment to let go. A file system that has no such
  // locks gives some other error.
  for (int tries = 0; flock(claim.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; ++tries) {
    if (tries == 50) {
      throw sim::InputError(fmt::format(
          "{}: another grade or merge is writing here; wait for it, or use -o", folder));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return claim;
}

}  // namespace grading
