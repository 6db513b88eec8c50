# shellcheck shell=bash
# Part of tools/dev.

need_page_tests() { :; }
lint_page() { :; }
