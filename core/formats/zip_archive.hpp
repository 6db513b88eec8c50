#pragma once

// Golly's zip archives, which hold a pattern and the rule files that it needs. The archive is read into
// memory, and a member is unpacked as it is read. Names are only compared, and nothing is written to disk.

#include "base/budget.hpp"
#include "formats/byte_source.hpp"

namespace hashlife {

class ZipArchive {
 public:
  /// True if these first four bytes are an archive's.
  static bool starts(std::string_view head) { return head == "PK\x03\x04" || head == "PK\x05\x06"; }

  ZipArchive(const ByteSource& bytes, Budget& budget);
  ~ZipArchive();
  ZipArchive(const ZipArchive&) = delete;
  ZipArchive& operator=(const ZipArchive&) = delete;

  std::vector<std::string> pattern_names() const;
  /// The member that is `wanted`, by its whole name or the last part of it; if that is empty, the only
  /// pattern.
  std::string pattern_name(const std::string& wanted) const;
  /// Of its files, in order, other than hidden ones.
  std::vector<std::string> names() const;
  bool has_script() const;
  /// The bytes of a member, while the archive lives.
  ByteSource open(const std::string& name);
  /// The text of the rule file with this name, in whatever folder of the archive.
  std::optional<std::string> rule_text(const std::string& name);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hashlife
