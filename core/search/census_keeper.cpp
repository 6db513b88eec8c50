#include "hashlife/error.hpp"
#include "hashlife/soup.hpp"

namespace hashlife {

CensusKeeper::CensusKeeper(std::filesystem::path path, const SoupSearch& search, double seconds_between_saves)
    : path_(std::move(path)), census_(search), interval_(seconds_between_saves) {
  if (path_.empty()) return;
  lock_.emplace(path_);
  if (!std::filesystem::is_regular_file(path_) || std::filesystem::is_empty(path_)) return;
  const Census saved = Census::load(path_);
  try {
    census_.merge(saved);
  } catch (const InputError& cause) {
    throw InputError("cannot resume from " + path_.string() +
                     ", which belongs to another search and is left alone: " + cause.what());
  }
}

void CensusKeeper::save() const {
  if (!path_.empty()) census_.save(path_);
}

void CensusKeeper::save_if_due() {
  if (std::chrono::steady_clock::now() - saved_at_ < interval_) return;
  saved_at_ = std::chrono::steady_clock::now();
  save();
}

void CensusKeeper::add(const Census& piece) {
  census_.merge(piece);
  save_if_due();
}

void CensusKeeper::extend(SoupRange range, SoupOptions options, const Control& control) {
  const bool lacks_some = !census_.missing(range).empty();
  try {
    if (lacks_some) census_.check_open();
  } catch (const InputError& cause) {
    throw InputError("cannot resume from " + path_.string() + ", which is left alone: " + cause.what());
  }
  if (!path_.empty()) {
    options.checkpoint_seconds =
        options.checkpoint ? std::min(options.checkpoint_seconds, interval_.count()) : interval_.count();
    options.checkpoint = [this, tell = options.checkpoint](const Census& so_far) {
      save_if_due();
      if (tell) tell(so_far);
    };
  }
  try {
    extend_census(census_, range, options, control);
  } catch (const WriteError&) {
    throw;  // the file itself failed
  } catch (...) {
    save();
    throw;
  }
  save();
}

}  // namespace hashlife
