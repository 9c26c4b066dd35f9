#!/usr/bin/env bash
# Unpacks Debian's arm64 builds of what the programs link into the folder $1. Apt keeps its
# state beside them, so this needs no root and leaves the machine's architectures alone.
set -euo pipefail

mapfile -t packages < <(grep -hE '^(lib|nlohmann|qt).*-dev$' "$(dirname "$0")"/packages/{build,package}.txt)
root=$(realpath -m "$1")
[[ $(cat "$root/unpacked" 2>/dev/null) == "${packages[*]}" ]] && exit

state=$root/apt
mkdir -p "$state/lists/partial" "$state/archives/partial" "$root/usr/lib"
: >"$state/status"
# A configuration file, because only there can the machine's own hooks be cleared.
cat >"$state/apt.conf" <<TEXT
#clear APT::Architectures;
#clear APT::Update;
APT::Architecture "arm64";
APT::Architectures { "arm64"; };
APT::Sandbox::User "$(id -un)";
Dir::State "$state";
Dir::State::status "$state/status";
Dir::Cache "$state";
TEXT
apt-get -c "$state/apt.conf" -qq update
apt-get -c "$state/apt.conf" -qq install --download-only --no-install-recommends "${packages[@]}"

ln -sfn usr/lib "$root/lib"
for package in "$state"/archives/*.deb; do
  dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C "$root"
  # Which package holds each library, for the dependencies of our own.
  dpkg-deb --info "$package" shlibs 2>/dev/null || true
done >"$root/shlibs"
# An absolute link would lead out of the folder, to this machine's own libraries.
find "$root/usr/lib" -type l -lname '/*' | while read -r link; do
  ln -sfnr "$root$(readlink "$link")" "$link"
done
rm -r "$state"
echo "${packages[*]}" >"$root/unpacked"
