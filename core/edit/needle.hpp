#pragma once

#include "hashlife/find.hpp"

namespace hashlife {

/// A pattern to find, made ready in all its forms, so that it can be looked for again and again.
class Needle {
 public:
  /// For patterns of the universe and rule of `like`. Throws `InputError` as `find` does.
  Needle(const Pattern& like, const Pattern& needle, const FindOptions& options);

  Found find_in(const Pattern& pattern) const;
  /// True if a whole copy is in `window`, or without one anywhere.
  bool is_in(const Pattern& pattern, const std::optional<Rect>& window) const;

 private:
  struct Form {
    Orientation orientation;
    BigInt phase;
    Pattern shape;
    Rect box;
    Pattern margin;  // the cells round it that must be dead
  };

  Pattern corners_of_copies(const Pattern& pattern, const Form& form) const;

  unsigned margin_;
  std::vector<Form> forms_;
};

}  // namespace hashlife
