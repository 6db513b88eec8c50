#pragma once

#include "catalysts/film.hpp"
#include "catalysts/problem.hpp"
#include "collisions/sieve.hpp"

namespace hashlife::catalysts {

/// Sees what comes out of a reaction with catalysts, and asks the job's filters of it.
class Outcomes {
 public:
  /// Throws `InputError` if a wanted product is not periodic.
  Outcomes(const Problem& problem, collisions::SmallWorld& world);

  /// None if it does not pass, or is not `checked`.
  std::optional<Catalysis> of(std::span<const Placement> placed, int recovered);

 private:
  std::optional<Placement> find_wanted(const Frame& frame, const Frame& still);
  std::optional<Placement> find_form(const Form& form, const Frame& frame, int left,
                                     const Frame& still) const;
  bool is_sighted(const Placement& place, const Frame& frame, const Frame& still) const;
  bool settles_as_asked(const Spots& cells, int time, Finding& finding);

  const Problem& problem_;
  collisions::SmallWorld& world_;
  collisions::Screen screen_;
  Film film_;
  Array<Row> rows_;
};

}  // namespace hashlife::catalysts
