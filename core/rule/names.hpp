#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hashlife {

/// The rule that a common name such as `DryLife` or `HighLifeHistory` stands for, whatever its case and the
/// marks between its words; empty if it is none. Throws `InputError` if the name is used for two rules.
std::string rule_called(std::string_view name);

/// Up to three of the common names and `others` that are most like `name`, if any is much like it.
std::vector<std::string> names_like(std::string_view name, std::vector<std::string> others);

}  // namespace hashlife
