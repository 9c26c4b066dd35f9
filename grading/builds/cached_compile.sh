#!/usr/bin/env bash
# usage: cached_compile COMPILER WORD...
# Runs a compiler through ccache. That keeps only what is compiled alone, so a command that compiles
# and links, such as `g++ *.cpp`, is taken apart.
export CCACHE_DIR=$PLAYGRADE_TOP/.playgrade/ccache CCACHE_BASEDIR=$PLAYGRADE_TOP CCACHE_NOHASHDIR=1
export CCACHE_MAXSIZE=64M CCACHE_NOSTATS=1 CCACHE_PCH_EXTSUM=1
# Every file is new, since it was copied just now. The last two allow a precompiled header.
export CCACHE_SLOPPINESS=include_file_ctime,include_file_mtime,pch_defines,time_macros
compiler=$1
shift
whole=("$@")

flags=() sources=() languages=() link=() language=none
objects=$(mktemp -d -p "$PLAYGRADE_TOP/.playgrade") || exec "$compiler" "$@"
trap 'rm -rf "$objects"' EXIT
while (($#)); do
  case $1 in
    -c | -E | -S | -M* | -fsyntax-only | -x?* | @* | -)
      ccache "$compiler" "${whole[@]}"
      exit
      ;;
    *.[sS]) # ccache does not see an assembler's own .include.
      "$compiler" "${whole[@]}"
      exit
      ;;
    -x) language=$2 && shift ;;
    -o) link+=("$1" "$2") && shift ;;
    -include | -imacros) flags+=("$1" "$2") link+=("$1" "$2") && shift ;;
    -o* | *.[aoh] | *.so | *.hpp) link+=("$1") ;;
    [!-]*.[cC] | [!-]*.cc | [!-]*.cpp | [!-]*.cxx)
      link+=("$objects/${#sources[@]}.o") sources+=("$1") languages+=("$language")
      ;;
    *) flags+=("$1") link+=("$1") ;;
  esac
  shift
done

status=0
for index in "${!sources[@]}"; do
  chosen=()
  [[ ${languages[index]} == none ]] || chosen=(-x "${languages[index]}")
  ccache "$compiler" "${flags[@]}" "${chosen[@]}" -c "${sources[index]}" -o "$objects/$index.o" ||
    status=1
done
((status == 0)) && "$compiler" "${link[@]}"
