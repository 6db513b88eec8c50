#pragma once

#include "cli/session.hpp"
#include "hashlife/compare.hpp"

namespace hashlife::cli {

/// `--shift`, `--rotate` and `--flip`.
Options move_options();

/// The pattern after one of those options; none if `name` is another.
std::optional<Pattern> moved_by(Session& session, const Pattern& pattern, const std::string& name,
                                const std::string& value);

/// Reads `X,Y,WIDTH,HEIGHT`.
Rect rect_of(const std::string& name, const std::string& value);

}  // namespace hashlife::cli
