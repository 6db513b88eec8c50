#include "pattern/placing.hpp"

#include "pattern/access.hpp"

namespace hashlife {

Point first_cell(const Pattern& pattern) {
  const Rect box = extent_or_none(pattern);
  return extent_or_none(pattern.cropped({box.x, box.y, box.width, 1})).corner();
}

BigInt span_of(const Pattern& pattern) {
  const Rect box = extent_or_none(pattern);
  return std::max(box.width, box.height);
}

Pattern toggled(const Pattern& a, const Pattern& b) {
  return with_tree(a, [&](Store& store) {
    return combined(store, root_of(a), root_of(b), SetOperation::kSymmetricDifference);
  });
}

Pattern repeated(const Pattern& cells, const Point& step, const BigInt& count) {
  Pattern row = cells.cropped({});
  for (std::size_t bit = count.bit_length(); bit-- > 0;) {
    const BigInt done = count >> (bit + 1);
    row = toggled(row, row.shifted(scaled(step, done)));
    if (count.bit(bit)) row = toggled(row, cells.shifted(scaled(step, done * 2)));
  }
  return row;
}

}  // namespace hashlife
