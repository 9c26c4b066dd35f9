#pragma once

#include <string>
#include <vector>

#include "io/descriptor.hpp"

// Landlock does not stop chmod, and linkers need it. So under Landlock the kernel hands each such
// call to the warden, which makes it only inside the program's own folders.
namespace grading::warden {

// The program's end: sends the warden the descriptor on which those calls arrive.
void send_listener(int socket, int listener);
// None if the program ended without sending one.
io::Descriptor receive_listener(int socket);

void answer_chmod(int listener, const std::vector<std::string>& writable);

}  // namespace grading::warden
