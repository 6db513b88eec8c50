# shellcheck shell=bash
# Part of tools/dev: what the tests and linters of the viewer's page need.

page_checks=${root:?}/tests/view

need_node() {
  command -v node >/dev/null || need nodejs
  command -v npm >/dev/null || need npm
}

need_page_tests() {
  need_node
  [[ -n ${HASHLIFE_CHROMIUM:-} ]] || command -v chromium >/dev/null || command -v chromium-browser >/dev/null || need chromium
  [[ -n ${HASHLIFE_FIREFOX:-} ]] || command -v firefox-esr >/dev/null || command -v firefox >/dev/null || need firefox-esr
  if [[ ! $page_checks/node_modules/.package-lock.json -nt $page_checks/package-lock.json ]]; then
    npm ci --prefix "$page_checks" --ignore-scripts --no-audit --no-fund --loglevel=error >&2 </dev/null
  fi
  # Whatever was to be installed now is, so a test that cannot run has failed.
  if command -v dpkg-query >/dev/null; then export HASHLIFE_REQUIRE_BROWSER=1; fi
}

# `--check` or `--write`.
format_page() {
  "$page_checks/node_modules/.bin/prettier" "$1" --print-width 120 --single-quote --log-level warn \
    "$root"/tools/viewer/{page,static}/*.js "$page_checks"/*.js
}

lint_page() {
  local bin=$page_checks/node_modules/.bin
  format_page --check
  (cd "$root" && "$bin/eslint" --config "$page_checks/eslint.config.js" --max-warnings 0 tools/viewer/{page,static} tests/view)
  "$bin/tsc" --project "$root/tools/viewer"
}
