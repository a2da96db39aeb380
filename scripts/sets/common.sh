# Shared by the scripts that build sets of SPIR-V from Debian's source packages.
# shellcheck shell=bash disable=SC2034

. "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
shopt -s extglob
[[ $# == 1 && $1 != -* ]] || die "$(usage)"

"$root/scripts/install-packages" spirv
mkdir -p "$1"
folder=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Takes the arguments of fetch-source.
unpack() {
   local tarball
   tarball=$("$root/scripts/fetch-source" "$@")
   tar -xf "$tarball" -C "$work" --strip-components=1
}

# Reads lines of "PATTERN ROBUSTNESS CONSTANT...", and gives each module in the folder the first
# that matches its name. Constants count from id 0, and a dash leaves one as it is. Ids that
# a module lacks are passed over.
write_settings() {
   local rules rule module name pattern robust constants id ids items
   mapfile -t rules

   while read -r module; do
      name=$(basename "${module%%.@(comp.|vert.|frag.|)spv}")
      for rule in "${rules[@]}"; do
         read -r pattern robust rule <<<"$rule"
         [[ $name == @($pattern) ]] || continue
         read -ra constants <<<"$rule"
         items='' ids=" $(for file in "${module%/*}/$name".*spv; do spirv-dis "$file"; done | sed -n 's/.* SpecId //p' | xargs) "
         for id in "${!constants[@]}"; do
            [[ ${constants[id]} == - || $ids != *" $id "* ]] || items+=", \"$id\": ${constants[id]}"
         done
         echo "{\"robustness\": $robust, \"specialization\": {${items#, }}}" >"${module%/*}/$name.pipeline.json"
         break
      done
   done < <(find "$folder" -name '*.spv')
}
