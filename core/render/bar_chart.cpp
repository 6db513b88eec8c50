
#include "hashlife/chart.hpp"
#include "render/svg.hpp"

namespace hashlife {

std::string BarChart::svg() const {
  constexpr double kRow = 20;
  constexpr double kLeft = 200;
  constexpr double kLongest = 480;
  const double group_height = kRow * static_cast<double>(series.size() + 1) + 12;
  Svg picture(kLeft + kLongest + 80, 56 + group_height * static_cast<double>(groups.size()));
  picture.text({16, 28}, title, R"(font-size="16" font-weight="bold")");
  double y = 58;
  for (const Group& group : groups) {
    picture.text({16, y}, group.label, R"(font-weight="bold")");
    double most = 0;
    for (const std::optional<double>& value : group.values) most = std::max(most, value.value_or(0));
    for (std::size_t i = 0; i < std::min(series.size(), group.values.size()); ++i) {
      const double baseline = y + kRow * static_cast<double>(i + 1);
      const std::optional<double>& value = group.values[i];
      const double length = value && most > 0 ? std::max(1.0, *value / most * kLongest) : 0;
      picture.text({kLeft - 8, baseline}, series[i], R"(text-anchor="end")");
      picture.rectangle({kLeft, baseline - 12}, length, 15, i == 0 ? Svg::kBlue : Svg::kGrey);
      picture.text({kLeft + length + 6, baseline}, value ? Svg::number(*value, 3) : "no result");
    }
    y += group_height;
  }
  return picture.finish();
}

}  // namespace hashlife
