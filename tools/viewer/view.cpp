
#include <iostream>

#include "cli/session.hpp"
#include "platform/memory.hpp"
#include "platform/process.hpp"
#include "viewer/routes.hpp"

namespace hashlife::cli {
namespace {

constexpr std::size_t kLeastViewerCap = std::size_t{40} << 20;

std::string title_of_source(const std::string& source) {
  std::error_code ignored;
  if (std::filesystem::exists(source, ignored)) return std::filesystem::path(source).filename();
  return source == "-" ? "standard input" : "pattern";
}

int serve_viewer(const Arguments& arguments) {
  platform::return_large_blocks();  // or each connection's thread keeps the largest frame that it drew
  Resources resources(arguments);
  if (resources.cap < kLeastViewerCap)
    throw MemoryError("out of memory: the viewer needs --memory " + size_text(kLeastViewerCap) + " or more");
  const ViewLimits limits = ViewLimits::under(resources.cap);
  resources.universe.memory -= limits.total();
  Session session(arguments, resources);
  LoopbackServer server(arguments.number("--port", 0, 65535).value_or(0), limits.transfer);
  const std::string source = arguments.text("FILE", "x = 0, y = 0\n!");
  Explorer explorer(arguments.has("FILE") ? title_of_source(source) : "untitled", session.read(source),
                    resources.time_limit);
  const std::vector<std::string> rule_folders = arguments.all("--rule-dir");
  Routes routes(explorer, limits, {rule_folders.begin(), rule_folders.end()});

  Report report;
  report.add("address", server.address(), "");
  report.say(server.address());
  session.print(report);
  if (!std::cout.flush()) throw WriteError("cannot write the address to standard output");
  const bool opened = !arguments.has("--no-open") && platform::open_in_browser(server.address());
  session.note(opened ? "Ctrl-C stops the viewer"
                      : "open that address in a browser; Ctrl-C stops the viewer");
  server.serve([&](const HttpRequest& request) { return routes.answer(request); });
}

}  // namespace

Command view_command() {
  Options evolving = evolving_options();
  std::erase_if(evolving, [](const Option& option) { return option.names == "--progress"; });
  for (Option& option : evolving) {
    if (option.names == "--time-limit") option.help = "Stop each jump after this long";
  }
  Options file = file_argument();
  file[0].times = Option::kOptional;
  file[0].help += " (default: an empty grid)";
  return {"view",
          "Explore and edit a pattern in the browser, at any zoom and any generation",
          {"gosper-gun.rle", "caterpillar.mc.gz --port 8000 --no-open"},
          file +
              Options{{"--port", "N", "Listen on this port of 127.0.0.1 (default: any free one)"},
                      {"--no-open", "", "Only print the address; start no browser"}} +
              evolving,
          serve_viewer};
}

}  // namespace hashlife::cli
