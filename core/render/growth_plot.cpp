#include <cmath>
#include <numbers>

#include "hashlife/chart.hpp"
#include "render/svg.hpp"

namespace hashlife {
namespace {

constexpr double kLeft = 90;
constexpr double kTop = 76;
constexpr double kWidth = 760;
constexpr double kHeight = 380;
constexpr double kLargestLinear = 300;  // as a power of ten: doubles end soon after

double log10_of(const BigInt& value) { return value.log2() * std::numbers::ln2 / std::numbers::ln10; }

// Maps logarithms of values onto 0 to 1, directly or as the values themselves.
struct PlotAxis {
  bool logarithmic;
  double low;
  double high;

  double place(double log_value) const {
    return ((logarithmic ? log_value : std::pow(10, log_value)) - low) / (high - low);
  }

  // Round values, some six of them: 1, 2 or 5 times a power of ten apart.
  double spacing() const {
    const double rough = std::max(1.0, (high - low) / 8);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    return power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
  }

  std::string label(double value) const {
    if (logarithmic && value > 4) return "1e" + std::to_string(std::lround(value));
    const double plain = logarithmic ? std::pow(10, value) : value;
    return plain < 1e7 ? with_commas(std::llround(plain)) : Svg::number(plain, 3);
  }

  template <class Visit>
  void for_each_tick(const Visit& visit) const {
    for (auto i = std::lround(std::ceil(low / spacing()));
         static_cast<double>(i) * spacing() <= high * (1 + 1e-9); ++i) {
      const double value = static_cast<double>(i) * spacing();
      visit((value - low) / (high - low), label(value));
    }
  }
};

PlotAxis axis_to(double log_most, bool logarithmic) {
  return {logarithmic, 0, std::max(1.0, logarithmic ? log_most : std::round(std::pow(10, log_most)))};
}

void draw_axes(Svg& picture, const PlotAxis& across, const PlotAxis& up, const std::string& across_name) {
  across.for_each_tick([&](double at, const std::string& label) {
    const double x = kLeft + at * kWidth;
    picture.line(std::array<Svg::Spot, 2>{{{x, kTop}, {x, kTop + kHeight}}}, Svg::kFaint);
    picture.text({x, kTop + kHeight + 20}, label, R"(text-anchor="middle")");
  });
  up.for_each_tick([&](double at, const std::string& label) {
    const double y = kTop + (1 - at) * kHeight;
    picture.line(std::array<Svg::Spot, 2>{{{kLeft, y}, {kLeft + kWidth, y}}}, Svg::kFaint);
    picture.text({kLeft - 8, y + 4}, label, R"(text-anchor="end")");
  });
  picture.line(
      std::array<Svg::Spot, 3>{{{kLeft, kTop}, {kLeft, kTop + kHeight}, {kLeft + kWidth, kTop + kHeight}}},
      Svg::kGrey);
  const std::string scale = across.logarithmic ? " (log scale)" : "";
  picture.text({kLeft + kWidth / 2, kTop + kHeight + 46}, across_name + scale, R"(text-anchor="middle")");
  picture.text({-kTop - kHeight / 2, 22}, "population" + std::string(up.logarithmic ? " (log scale)" : ""),
               R"svg(text-anchor="middle" transform="rotate(-90)")svg");
}

}  // namespace

GrowthPlot::GrowthPlot(BigInt first, const BigInt& generations, bool logarithmic)
    : first_(std::move(first)),
      log_end_(log10_of(std::max(generations, BigInt(1)))),
      logarithmic_(logarithmic || log_end_ > kLargestLinear),
      columns_(static_cast<std::size_t>(2 * kWidth) + 1) {}

void GrowthPlot::add(const Sample& sample) {
  const Spot spot{log10_of(sample.generation - first_), log10_of(sample.population)};
  if (std::isfinite(spot.time + spot.population) && spot.time >= log_end_ - 1 - 1e-9) {
    // Welford's running sums, which stay accurate where the logarithms are large and close together.
    const double step = spot.time - fit_.mean_time;
    fit_.count += 1;
    fit_.mean_time += step / fit_.count;
    fit_.mean_population += (spot.population - fit_.mean_population) / fit_.count;
    fit_.spread += step * (spot.time - fit_.mean_time);
    fit_.covariance += step * (spot.population - fit_.mean_population);
  }
  if (logarithmic_ && !std::isfinite(spot.time)) return;
  const double at = std::clamp(axis_to(log_end_, logarithmic_).place(spot.time), 0.0, 1.0);
  std::optional<Column>& column = columns_[static_cast<std::size_t>(at * 2 * kWidth)];
  if (!column) column = {spot, spot};
  if (spot.population < column->lowest.population) column->lowest = spot;
  if (spot.population > column->highest.population) column->highest = spot;
  log_peak_ = std::max(log_peak_, spot.population);
}

std::optional<double> GrowthPlot::exponent() const {
  return fit_.spread > 0 ? std::optional(fit_.covariance / fit_.spread) : std::nullopt;
}

std::string GrowthPlot::svg(std::string_view title) const {
  const PlotAxis across = axis_to(log_end_, logarithmic_);
  PlotAxis up = axis_to(log_peak_, logarithmic_ || log_peak_ > kLargestLinear);
  up.high = std::ceil(up.high / up.spacing()) * up.spacing();
  const auto on_page = [&](Spot spot) {
    return Svg::Spot{kLeft + across.place(spot.time) * kWidth,
                     kTop + (1 - std::clamp(up.place(spot.population), 0.0, 1.0)) * kHeight};
  };
  Svg picture(kLeft + kWidth + 50, kTop + kHeight + 64);
  picture.text({kLeft, 30}, title, R"(font-size="17" font-weight="bold")");
  draw_axes(picture, across, up,
            first_.is_zero() ? "generation" : "generations after " + with_commas(first_));

  std::vector<Svg::Spot> curve;
  for (const std::optional<Column>& column : columns_) {
    if (!column) continue;
    const auto [earlier, later] =
        std::minmax({column->lowest, column->highest}, [](Spot a, Spot b) { return a.time < b.time; });
    curve.push_back(on_page(earlier));
    if (later.time != earlier.time) curve.push_back(on_page(later));
  }
  picture.line(curve, Svg::kBlue, R"(stroke-width="2" stroke-linejoin="round")");

  if (const std::optional<double> power = exponent()) {
    std::vector<Svg::Spot> fitted;
    for (int i = 0; i <= 40; ++i) {
      const double time = std::max(0.0, log_end_ - 1 + i / 40.0);
      fitted.push_back(on_page({time, fit_.mean_population + *power * (time - fit_.mean_time)}));
    }
    constexpr std::string_view kDashed = R"(stroke-width="2" stroke-dasharray="6 4")";
    picture.line(fitted, Svg::kOrange, kDashed);
    picture.line(std::array<Svg::Spot, 2>{{{kLeft, 52}, {kLeft + 26, 52}}}, Svg::kOrange, kDashed);
    picture.text({kLeft + 34, 56}, "growth exponent " + Svg::number(std::round(*power * 1000) / 1000 + 0.0) +
                                       ": a power of the generation, fitted over the last factor of ten");
  }
  return picture.finish();
}

}  // namespace hashlife
