# What the scripts share. Source it; all that it prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Installs those of the named Debian packages that are missing.
need_packages() {
  command -v dpkg-query > /dev/null || return 0
  local package missing=() sudo=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2> /dev/null) == ?i* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  echo "Installing system packages: ${missing[*]}"
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" > /dev/null
} >&2 < /dev/null

need_build_tools() {
  need_packages ninja-build libhwy-dev librandom123-dev libcli11-dev \
    nlohmann-json3-dev libeigen3-dev libfmt-dev zlib1g-dev
}

# use_python ENVIRONMENT GROUP: activates build/ENVIRONMENT, with a group from pyproject.toml.
use_python() {
  need_packages python3-dev python3-venv
  [[ -x $root/build/$1/bin/pip ]] || python3 -m venv "$root/build/$1"
  PATH=$root/build/$1/bin:$PATH
  pip install --quiet 'pip>=25.1'
  pip install --quiet --group "$root/pyproject.toml:$2"
} >&2

# Builds in build/wheel, and installs the package and the program into the active environment.
install_shoal() {
  echo "Building Shoal"
  pip install --quiet --no-build-isolation -C build-dir=build/wheel "$@" "$root"
} >&2
