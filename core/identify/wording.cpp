#include "identify/wording.hpp"

#include <cmath>

namespace hashlife {
namespace {

std::string counted_objects(const BigInt& count, const std::string& name, const std::string& apgcode) {
  if (apgcode.empty()) return "objects that have no code";
  const bool is_long = apgcode.size() > 40;
  return with_commas(count) + " x " +
         (!name.empty() ? name
          : is_long     ? apgcode.substr(0, 30) + "..."
                        : apgcode);
}

std::string listed_in_words(std::vector<std::string> items) {
  constexpr std::size_t kMostItems = 8;
  if (items.size() > kMostItems) {
    const std::size_t more = items.size() - kMostItems + 1;
    items.resize(kMostItems);
    items.back() = with_commas(more) + " more sorts";
  }
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i)
    text += (i == 0 ? "" : i + 1 == items.size() ? " and " : ", ") + items[i];
  return text;
}

std::string what_it_is(const Identity& identity) {
  const std::string& kind = identity.kind;
  if (kind == "empty") return kind;
  if (kind == "ash") {
    std::vector<std::string> items;
    items.reserve(identity.census.size());
    for (const auto& [apgcode, name, count] : identity.census)
      items.push_back(counted_objects(count, name, apgcode));
    return "separate objects that never meet" + (items.empty() ? "" : ": " + listed_in_words(items));
  }
  std::string text = kind == "linear growth" ? kind : (kind == "oscillator" ? "an " : "a ") + kind;
  if (identity.period && kind != "still life") text += " of period " + with_commas(*identity.period);
  if (!identity.speed.empty())
    text += ", going " + direction_of(identity.displacement) + " at " + identity.speed;
  return identity.name.empty() ? text : text + " (" + identity.name + ")";
}

std::string power_in_words(double exponent) {
  const std::int64_t tenths = std::llround(exponent * 10);
  if (tenths == 5) return "as the square root of time";
  if (tenths == 10 || tenths == 20) return tenths == 10 ? "linearly" : "quadratically";
  return "as time to the power " + std::to_string(tenths / 10) + "." + std::to_string(tenths % 10);
}

std::string unproved_sentence(const Identity& identity, const BigInt& reached) {
  if (!identity.output.empty()) {
    const Output& ship = identity.output[0];
    return "It seems to be " + what_it_is(identity) +
           ": in that time all its cells came back, with a new ship going " + ship.direction + " at " +
           ship.speed + ". The ship is too slow for a proof that this goes on for ever.";
  }
  std::string text = "No period or regular growth was found by generation " + with_commas(reached) + ".";
  if (identity.bounds_exponent) {
    return "Its bounds seem to grow " + power_in_words(*identity.bounds_exponent) +
           ", leaving out ships that fly away: that is a fit, not a proof. " + text;
  }
  if (!identity.exponent) return text;
  return "It seems to grow " + power_in_words(*identity.exponent) +
         ": that is a fit to its population, not a proof. " + text;
}

}  // namespace

std::string direction_of(const Point& move) {
  const std::string down = move.y.is_zero() ? "" : move.y.is_negative() ? "north" : "south";
  const std::string across = move.x.is_zero() ? "" : move.x.is_negative() ? "west" : "east";
  return down + (down.empty() || across.empty() ? "" : "-") + across;
}

std::string sentence_of(const Identity& identity, const BigInt& start, const BigInt& reached) {
  if (!identity.from) return unproved_sentence(identity, reached);
  std::string text =
      (*identity.from == start ? "It is " : "At generation " + with_commas(*identity.from) + " it becomes ") +
      what_it_is(identity) + ".";
  std::vector<std::string> items;
  items.reserve(identity.output.size());
  for (const Output& output : identity.output) {
    items.push_back(counted_objects(output.count, output.name, output.apgcode) +
                    (output.direction.empty() ? "" : " going " + output.direction) +
                    (output.eaten ? " (eaten at the far end)" : ""));
  }
  if (!items.empty()) text += " In each period it puts out " + listed_in_words(items) + ".";
  if (identity.is_fed) text += " What moves is a reaction, fed by ships that another part sends after it.";
  return text;
}

}  // namespace hashlife
