#include "cli/command.hpp"
#include "hashlife/error.hpp"

namespace hashlife::cli {

Command soup_command() {
  return {"soup", "Not yet available", {}, {}, [](const Arguments&) -> int { throw InputError("not yet available"); }};
}

}  // namespace hashlife::cli
