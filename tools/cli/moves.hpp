#pragma once

#include "cli/session.hpp"

namespace hashlife::cli {

/// `--shift`, `--rotate` and `--flip`.
Options move_options();

/// The pattern after one of those options; none if `name` is another.
std::optional<Pattern> moved_by(Session& session, const Pattern& pattern, const std::string& name,
                                const std::string& value);

/// The option that gives this orientation, without its dashes: `rotate 90`, `flip x`, or `identity`.
std::string name_of(Orientation orientation);

/// Reads `X,Y,WIDTH,HEIGHT`.
Rect rect_of(const std::string& name, const std::string& value);

}  // namespace hashlife::cli
