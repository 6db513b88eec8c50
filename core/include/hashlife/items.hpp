#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>
#include "hashlife/stop.hpp"

namespace hashlife {

/// One pattern of a list.
struct BatchItem {
  std::string name;            ///< what results call it
  std::filesystem::path file;  ///< where the pattern is, unless that is given in `text`
  std::string text;            ///< in any format
};

/// Gives items one at a time, so that a list of any length takes no memory; none after the last.
using ItemSource = std::function<std::optional<BatchItem>()>;

/// The files in and below a folder or in a zip archive, by name, without hidden ones and rule files; or the
/// items of a list in a file, or on standard input for `-`. The file `output` is passed over, and must not be
/// the list.
ItemSource stream_items(const std::filesystem::path& folder_or_list, const std::filesystem::path& output = {},
                        const Limits& limits = {});
ItemSource stream_items(std::vector<BatchItem> items);

/// A line of a list is an RLE string, an apgcode, a JSON board, or the name of a file, which is sought in
/// `folder` and then in the working one; then perhaps a tab and a rule.
BatchItem item_of_line(std::string_view line, const std::filesystem::path& folder = {});

}  // namespace hashlife
