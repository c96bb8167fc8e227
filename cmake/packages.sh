# shellcheck shell=bash disable=SC2034
# Sourced by scripts that need system packages. The names are Debian's.

toolchain=(g++ cmake ninja-build)
ntl=(libntl-dev libgmp-dev libeigen3-dev) # all that ringfence::freivalds needs

# need PACKAGE...: names the missing ones and installs them, or on other systems lists them all.
need() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This needs your system's equivalents of these Debian packages: $*" >&2
    return
  fi
  local package missing=() sudo=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing the missing packages: ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      exit 1
    fi
    sudo=(sudo)
  fi
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# The Python that sees Debian's python3-* packages, even if another comes first on the path.
system_python() {
  if command -v dpkg-query >/dev/null; then echo /usr/bin/python3; else echo python3; fi
}
