#pragma once

#include "objects/shapes.hpp"

namespace hashlife::engineering {

/// A copy of the signal.
struct Sighting {
  std::int64_t time;
  std::size_t form;
  Spot centre;
};

/// An active pattern that circuits pass on, such as the Herschel, in its eight orientations.
class SignalForms {
 public:
  /// How long an output runs before all but its glider is deleted.
  static constexpr std::int64_t kGliderTime = 22;

  /// Its centre is the middle of its bounds.
  SignalForms(const Spots& signal, Shapes& shapes);

  /// F, R, B and L turn it clockwise by 0, 90, 180 and 270 degrees, and with an x it is first flipped in y.
  static std::string name_of(std::size_t form);
  static Symmetry symmetry_of(std::size_t form);

  /// Adds the copies among `active` that none of `cells` touches.
  void sight(const Spots& active, const Spots& cells, std::int64_t time, std::vector<Sighting>& seen) const;
  Spots cells_of(const Sighting& copy) const { return moved(forms_[copy.form].cells, copy.centre); }
  /// What it has become, left alone, after `kGliderTime`, but for its ships.
  Spots debris_of(const Sighting& copy) const { return moved(forms_[copy.form].debris, copy.centre); }
  bool has_glider() const { return has_glider_; }

 private:
  struct Form {
    Spots cells;
    Spots halo;
    Spots debris;
  };

  std::vector<Form> forms_;  // one that repeats an earlier one has no cells
  bool has_glider_ = false;
};

}  // namespace hashlife::engineering
