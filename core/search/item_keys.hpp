#pragma once

#include <map>

#include "hashlife/format.hpp"
#include "hashlife/items.hpp"

namespace hashlife {

/// Tells items from what they were when their results were saved.
class ItemKeys {
 public:
  explicit ItemKeys(ReadOptions read) : read_(std::move(read)) {}

  /// Hashes of its name and of its content, with a dash between them. The content is its bytes, and those of
  /// the rule files that it names.
  std::string of(const BatchItem& item);

 private:
  const std::string& rule_files(const std::filesystem::path& folder, const std::string& rule);

  ReadOptions read_;
  std::map<std::filesystem::path, std::string> known_;  // the answers of `rule_files`
};

}  // namespace hashlife
