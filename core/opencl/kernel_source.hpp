#pragma once

#include <string_view>

#include "hashlife/rule.hpp"

namespace hashlife {

/// True for the rules that are one circuit: those of two states and Generations, at range 1.
bool runs_on_devices(const Rule& rule);

/// The whole program for such a rule.
std::string kernel_source(const Rule& rule);

/// The part that is the same for all: the files of `kernels/`.
std::string_view kernel_text();

}  // namespace hashlife
