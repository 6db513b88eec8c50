#pragma once

#include <cstdio>
#include <ostream>

#include "cli/report.hpp"

namespace hashlife::cli {

/// Text that is printed later, and waits in a temporary file if it is long.
class Spool {
 public:
  void add(std::string_view text);
  void print(std::ostream& out) const;

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::string text_;
  std::unique_ptr<std::FILE, Closer> file_;
};

/// The result of `when --events`, printed as it is found, so that any number of events takes no memory.
class EventList {
 public:
  /// With a `spacing`, the events are also given as bits.
  EventList(std::ostream& out, bool as_json, std::size_t most, std::optional<BigInt> spacing)
      : out_(out), as_json_(as_json), most_(most), spacing_(std::move(spacing)) {}

  void add(const BigInt& generation);
  /// Prints what waits, and then `rest`.
  void finish(const Report& rest);
  /// Why the events cannot be given as bits; empty if they can.
  const std::string& fault() const { return fault_; }

 private:
  void add_bit(const BigInt& generation);
  void add_row(const std::array<std::string, 3>& row);

  std::ostream& out_;
  bool as_json_;
  std::size_t most_;
  std::optional<BigInt> spacing_;
  std::size_t count_ = 0;
  BigInt first_;
  BigInt last_;
  std::array<std::size_t, 3> widths_{};
  Spool gaps_;
  Spool bits_;
  std::size_t bit_count_ = 0;
  std::string fault_;
};

}  // namespace hashlife::cli
