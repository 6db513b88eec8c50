#pragma once

#include "hashlife/series.hpp"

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

/// Population against time, from any number of samples in a fixed amount of memory, and its growth exponent.
class GrowthPlot {
 public:
  /// For a series that starts at generation `first`. With `logarithmic`, both axes are.
  GrowthPlot(BigInt first, const BigInt& generations, bool logarithmic);

  void add(const Sample& sample);
  /// The slope of log population against log time, by least squares over the last factor of ten in time.
  std::optional<double> exponent() const;
  std::string svg(std::string_view title) const;

 private:
  struct Spot {
    double time;  // both as base-10 logarithms
    double population;
  };
  struct Column {
    Spot lowest;
    Spot highest;
  };
  struct Fit {
    double count = 0;
    double mean_time = 0;
    double mean_population = 0;
    double spread = 0;
    double covariance = 0;
  };

  BigInt first_;
  double log_end_;
  bool logarithmic_;
  double log_peak_ = 0;
  std::vector<std::optional<Column>> columns_;
  Fit fit_;
};

}  // namespace hashlife
