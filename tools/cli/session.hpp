#pragma once

#include "cli/console.hpp"
#include "hashlife/universe.hpp"

namespace hashlife::cli {

constexpr const char* kPatternHelp = "A pattern file, - for standard input, or an RLE string or apgcode";

/// True if both name a file, and the same one, whether or not it exists.
bool is_one_file(const std::string& output, const std::string& other);
/// `OUTPUT.partial.EXTENSION`, or another name like it that no file has.
std::string partial_name(const std::string& output, const std::string& extension);

/// A command on patterns: it has the options that work everywhere, and the universe that they describe.
class Session : public Console {
 public:
  Session();
  int run() final;

 protected:
  virtual int work() = 0;

  /// It is made from `resources_` when it is first wanted.
  const Universe& universe();
  /// A `--rule` is also looked for beside the file `beside`.
  ReadOptions read_options(const std::filesystem::path& beside = {});
  /// Under `--rule` and `--grid`, or without them.
  enum class Reading : std::uint8_t { kAsAsked, kAsWritten };
  /// Reads a file, standard input or the text itself, and shows the notes.
  Loaded read(const std::string& source, Reading reading = Reading::kAsAsked);
  Pattern load(const std::string& source) { return read(source).pattern; }

  /// Those that change no result, but for the memory.
  Options engine_options() const {
    return {&threads_, &engine_, &beat_, &device_, &device_memory_, &kernel_, &base_};
  }

  Text rule_{this, "--rule", "RULE",
             "Use this rule instead of the file's: B36/S23, B2-a/S12, 345/2/4, DryLife, WireWorld, my.rule"};
  Text rule_folders_{this, "--rule-dir", "FOLDER", "Also look here for .rule files", kRepeated};
  Text grid_{this, "--grid", "GRID", "Use this grid instead: infinite, P30,20, T64,64, K30*,20, C30,20, S30"};
  Given<std::size_t> memory_{this, "--memory", "SIZE",
                             "Cap on memory: 512M, 4G (default: three quarters of what is allowed)",
                             parse_size};
  std::size_t cap_ = 0;        ///< on the memory of the whole process
  UniverseOptions resources_;  ///< its memory is the part of the cap that is left for the library's tables

 private:
  void pass_on_notes();

  Number threads_{this, "--threads", "N", "Use at most this many threads (default: every usable core)",
                  from(1, 1'000'000)};
  Given<EngineKind> engine_{this, "--engine", "NAME",
                            "auto, hashlife, tiles (for chaos), stream (for opposing glider streams), "
                            "metacell (for metapixels) or plain",
                            engine_named};
  Number beat_{this, "--beat", "N",
               "The period of a machine, so that it is seen in one phase: auto, N, or 1 for none",
               [](const std::string& text) { return text == "auto" ? 0 : from(1, kMostBeat)(text); }};
  Text device_{this, "--device", "NAME",
               "auto, cpu, gpu, opencl (any OpenCL device) or opencl:N; see 'hashlife devices'"};
  Given<std::size_t> device_memory_{this, "--device-memory", "SIZE",
                                    "Cap on the device's memory (default: three quarters of it)", parse_size};
  Text kernel_{this, "--kernel", "NAME", "auto, avx512, avx2, sse4, neon or portable"};
  Number base_{this, "--base", "SIDE", "The squares that the kernel steps: auto, 32 or 64",
               one_of({"auto", "32", "64"})};

  const Universe* universe_ = nullptr;
  bool read_stdin_ = false;
  std::size_t memory_advised_ = 0;
};

/// A command that can write a pattern.
class Producer : public Session {
 protected:
  Producer() { share_options(); }

  /// Reads the input, settles the format of `-o`, claims it, and fails now if it could not be written later.
  Pattern begin(const std::string& source) { return begin(read(source)); }
  Pattern begin(const Loaded& input);
  /// Writes the pattern to `-o`, if that was given.
  void write(const Pattern& pattern);
  /// Writes the pattern and describes it: the end of a command that makes one.
  int deliver(const Pattern& pattern);

  Text output_{this, "-o,--output", "FILE",
               "Write the pattern here: .rle .mc .cells .lif .json .csv .tsv, plus .gz; or -"};
  Given<Format> format_{this, "--format", "NAME",
                        "The format, whatever the name: rle, mc, cells, life106, json, csv or tsv",
                        writable_format};

 private:
  WriteOptions write_options_;
  std::optional<OutputLock> output_lock_;
  bool input_has_marks_ = false;
};

/// Generation, population, rule, bounds and digest.
void describe(Report& report, const Pattern& pattern);

}  // namespace hashlife::cli
