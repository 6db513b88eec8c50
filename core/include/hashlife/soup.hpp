#pragma once

#include <chrono>

#include "hashlife/census.hpp"
#include "hashlife/universe.hpp"

namespace hashlife {

/// `C1`, `C2_1`, `D2_+1`, `D8_4` and the rest, in Catagolue's notation.
std::vector<std::string> soup_symmetries();

/// `8x32`, `4x64`, `2x128` and `1x256`: the same bits in fewer rows. They can stand for a symmetry. Each `i`
/// in front of either, up to four, doubles the width and height of every cell.
std::vector<std::string> soup_shapes();

/// The soup with this id: the SHA-256 of the id as 16x16 cells at (0,0), and their images under the symmetry.
Pattern make_soup(const Universe& universe, std::string_view id, std::string_view symmetry = "C1",
                  const Rule& rule = {});
/// One of a census's soups, as it was run: for version 1, a `C1` soup was the mirror image of today's.
Pattern soup_of(const Universe& universe, const Census& census, std::uint64_t number);

/// None of these changes a result. The functions, and those of a `Control`, are called on the caller's
/// thread.
struct SoupOptions {
  unsigned threads = 0;    ///< at most this many, and never more than `usable_cores()`; 0 for all of them
  std::size_t memory = 0;  ///< for all threads, in bytes; 0 for `default_memory()`
  std::string kernel;      ///< one of `available_kernels()`; empty for the fastest
  /// Told often how many soups this call has finished.
  std::function<void(std::uint64_t)> progress;
  /// Given the census so far every `checkpoint_seconds`.
  std::function<void(const Census&)> checkpoint;
  double checkpoint_seconds = 60;
  EngineKind engine = EngineKind::kAuto;  ///< any other sends each soup through `settle` on that engine
  unsigned beat = 0;
};

/// Runs every soup of the range. Throws `InputError` for a search that cannot be run, or `Cancelled`.
Census search_soups(const SoupSearch& search, SoupRange range, const SoupOptions& options = {},
                    const Control& control = {});

/// Runs the soups of the range that `census` lacks, and adds them to it. After `Cancelled` it holds the soups
/// that were finished, so that the same call goes on from there. A soup that does not fit in memory is
/// listed.
void extend_census(Census& census, SoupRange range, const SoupOptions& options = {},
                   const Control& control = {});

/// A census that grows, and is kept in a file: at intervals, and however a search ends.
class CensusKeeper {
 public:
  /// Claims the file and starts from what it holds. Throws `InputError`, and leaves it alone, if that is of
  /// another search. With an empty path nothing is kept.
  CensusKeeper(std::filesystem::path path, const SoupSearch& search, double seconds_between_saves = 60);

  const Census& census() const { return census_; }
  /// Runs the soups of the range that it lacks.
  void extend(SoupRange range, SoupOptions options = {}, const Control& control = {});
  /// Adds soups that were run elsewhere.
  void add(const Census& piece);
  /// Takes another census of the same search in place of its own.
  void replace(const Census& census) { census_ = census; }
  void save() const;
  /// Lets go of the file.
  void close() { lock_.reset(); }

 private:
  void save_if_due();

  std::filesystem::path path_;
  std::optional<OutputLock> lock_;
  Census census_;
  std::chrono::duration<double> interval_;
  std::chrono::steady_clock::time_point saved_at_ = std::chrono::steady_clock::now();
};

}  // namespace hashlife
