#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace io {

// Throws InputError, naming the file, if it cannot be read or holds more than `most_bytes`.
std::string read_file(const std::string& path, std::size_t most_bytes);
std::string read_standard_input(std::size_t most_bytes);

// After a failure or a crash the file is as it was or wholly new. Throws InputError for a bad
// path, and std::runtime_error where the machine is at fault, as with a full disk.
void write_file_atomically(const std::string& path, std::string_view bytes);

using Append = std::function<void(std::string_view bytes)>;

// As write_file_atomically, for a file that is made part by part and never held in memory.
void write_file_in_parts(const std::string& path, const std::function<void(const Append&)>& make);

// Removes what write_file_atomically left in the folder when its process was killed.
void remove_abandoned_files(const std::string& folder);

// False only where it is known that nothing is there; any other trouble is for its reader to name.
bool file_exists(const std::string& path);

// Whether both name one regular file that exists.
bool is_same_file(const std::string& left, const std::string& right);

}  // namespace io
