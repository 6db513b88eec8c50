# shellcheck shell=bash
# Part of tools/dev.

need_python_tests() { :; }
lint_python() { :; }
