#pragma once

#include <optional>
#include <string>
#include <vector>

namespace hashlife {

/// Groups of horizontal bars, each group to its own scale and each bar labelled with its value.
struct BarChart {
  struct Group {
    std::string label;
    std::vector<std::optional<double>> values;  ///< one for each series
  };

  std::string title;
  std::vector<std::string> series;
  std::vector<Group> groups;

  std::string svg() const;
};

}  // namespace hashlife
