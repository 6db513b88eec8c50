// What the commands that run a search share, so that all of them stop, save, resume and report alike.
#pragma once

#include <tuple>
#include "cli/session.hpp"
#include "hashlife/search.hpp"
#include "platform/terminal.hpp"

namespace hashlife::cli {

template <class Base>
class Searching : public Base {
 protected:
  SearchOptions search_options(const std::string& file) {
    if (this->resources_.device != "auto" && this->resources_.device != "cpu") {
      this->universe();  // which throws if there is no such device
      this->note("searches and batches run only on the processor");
    }
    return {this->resources_, file};
  }

  /// A folder or a list, with the options for reading it. An empty one is refused before any output is
  /// touched.
  std::pair<ItemSource, ReadOptions> open_list(const std::filesystem::path& input,
                                               const std::string& output) {
    ReadOptions read = this->read_options(std::filesystem::is_directory(input) ? input / "" : input);
    ItemSource rest = stream_items(input, output, this->limits());
    std::optional<BatchItem> first = rest();
    if (!first)
      throw InputError("there are no patterns in " + (input == "-" ? "standard input" : input.string()));
    return {[first, rest]() mutable { return first ? std::exchange(first, std::nullopt) : rest(); },
            std::move(read)};
  }

  /// Runs it, and counts what is done in `unit`s, unless there are none. If it cannot finish, `salvage` gives
  /// out what there is.
  void run_search(
      Search& search, const std::string& file, const std::string& unit,
      const std::function<void()>& salvage = [] {}, std::optional<std::uint64_t> total = {}) {
    const std::uint64_t resumed = search.count();
    if (resumed > 0)
      this->note("resuming from " + file + ", which holds " + with_commas(resumed) + " " + unit);
    const auto watch = [&, control = this->control()] {
      if (!unit.empty()) this->show_count(search.count() - resumed, total, unit);
      return control.should_stop();
    };
    const auto stop_short = [&] {
      salvage();
      if (!file.empty() && names_a_file(file))
        this->note(file + " holds " + with_commas(search.count()) + " " + unit +
                   "; the same command resumes");
    };
    const platform::DeferSignals defer;
    try {
      search.run({watch});
    } catch (const Cancelled&) {
      stop_short();
      throw;
    } catch (const MemoryError&) {
      stop_short();
      throw;
    }
    const std::uint64_t ran = search.count() - resumed;
    if (const double seconds = this->seconds(); (seconds >= 1 || total) && !unit.empty()) {
      this->note("ran " + with_commas(ran) + " " + unit + " in " + fixed(seconds, 1) + " s, " +
                 fixed(static_cast<double>(ran) / seconds, 0) + " a second");
    }
  }
};

/// A search whose result can be saved, done in parts and merged.
template <class Base>
class Resumable : public Searching<Base> {
 protected:
  using Part = std::pair<unsigned, unsigned>;

  Resumable() { this->share_options(); }

  SearchOptions resumable_options(const std::string& file) {
    SearchOptions all = this->search_options(file);
    all.seconds_between_saves = every_.value_or(all.seconds_between_saves);
    std::tie(all.part, all.parts) = part_.value_or({0, 1});
    return all;
  }

  template <class Result>
  void save_to(const std::string& file, const Result& result) {
    const OutputLock lock(file);
    const platform::DeferSignals defer;
    result.save(file);
  }

  template <class Result>
  Result merged(const std::vector<std::string>& paths, const Options& job) {
    refuse(job, "does not go with --merge");
    refuse({&checkpoint_, &every_, &part_, &this->rule_, &this->grid_}, "does not go with --merge");
    if (paths.empty()) throw InputError("--merge needs one saved file or more");
    return load_all<Result>({paths.begin(), paths.end()}, this->limits(this->resources_.memory));
  }

  static Part parse_part(const std::string& text) {
    const std::vector<std::string> part = parts_of(text, "/");
    if (part.size() != 2) throw InputError("expected K/N, like 0/100");
    const unsigned parts = from(1, ~0U)(part[1]);
    return {from(0, parts - 1)(part[0]), parts};
  }

  Text checkpoint_{this, "--checkpoint", "FILE", "Save what is found here as it comes, and resume from it"};
  Seconds every_{this, "--checkpoint-every", "SECONDS", "How often to save it (default: 10)"};
  Given<Part> part_{this, "--part", "K/N", "Do only share K of N, counting from 0", parse_part};
  Flag merge_{this, "--merge", "Add up saved searches, and report the sum"};
};

}  // namespace hashlife::cli
