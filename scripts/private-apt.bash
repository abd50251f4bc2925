# Sourced by the scripts that take files from another Debian suite than the system's.

# Usage: private_apt FOLDER deb|deb-src SUITE
# Sets the array `apt` to an apt-get command that knows only that suite, from the system's mirror.
# Its state is kept in FOLDER, so the system's is left alone. Fails if the system has no such mirror.
private_apt() {
  local state=$1 type=$2 suite=$3 mirror
  # shellcheck disable=SC2016 # The fields are apt's.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | head -n 1) || true
  [[ -n $mirror ]] || return 1
  mkdir -p "$state"/{lists,archives}/partial
  : >"$state/status"
  echo "$type [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$state/sources.list"
  # shellcheck disable=SC2034 # The caller uses it.
  apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o Dir::Etc::Preferences=/dev/null -o "Dir::State::Lists=$state/lists" -o "Dir::State::Status=$state/status"
    -o "Dir::Cache=$state" -o Dir::Cache::Archives=archives -o Debug::NoLocking=true -o "APT::Sandbox::User=$(id -un)")
}
