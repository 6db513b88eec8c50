#pragma once

#include "hashlife/batch.hpp"

namespace hashlife {

void put(BatchRow& row, const Description::Field& column, const Value& value);

/// The rows of a batch as lines of JSON or CSV. A row is always one line, and ends with its key.
class RowFormat {
 public:
  struct Parsed {
    std::string key;
    BatchRow row;
  };

  RowFormat(const BatchJob& job, bool csv) : columns_(job.fields()), csv_(csv) {}

  /// Empty for JSON. This and `line` end with a newline.
  std::string header() const;
  std::string line(const BatchRow& row, const std::string& key) const;
  /// None if the line, given without its newline, is no row of this form.
  std::optional<Parsed> parse(std::string line) const;

 private:
  Parsed parse_csv(const std::string& line) const;
  Parsed parse_json(const std::string& line) const;

  const std::vector<Description::Field>& columns_;
  bool csv_;
};

}  // namespace hashlife
