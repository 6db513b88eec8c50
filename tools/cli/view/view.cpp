#include "cli/command.hpp"
#include "hashlife/error.hpp"

namespace hashlife::cli {

Command view_command() {
  return {"view", "Not yet available", {}, {}, [](const Arguments&) -> int { throw InputError("not yet available"); }};
}

}  // namespace hashlife::cli
