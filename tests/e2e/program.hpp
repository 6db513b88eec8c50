#pragma once

#include "support/support.hpp"

namespace hashlife::test {

/// A scratch folder in which `hashlife` is the program under test and `patterns/` holds the classics.
class Workplace : public Scratch {
 public:
  // A copy, since under Wine the removal of a link would remove what it leads to.
  Workplace() { shell(*this, "cp -R '" HASHLIFE_SOURCE_DIR "/patterns' ."); }

  Ran operator()(const std::string& line) const {
    return shell(*this, "PATH='" HASHLIFE_COMMAND_DIR "':$PATH; " + line);
  }

  /// The output of a line that must succeed.
  std::string output(const std::string& line) const {
    const Ran ran = (*this)(line);
    REQUIRE_MESSAGE(ran.status == 0, line, " gave: ", ran.err);
    return ran.out;
  }

  /// Checks that a line ends with `status` and says `cause`.
  void fails(const std::string& line, int status, const std::string& cause) const {
    const Ran ran = (*this)(line);
    CHECK_MESSAGE((ran.status == status && has(ran.err + ran.out, cause)), line, " gave ", ran.status, ": ",
                  ran.err, ran.out);
  }
};

}  // namespace hashlife::test
