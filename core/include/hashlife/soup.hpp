#pragma once

#include "hashlife/census.hpp"
#include "hashlife/search.hpp"

namespace hashlife {

/// `C1`, `C2_1`, `D2_+1`, `D8_4` and the rest, in Catagolue's notation.
std::vector<std::string> soup_symmetries();

/// `8x32`, `4x64`, `2x128` and `1x256`: the same bits in fewer rows. They can stand for a symmetry. Each `i`
/// in front of either, up to four, doubles the width and height of every cell.
std::vector<std::string> soup_shapes();

/// The soup with this id: the SHA-256 of the id as 16x16 cells at (0,0), and their images under the symmetry.
/// Throws `InputError` for a symmetry that the rule lacks.
Pattern make_soup(const Universe& universe, std::string_view id, std::string_view symmetry = "C1",
                  const Rule& rule = {});
/// One of a census's soups, as it was run. Some of earlier versions were the mirror images of today's.
Pattern soup_of(const Universe& universe, const Census& census, std::uint64_t number);

/// The search of a range of soups. A soup that does not fit in memory is listed. Any engine but `kAuto` and
/// `kTiles` sends each soup through `settle`.
class Soups : public SearchFor<Census> {
 public:
  /// It goes on from all that `known` and the file hold. A part is one stretch of the range. Throws
  /// `InputError` for a search that cannot be run, or a file of another, which is left alone.
  Soups(const SoupSearch& search, Range range, SearchOptions options = {},
        const std::optional<Census>& known = {});

  /// How many it has still to start. Not during `run`.
  std::uint64_t to_run() const { return source_.numbers.size(); }

 private:
  std::unique_ptr<Judge> new_judge(const UniverseOptions& resources) const override;
};

/// A whole search in one call.
Census search_soups(const SoupSearch& search, Range range, const SearchOptions& options = {},
                    const Control& control = {});

}  // namespace hashlife
