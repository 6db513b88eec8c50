#pragma once

// The JSON of the viewer's answers. `page/server.js` has the same types.

#include "cli/report.hpp"
#include "hashlife/identify.hpp"
#include "viewer/explorer.hpp"

namespace hashlife::cli {

Json json_of_status(const Explorer::Status& status);
/// What changes from one revision to the next.
Json json_of_shown(const Explorer::Shown& shown);
/// What stays the same along a line.
Json json_of_line(const Line& line);
Json json_of_history(const std::vector<Plot::Mark>& marks);
/// The size of cells that are about to be pasted, and enough of them to draw meanwhile.
Json json_of_clip(const Clip& clip);

/// A pattern's name without the endings of pattern files.
std::string stem_of(std::string name);
/// RLE, unless there are too many cells for it.
Format handy_format(const Pattern& pattern);

}  // namespace hashlife::cli
