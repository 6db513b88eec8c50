#include "hashlife/devices.hpp"

#include "cli/console.hpp"

namespace hashlife::cli {
namespace {

int list_devices(const Arguments& arguments) {
  Console console(arguments, std::nullopt);
  std::vector<std::vector<std::string>> rows{{"--device", "name", "kind", "driver", "memory", "units"}};
  Json all = Json::array();
  for (const DeviceInfo& device : devices()) {
    const std::string option = "opencl:" + std::to_string(all.size());
    rows.push_back({option, device.name, device.kind, device.driver, size_text(device.memory),
                    std::to_string(device.compute_units)});
    all.push_back(Json{{"device", option},
                       {"name", device.name},
                       {"kind", device.kind},
                       {"driver", device.driver},
                       {"memory", BigInt(device.memory)},
                       {"compute_units", BigInt(device.compute_units)}});
  }
  Report report;
  report.add("devices", all, "");
  report.say(all.empty() ? "no OpenCL device was found; a card needs its maker's OpenCL driver"
                         : table(rows, 4));
  console.print(report);
  return kDone;
}

}  // namespace

Command devices_command() {
  return {"devices",
          "List the OpenCL devices, the best first",
          {"", "--json"},
          {{"--json", "", "Print the result as one JSON object"}},
          list_devices};
}

}  // namespace hashlife::cli
