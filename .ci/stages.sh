# What .ci/run and scripts/check-release share. Source it from the project's root.

export CI=true PIP_CONSTRAINT="$PWD/constraints.txt" PIP_DISABLE_PIP_VERSION_CHECK=1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Runs a function under a heading, and prints how long it took.
stage() {
  local start=$SECONDS
  echo "== $1"
  "$2"
  echo "== $1: $((SECONDS - start)) s, of $SECONDS s so far"
}

debian_packages() {
  if ! dpkg -s "$@" >/dev/null 2>&1; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
  fi
}

# Puts programs from conda-forge on the path. They are kept from one run to the next.
conda_programs() {
  local folder="${XDG_CACHE_HOME:-$HOME/.cache}/skycage-ci/$(echo "$@" | tr ' =' '_-')"
  [ -d "$folder/bin" ] || micromamba create -q -y -p "$folder" -c conda-forge "$@" >/dev/null
  PATH="$folder/bin:$PATH"
}
