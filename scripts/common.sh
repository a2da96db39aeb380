# Shared by the scripts in this folder.
# shellcheck shell=bash disable=SC2034

set -euo pipefail
shopt -s inherit_errexit

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
downloads=$root/subprojects/packagecache
isa=$downloads/AGX2.xml
toolchain=$root/subprojects/toolchain

# Otherwise ccache preprocesses each new file twice.
export CCACHE_DEPEND=1

# The release that "current" stands for, Debian's suite for it, and its tarball's type and SHA-256
current_pin=(26.3.3 trixie-backports xz 36d5dd6f96244ceb3ab27e93cd20da63c8c57800151d032955d4d7adc81df025)

# Debian's release, if it is one whose packages we know, and the LLVM that it has for Mesa
debian=$(sed -n 's/^\(1[23]\)\..*/\1/p' /etc/debian_version 2>/dev/null || true)
llvm=$((debian == 12 ? 15 : 19))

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
   arguments=("$@")
   take_option mesa 22.3
   [[ ${mesa?} == 22.3 || $mesa == current ]] ||
      die "--mesa takes 22.3 or current, not '$mesa'. For Mesa ${current_pin[0]}, type --mesa current"
}

# Likewise for --topic, once $mesa is set.
parse_topic() {
   take_option topic ''
   [[ ! ${topic?} || -f $root/patches/$mesa/$topic.txt ]] ||
      die "--topic takes fixes, tables or pass, and needs --mesa current"
}

# Sets the variable NAME from --NAME in $arguments, or to a default.
take_option() {
   local name=$1 value=$2
   set -- "${arguments[@]}"
   arguments=()
   while (($#)); do
      case $1 in
      "--$name") value=${2-} && shift ;;
      "--$name="*) value=${1#*=} ;;
      *) arguments+=("$1") ;;
      esac
      shift || true
   done
   printf -v "$name" %s "$value"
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

# Runs a command with the Python, LLVM and Meson that current Mesa needs, and the user's compilers.
with_toolchain() {
   local path=$PATH
   [[ ! $debian ]] || path=/usr/lib/llvm-$llvm/bin:/usr/bin:/bin
   CC=${CC:-ccache $(command -v cc)} CXX=${CXX:-ccache $(command -v c++)} \
      PATH=${extra_path:+$extra_path:}$path PYTHONPATH=$toolchain "$@"
}

meson_current() {
   if [[ -d $toolchain ]]; then
      with_toolchain python3 -m mesonbuild.mesonmain "$@"
   else
      with_toolchain meson "$@"
   fi
}

# Configures a build folder inside a tree of current Mesa, with any further options.
configure_current() {
   meson_current setup "$1" "${1%/*}" --native-file "$root/scripts/mesa-current.ini" \
      "-Dpkg_config_path=$toolchain/lib/pkgconfig,$toolchain/share/pkgconfig" -D{c,cpp}"_link_args=['-Wl,-rpath,$toolchain/lib']" "${@:2}"
}

# Tells whether patches have changed since a tree was prepared from them.
digest_patches() {
   cat "$@" | sha256sum
}
