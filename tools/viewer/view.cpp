#include <iostream>
#include "cli/session.hpp"
#include "platform/memory.hpp"
#include "platform/process.hpp"
#include "viewer/routes.hpp"

namespace hashlife::cli {
namespace {

constexpr std::size_t kLeastViewerCap = std::size_t{40} << 20;

struct View : Session {
  Text file{this, "FILE", "TEXT", kPatternHelp + std::string(" (default: an empty grid)")};
  Number port{this, "--port", "N", "Listen on this port of 127.0.0.1 (default: any free one)",
              from(0, 65535)};
  Flag no_open{this, "--no-open", "Only print the address; start no browser"};

  View() { time_limit_.help = "Stop each jump after this long"; }

  std::string title() const {
    std::error_code ignored;
    if (std::filesystem::exists(*file, ignored)) return std::filesystem::path(*file).filename();
    return !file ? "untitled" : *file == "-" ? "standard input" : "pattern";
  }

  int work() override {
    platform::return_large_blocks();  // or each connection's thread keeps the largest frame that it drew
    if (cap_ < kLeastViewerCap)
      throw MemoryError("out of memory: the viewer needs --memory " + size_text(kLeastViewerCap) +
                        " or more");
    const ViewLimits most = ViewLimits::under(cap_);
    resources_.memory -= most.total();
    LoopbackServer server(*port, most.transfer);
    Explorer explorer(title(), read(file.value_or("x = 0, y = 0\n!")), time_limit_.if_given());
    Routes routes(explorer, most, {rule_folders_.all.begin(), rule_folders_.all.end()});

    Report report;
    report.add("address", server.address(), "");
    report.say(server.address());
    print(report);
    if (!std::cout.flush()) throw WriteError("cannot write the address to standard output");
    const bool opened = !no_open && platform::open_in_browser(server.address());
    note(opened ? "Ctrl-C stops the viewer" : "open that address in a browser; Ctrl-C stops the viewer");
    server.serve([&](const HttpRequest& request) { return routes.answer(request); });
  }
};

}  // namespace

Entries view_commands() {
  return {{"view",
           make<View>,
           "Explore and edit a pattern in the browser, at any zoom and any generation",
           {"gosper-gun.rle", "caterpillar.mc.gz --port 8000 --no-open"}}};
}

}  // namespace hashlife::cli
