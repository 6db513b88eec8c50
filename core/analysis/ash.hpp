#pragma once

#include <map>
#include <memory>
#include <optional>

#include "analysis/object.hpp"
#include "hashlife/pattern.hpp"

namespace hashlife {

/// A pattern as groups of cells, each of which is periodic when left alone. Time 0 is the pattern as it was
/// given; at other times, earlier ones too, each group is wherever its own motion puts it.
class Ash {
 public:
  /// None if some group has no period up to `most_period`.
  static std::optional<Ash> of(const Pattern& pattern, std::size_t most_period, const Control& control);

  Cells at(const BigInt& time) const;
  /// The last time, from `earliest` to the end of time, at which groups would disturb each other.
  std::optional<BigInt> last_interaction(const BigInt& earliest, const Control& control) const;
  /// The number of objects with each apgcode.
  std::map<std::string, std::size_t> census() const;

 private:
  struct Group {
    std::shared_ptr<const Object> shape;  // shared by groups that are alike
    Point place;
    Rect bounds;  // of its first period

    Cells at(const BigInt& time) const { return moved(shape->at(time), place); }
  };

  // The times from `first` to `last` at which two groups may be near each other.
  struct Encounter {
    BigInt first;
    BigInt last;
    std::array<std::size_t, 2> groups;
  };

  explicit Ash(Rule rule) : rule_(std::move(rule)) {}
  std::optional<Encounter> encounter(std::size_t a, std::size_t b) const;
  std::vector<Encounter> encounters(const BigInt& earliest, const Control& control) const;
  bool interact(const std::vector<Encounter>& encounters, const BigInt& time) const;

  Rule rule_;
  std::vector<Group> groups_;
};

}  // namespace hashlife
