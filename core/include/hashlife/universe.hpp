#pragma once

#include <iosfwd>
#include <span>

#include "hashlife/engine_kind.hpp"
#include "hashlife/pattern.hpp"
#include "hashlife/stats.hpp"

namespace hashlife {

constexpr unsigned kMostBeat = 1'000'000'000;

/// None of these changes a result.
struct UniverseOptions {
  unsigned threads = 0;    ///< at most this many, and never more than `usable_cores()`; 0 for all of them
  std::size_t memory = 0;  ///< the cap on all that grows with a pattern, in bytes; 0 for `default_memory()`
  std::string kernel;      ///< one of `available_kernels()`; empty for the fastest
  EngineKind engine = EngineKind::kAuto;
  unsigned base_side = 0;  ///< 32 or 64 to fix the size of the squares that the kernel steps; 0 to adapt
  /// The period of a machine, so that Hashlife sees it in one phase; 1 for none, and 0 to find it during the
  /// run.
  unsigned beat = 0;
  /// `auto` takes a GPU during a long jump if that is quicker, and `cpu` never does. `gpu` demands the best
  /// GPU, `opencl` the best OpenCL device of any kind, and `opencl:N` that one of `devices()`.
  std::string device = "auto";
  std::size_t device_memory = 0;  ///< the cap on what the device holds; 0 for three quarters of its memory
  /// Asked now and then during all work there, by the thread that does it; true ends that with `Cancelled`.
  std::function<bool()> should_stop;
};

/// A pattern, and what was learnt in reading it.
struct Loaded {
  Pattern pattern;
  Format format;
  BoardStyle board;
  bool has_position;  ///< false if the file does not say where its cells are, like the RLE of bgolly
  std::vector<std::string> notes;  ///< whatever was dropped or had to be assumed; show these to the user

  static const Fields<Loaded>& fields();
};

/// Owns the nodes, the memo and the threads that its patterns share. Universes share nothing with each other.
/// Copies refer to the same universe.
class Universe {
 public:
  /// Throws `DeviceError` if a device is demanded that is not there.
  explicit Universe(const UniverseOptions& options = {});

  /// Each reads any format, packed or not, and throws `InputError` with the cause and the line.
  Loaded read_file(const std::filesystem::path& path, const ReadOptions& options = {}) const;
  Loaded read_stream(std::istream& in, const std::string& name, const ReadOptions& options = {}) const;
  Loaded read_standard_input(const ReadOptions& options = {}) const;
  Loaded read_text(std::string_view text, const ReadOptions& options = {}) const;

  Pattern load(const std::filesystem::path& path) const { return read_file(path).pattern; }
  Pattern parse(std::string_view text) const { return read_text(text).pattern; }
  /// Cells may come in any order, and more than once.
  Pattern from_cells(std::span<const Point> cells, const Rule& rule = {}) const;
  /// Throws `InputError` for a state that the rule lacks, or a cell that is given two.
  Pattern from_states(std::span<const Cell> cells, const Rule& rule) const;
  /// Every cell of `area` alive.
  Pattern filled(const Rect& area, const Rule& rule = {}) const;
  /// The same pattern, in this universe.
  Pattern adopt(const Pattern& pattern) const;

  Stats stats() const;
  /// What the user should be told and has not been yet, such as that a device has failed.
  std::vector<std::string> take_notes() const;
  /// Drops the memo and every node that no pattern holds, giving their memory back.
  void collect() const;

 private:
  friend class Access;
  friend class Pattern;
  struct Core;

  Pattern holding(struct Document document) const;
  Loaded read(const std::function<std::size_t(char*, std::size_t)>& bytes, const std::string& name,
              const ReadOptions& options, const std::string& member = "") const;

  std::shared_ptr<Core> core_;
};

}  // namespace hashlife
