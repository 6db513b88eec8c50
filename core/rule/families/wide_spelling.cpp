// The five ways to write a Larger than Life rule:
//
//     R5,C0,M1,S34..58,B34..45,NM    one interval each; with M1 a live cell counts itself
//     R2,C2,S4-6,9,B6-7,NN           HROT: lists, and a cell never counts itself
//     5,34,45,34,58                  Evans's: range, birth and survival, with M1
//     r5b34t45s34t58                 lifelib's, in the same order; g4r5... has four states
//     r2b0000c0s0001e0               lifelib's and Catagolue's for HROT: bit 0 is the count 1; a z adds S0

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "rule/families/families.hpp"
#include "rule/families/larger_than_life.hpp"

namespace hashlife {
namespace {

constexpr int kMostRange = 500;
constexpr std::string_view kHexDigits = "0123456789ABCDEF";

// Reads the first two notations, in upper case.
class WideSpelling {
 public:
  explicit WideSpelling(std::string_view text) : rest_(text) {}

  Model read() {
    const std::int64_t range = number_after("R");
    if (range < 1 || range > kMostRange)
      throw InputError("the range is from 1 to " + std::to_string(kMostRange));
    const std::int64_t states = std::max<std::int64_t>(number_after(",C"), 2);
    if (states > 256) throw InputError("a rule has at most 256 states");
    const bool has_lists = !rest_.starts_with(",M");
    const std::int64_t middle = has_lists ? 0 : number_after(",M");
    if (middle > 1) throw InputError("M is 0 or 1");
    Outcomes written;
    written.survival = has_lists ? list_after(",S") : interval_after(",S");
    written.birth = has_lists ? list_after(",B") : interval_after(",B");
    if (has_lists && rest_.empty()) rest_ = ",NM";
    expect(",N");
    WideNeighbourhood around =
        WideNeighbourhood::parse(rest_, static_cast<int>(range), static_cast<unsigned>(states));
    check_limits(written.survival, "S", middle, around.total() + middle);
    check_limits(written.birth, "B", 0, around.total() + middle);

    std::string name = "R" + std::to_string(range) + ",C" + std::to_string(states == 2 ? 0 : states);
    if (!has_lists) name += ",M" + std::to_string(middle);
    name += ",S" + text_of(written.survival, has_lists) + ",B" + text_of(written.birth, has_lists);
    if (!has_lists || rest_ != "M") name.append(",N").append(rest_);
    // Weights give the middle a weight of its own.
    return std::make_shared<LargerThanLife>(std::move(name), states, std::move(around), written,
                                            rest_.starts_with('W') ? 0 : middle);
  }

 private:
  [[noreturn]] void refuse_rest(const std::string& wanted) const {
    throw InputError(wanted + " was expected at " + (rest_.empty() ? "the end" : in_quotes(rest_)) +
                     "; Larger than Life is written like R5,C0,M1,S34..58,B34..45,NM or R2,C2,S4-6,9,B6-7");
  }

  void expect(std::string_view lead) {
    if (!rest_.starts_with(lead)) refuse_rest(in_quotes(lead));
    rest_.remove_prefix(lead.size());
  }

  std::int64_t number_after(std::string_view lead) {
    expect(lead);
    const std::string digits(rest_.substr(0, rest_.find_first_not_of("0123456789")));
    if (digits.empty() || digits.size() > 15) refuse_rest("a number of up to 15 digits");
    rest_.remove_prefix(digits.size());
    return std::stoll(digits);
  }

  Counts::Interval interval_from(std::int64_t low, std::string_view between) {
    const std::int64_t high = number_after(between);
    if (high < low)
      throw InputError("the interval from " + std::to_string(low) + " to " + std::to_string(high) +
                       " runs backwards");
    return {low, high};
  }

  Counts interval_after(std::string_view lead) { return {{interval_from(number_after(lead), "..")}}; }

  Counts list_after(std::string_view lead) {
    expect(lead);
    Counts counts;
    for (lead = ""; rest_.starts_with(lead) && all_digits(rest_.substr(lead.size(), 1)); lead = ",") {
      const std::int64_t low = number_after(lead);
      counts.intervals.push_back(rest_.starts_with('-') ? interval_from(low, "-")
                                                        : Counts::Interval{low, low});
    }
    counts.tidy();
    return counts;
  }

  static void check_limits(const Counts& counts, const std::string& letter, std::int64_t least,
                           std::int64_t most) {
    if (counts.intervals.empty() ||
        (counts.intervals[0].low >= least && counts.intervals.back().high <= most))
      return;
    throw InputError("in this neighbourhood the counts of " + letter + " run from " + std::to_string(least) +
                     " to " + std::to_string(most));
  }

  static std::string text_of(const Counts& counts, bool is_list) {
    std::string text;
    for (const auto& [low, high] : counts.intervals) {
      text += (text.empty() ? "" : ",") + std::to_string(low);
      if (!is_list || high > low) text += (is_list ? "-" : "..") + std::to_string(high);
    }
    return text;
  }

  std::string_view rest_;
};

// Evans's notation or lifelib's as the first; empty if it is neither.
std::string long_notation(const std::string& text) {
  std::string letters = text;
  std::erase_if(letters, is_digit);
  if (letters != ",,,," && letters != "RBTST" && letters != "GRBTST") return "";
  const std::vector<std::string_view> fields = words(text, ",GRBTS");
  std::vector<std::string> n(fields.begin(), fields.end());
  if (letters[0] != 'G') n.insert(n.begin(), "0");
  if (n.size() != 6) return "";
  return "R" + n[1] + ",C" + n[0] + ",M1,S" + n[4] + ".." + n[5] + ",B" + n[2] + ".." + n[3] + ",NM";
}

// Each count after a comma.
std::string counts_in_bits(std::string_view digits) {
  std::string list;
  for (std::size_t bit = 0; bit < 4 * digits.size(); ++bit) {
    const std::size_t digit = kHexDigits.find(digits[digits.size() - 1 - bit / 4]);
    if ((digit >> bit % 4) % 2 == 1) list += "," + std::to_string(bit + 1);
  }
  return list;
}

// The last notation as the second; empty if it is not that.
std::string list_notation(std::string_view text) {
  const auto number_after = [&](char letter) {
    const std::size_t end = text.starts_with(letter) ? text.find_first_not_of("0123456789", 1) : 0;
    if (end < 2 || end > 4) return 0;
    return std::stoi(std::string(std::exchange(text, text.substr(end)).substr(1, end - 1)));
  };
  const int states = number_after('G');
  const int range = number_after('R');
  const bool has_zero = text.ends_with('Z');
  if (range == 0 || !text.starts_with('B')) return "";
  const std::vector<std::string_view> halves = split(text.substr(1, text.size() - (has_zero ? 2 : 1)), 'S');
  if (halves.size() != 2 || !made_of(halves[0], kHexDigits) || !made_of(halves[1], kHexDigits)) return "";
  const std::size_t length = std::size_t{1} * range * (range + 1);
  if (halves[0].size() != length || halves[1].size() != length)
    throw InputError("at this range, b and s each take " + std::to_string(length) + " hexadecimal digits");
  const std::string survival = (has_zero ? ",0" : "") + counts_in_bits(halves[1]);
  return "R" + std::to_string(range) + ",C" + std::to_string(states) + ",S" +
         std::string(survival).erase(0, 1) + ",B" + counts_in_bits(halves[0]).erase(0, 1);
}

}  // namespace

Model parse_larger_than_life(const std::string& text) {
  std::string upper = text;
  for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  if (const std::string other = long_notation(upper); !other.empty()) upper = other;
  if (const std::string other = list_notation(upper); !other.empty()) upper = other;
  if (upper.size() < 2 || upper[0] != 'R' || !is_digit(upper[1]) || upper.find(',') == std::string::npos)
    return nullptr;
  return WideSpelling(upper).read();
}

}  // namespace hashlife
