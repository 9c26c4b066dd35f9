#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

// Where `playgrade setup` puts what it installs, and how each part gets there.
namespace grading::builds {

// $PLAYGRADE_TOOLS, else playgrade/tools in the XDG data folder, or for root in /var/lib.
std::string tools_folder();

// Takes one line of progress.
using Announce = std::function<void(std::string_view line)>;

// Gives the path of that part of the tools folder. If it is not there, `make` fills a new folder,
// which then takes the name. So a part that is there is whole, and several processes make it once.
std::string make_tool_once(const std::string& name,
                           const std::function<void(const std::string& folder)>& make);

// Software that is either a package of conda-forge's or an archive of its makers'.
struct Download {
  std::string platform;  // As conda names it.
  std::vector<std::string> packages;
  std::string inside_packages;  // The folder of theirs that has what the archive has.
  std::string archive;
  std::vector<std::string> kept;  // Paths in that, which must all be there.
};

// Puts what is kept into the folder. With `from`, the archive in that folder is used, and nothing
// is downloaded. Throws InputError for a wrong archive.
void fetch(const Download& download, const std::string& from, const std::string& folder);

}  // namespace grading::builds
