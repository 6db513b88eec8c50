#include "opencl/kernel_source.hpp"

#include <bit>
#include <sstream>

#include "kernel/program.hpp"

namespace hashlife {
namespace {

// The loop over the rows must be unrolled to keep them in registers, but a long circuit would take minutes to
// compile thirty times over.
constexpr std::size_t kMostUnrolledGates = 128;

Circuit circuit_from(const Rule& rule, int generation) {
  const Rule::Table table = table_at(rule, generation);
  std::optional<Circuit> small = synthesise(table, false);
  return small ? std::move(*small) : expand(table);
}

void write_circuit(std::ostream& out, const char* name, const Circuit& circuit) {
  out << "uint " << name << "(uint w0, uint w1, uint w2) {\n";
  std::size_t wire = Circuit::kRows;
  for (const Circuit::Gate& gate : circuit.gates) {
    using enum Circuit::Kind;
    out << "  const uint w" << wire++ << " = " << (gate.kind == kAndNot ? "~w" : "w") << gate.inputs[0];
    if (gate.kind == kWest || gate.kind == kEast) {
      out << (gate.kind == kWest ? " << CELL;\n" : " >> CELL;\n");
    } else {
      out << (gate.kind == kOr ? " | w" : gate.kind == kXor ? " ^ w" : " & w") << gate.inputs[1] << ";\n";
    }
  }
  out << "  return w" << circuit.output << ";\n}\n";
}

}  // namespace

bool runs_on_devices(const Rule& rule) {
  const RuleModel::Stepping stepping = RuleModel::of(rule).stepping;
  return stepping == RuleModel::Stepping::kBits || stepping == RuleModel::Stepping::kDecay;
}

std::string kernel_source(const Rule& rule) {
  const Circuit even = circuit_from(rule, 0);
  const Circuit odd = rule.strobes() ? circuit_from(rule, 1) : even;
  const bool is_unrolled = std::max(even.gates.size(), odd.gates.size()) <= kMostUnrolledGates;
  std::ostringstream out;
  out.imbue(std::locale::classic());
  out << "#define CELL " << (1U << RuleModel::of(rule).cell_shift()) << "\n#define STATES " << rule.states()
      << "\n#define PLANES " << std::bit_width(rule.states() - 1) << "\n#define STROBES " << rule.strobes()
      << "\n#define UNROLL _Pragma(\"unroll" << (is_unrolled ? "" : " 1") << "\")\n";
  write_circuit(out, "from_even", even);
  write_circuit(out, "from_odd", odd);
  out << kernel_text();
  return out.str();
}

}  // namespace hashlife
