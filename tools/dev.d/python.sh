# shellcheck shell=bash disable=SC2154 # $root comes from tools/dev
# Part of tools/dev.

need_python_tests() {
  need python3-dev pybind11-dev python3-pytest python3-numpy python3-pil python3-ipython python3-distributed
}

# Debian 12 has no ruff, so one that is not on PATH comes from conda-forge.
find_ruff() {
  local prefix=$root/.cache/ruff-env
  command -v ruff && return
  if [[ ! -x $prefix/bin/ruff ]]; then
    command -v micromamba >/dev/null || { echo "tools/dev: install ruff, or micromamba to fetch it" >&2 && return 1; }
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge 'ruff=0.16' >&2 || return
  fi
  echo "$prefix/bin/ruff"
}

lint_python() (
  need mypy python3-numpy
  cd "$root" || return
  local ruff
  ruff=$(find_ruff) || return
  # A mypy that belongs to another Python would not see Debian's packages.
  "$ruff" check --quiet && "$ruff" format --quiet --check && PATH=/usr/bin:$PATH mypy
)
