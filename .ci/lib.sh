# Sourced by .ci/run and by each script in setup.d. Everything here does nothing when its work is done.
set -euo pipefail

export CREDENCE_TEST_TOOLS="${CREDENCE_TEST_TOOLS:-$HOME/.cache/credence-test-tools}"
TOOLS="$CREDENCE_TEST_TOOLS"
mkdir -p "$TOOLS"

# apt_install PACKAGE...
apt_install() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  local sudo=""
  [ "$(id -u)" = 0 ] || sudo=sudo
  flock "$TOOLS/apt.lock" $sudo sh -c \
    'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"' sh "$@" >/dev/null
}

# once NAME COMMAND...: runs COMMAND unless it has already succeeded with the same words.
once() {
  local stamp="$TOOLS/$1.done"
  shift
  [ "$(cat "$stamp" 2>/dev/null)" = "$*" ] && return
  "$@"
  echo "$*" >"$stamp"
}
