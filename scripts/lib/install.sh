# shellcheck shell=bash
# Shared by the scripts: sets $root, and installs what the machine lacks.
#
# A need is PACKAGE=SIGN: the Debian package, and what shows on any Linux that it is there.
# The sign is a command, a <header>, or nothing where only Debian needs the package by name.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

say() { printf '%s\n' "$*" >&2; }

if [[ $(uname -s) != Linux ]]; then
  say "Kept is Linux only. On Windows use WSL; on macOS use a Linux container."
  exit 1
fi

# shellcheck disable=SC2034  # each script uses the lists it needs
{
  node_needs=(nodejs=node npm=npm)
  build_needs=(
    'g++=g++' cmake=cmake ninja-build=ninja ccache=ccache pkg-config=pkg-config ca-certificates=
    'libboost-url-dev=<boost/url.hpp>' 'nlohmann-json3-dev=<nlohmann/json.hpp>'
    'libsqlitecpp-dev=<SQLiteCpp/SQLiteCpp.h>' 'libsqlite3-dev=<sqlite3.h>'
    'libssl-dev=<openssl/evp.h>' 'libcurl4-openssl-dev=<curl/curl.h>' 'libcli11-dev=<CLI/CLI.hpp>'
    'libspdlog-dev=<spdlog/spdlog.h>' 'libfmt-dev=<fmt/core.h>'
    'libical-dev=<libical/ical.h>' 'libicu-dev=<unicode/timezone.h>' 'libpugixml-dev=<pugixml.hpp>'
    'libarchive-dev=<archive.h>' 'libexif-dev=<libexif/exif-data.h>' 'libxxhash-dev=<xxhash.h>'
    restic=restic openssh-client=ssh
    'libgmime-3.0-dev=<gmime-3.0/gmime/gmime.h>'
    'libsndfile1-dev=<sndfile.h>' 'libmpg123-dev=<mpg123.h>' 'libsoxr-dev=<soxr.h>'
    'libavutil-dev=<libavutil/tx.h>' 'libhwy-dev=<hwy/highway.h>' ffmpeg=ffmpeg
    'libasound2-dev=<alsa/asoundlib.h>'
    'libhowardhinnant-date-dev=<date/tz.h>' tzdata= "${node_needs[@]}"
  )
  unit_test_needs=(
    'libgtest-dev=<gtest/gtest.h>' 'libgmock-dev=<gmock/gmock.h>' 'librapidcheck-dev=<rapidcheck.h>'
  )
}

has_command() { command -v "$1" >/dev/null; }

has_header() {
  printf '#if !__has_include(%s)\n#error\n#endif\n' "$1" | g++ -E -x c++ - &>/dev/null
}

has_package() {
  # Boost.URL arrived in 1.81, so any version of its package will do.
  local pattern=${1/#libboost-url-dev/libboost-url*-dev}
  [[ $(dpkg-query --show --showformat='${db:Status-Abbrev}' "$pattern" 2>/dev/null) == *[ih]i\ * ]]
}

is_met() {
  local package=${1%%=*} sign=${1#*=}
  if [[ $sign == [a-z/]* ]]; then
    has_command "$sign"
  elif has_command apt-get; then
    has_package "$package"
  else
    [[ -z $sign ]] || has_header "$sign"
  fi
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Debian 12's default Boost is 1.74, with 1.81 beside it under another name.
boost_packages() {
  if apt-cache show libboost-url-dev 2>/dev/null | grep '^Version:' >/dev/null; then
    echo libboost-dev libboost-url-dev
  else
    echo libboost1.81-dev libboost-url1.81-dev
  fi
}

list_for_other_linux() {
  say "Please install these, then try again. The names are Debian's; Boost must be 1.81 or newer."
  local need
  for need in "$@"; do say "  ${need%%=*} (for ${need#*=})"; done
}

# install_packages NEED...
install_packages() {
  local need missing=() packages
  for need in "$@"; do is_met "$need" || missing+=("$need"); done
  ((${#missing[@]} > 0)) || return 0

  if ! has_command apt-get; then
    list_for_other_linux "${missing[@]}"
    exit 1
  fi

  packages=${missing[*]%%=*}
  if ((EUID != 0)); then
    if ! has_command sudo; then
      say "Missing packages, and no sudo. As root, run:"
      say "  apt-get update && apt-get install ${packages/libboost-url-dev/$(boost_packages)}"
      exit 1
    fi
    say "Using sudo to install what is missing: $packages"
  fi
  # One unreachable source need not stop an install that the others can serve.
  as_root apt-get update -qq >&2 || say "Some package lists could not be updated; trying anyway."
  read -ra missing <<<"${packages/libboost-url-dev/$(boost_packages)}"
  say "Installing: ${missing[*]}"
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -q --yes --no-install-recommends "${missing[@]}" >&2
}

# install_node_modules FOLDER, relative to $root: runs `npm ci` when the lock file is newer.
install_node_modules() {
  local folder=$root/$1
  [[ $folder/package-lock.json -nt $folder/node_modules/.package-lock.json ]] || return 0
  say "Installing the npm packages of $1/package-lock.json"
  # Some packages ask for Node 20 and run well on 18, so their warnings are left out.
  (cd "$folder" && npm ci --include=dev --no-audit --no-fund --loglevel=error >&2)
}
