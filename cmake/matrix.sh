# shellcheck shell=bash disable=SC2154
# The command faults-matrix of cmake/run, which sources this.

# The two main builds take longest, so they start first.
matrix=(m4-{O2,Os,Og,O1,O3} {m3,m7,m33}-{Og,O1,O2,O3,Os} {m3-Os,m4-O2,m7-O3,m33-O1}-lto
  {m3-O2,m4-Os,m7-O3,m33-Og}-clang)

refuse_matrix() {
  echo "cmake/run: $1" >&2
  echo "usage: cmake/run faults-matrix [--share FRACTION] [--only TEXT] [BUILD...]" >&2
  exit 2
}

run_faults_matrix() {
  local share=1 only='' name preset names builds=() jobs=() table=$root/build/faults/matrix.txt
  while (($# > 0)); do
    case $1 in
      --share) share=${2:-} && shift ;;
      --only) only=${2:-} && shift ;;
      *)
        [[ $1 =~ ^m(3|4|7|33)-O[g123s](-lto|-clang)?$ ]] ||
          refuse_matrix "there is no build '$1'. They are named like m7-O3, m33-Og-lto and m3-Os-clang"
        [[ " ${builds[*]} " == *" $1 "* ]] || builds+=("$1")
        ;;
    esac
    shift || refuse_matrix "an option lacks its value"
  done
  [[ $share =~ ^(1(\.0*)?|0?\.0*[1-9][0-9]*)$ ]] ||
    refuse_matrix "'$share' is no fraction above 0 and up to 1"
  ((${#builds[@]} > 0)) || builds=("${matrix[@]}")
  need "${cross[@]}" libunicorn-dev libcapstone-dev libfmt-dev
  build faults faults_matrix
  for preset in matrix matrix-clang; do
    names=()
    for name in "${builds[@]}"; do
      if [[ ${name#"${name%-clang}"} == "${preset#matrix}" ]]; then
        names+=("$name")
        jobs+=("$root/build/$preset" "$name")
      fi
    done
    ((${#names[@]} > 0)) || continue
    [[ $preset == matrix ]] || need clang-19
    configure "$preset" "-DRINGFENCE_MATRIX=$(IFS=';' && echo "${names[*]}")"
    compile "$preset" "${names[@]/#/matrix_}"
  done
  printf '\nSimulated faults.\n\n| %-13s | %-50s |' Build Target
  printf ' %9s |' Detected Harmless Crashed Unseeable Escaped Slipped && echo
  printf '%s\0' "${jobs[@]}" |
    xargs -0 -n 2 -P "$(cores)" "$root/build/faults/tests/faults/matrix/faults_matrix" "$share" "$only" |
    tee "$table" || exit 1
  [[ -s $table ]] || refuse_matrix "no row's name has '$only'"
}
