#include "cli/command.hpp"
#include "hashlife/error.hpp"

namespace hashlife::cli {

Command batch_command() {
  return {"batch", "Not yet available", {}, {}, [](const Arguments&) -> int { throw InputError("not yet available"); }};
}

}  // namespace hashlife::cli
