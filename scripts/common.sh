# Shared by the scripts in this folder.
# shellcheck shell=bash disable=SC2034

set -euo pipefail
shopt -s inherit_errexit

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
downloads=$root/subprojects/packagecache
isa=$downloads/AGX2.xml
toolchain=$root/subprojects/toolchain-26.1

die() {
   printf '%s: %s\n' "${0##*/}" "$*" >&2
   exit 2
}

# Prints the comment at the top of the calling script.
usage() {
   sed -n '2,/^$/s/^# \?//p' "$0"
}

# Takes --mesa VERSION out of the arguments, setting $mesa and leaving the others in $arguments.
parse_mesa() {
   mesa=22.3
   arguments=()
   while (($#)); do
      case $1 in
      --mesa) mesa=${2-} && shift ;;
      --mesa=*) mesa=${1#*=} ;;
      *) arguments+=("$1") ;;
      esac
      shift || true
   done
   [[ $mesa == 22.3 || $mesa == 26.1 ]] || die "--mesa takes 22.3 or 26.1, not '$mesa'"
}

# Runs git in $tree, whatever the user's settings and identity.
mesa_git() {
   local name="The agx-promote-constants authors" email=agx-promote-constants@example.invalid
   local date="2027-01-01 00:00:00 +0000"
   GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null \
      GIT_AUTHOR_NAME=$name GIT_AUTHOR_EMAIL=$email GIT_AUTHOR_DATE=$date \
      GIT_COMMITTER_NAME=$name GIT_COMMITTER_EMAIL=$email GIT_COMMITTER_DATE=$date \
      git -C "${tree:?}" --git-dir=.git "$@"
}

# Runs a command with the Python, LLVM and Meson that Mesa 26.1 needs.
with_toolchain() {
   PATH=/usr/lib/llvm-15/bin:/usr/bin:/bin PYTHONPATH=$toolchain "$@"
}

meson_26() {
   with_toolchain python3 -m mesonbuild.mesonmain "$@"
}
