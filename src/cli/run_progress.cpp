#include "cli/run_progress.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "cli/terminal.hpp"
#include "report/printable.hpp"

namespace faultline::cli {
namespace {

std::string rough_duration(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", std::max(1.0, std::ceil(seconds)));
  return seconds < 5400 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

class ProgressDisplay {
 public:
  explicit ProgressDisplay(std::optional<double> time_limit) : time_limit_(time_limit) {
    if (live_) ticker_ = std::jthread([this](const std::stop_token& stop) { tick(stop); });
  }
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay() {
    ticker_ = {};
    if (drawn_) std::fputs(erase_line, stderr);
  }

  [[nodiscard]] double now() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  void print(const std::string& line) {
    const std::scoped_lock lock(mutex_);
    draw(line + '\n');
  }

  void advance(std::size_t done, std::size_t total) {
    constexpr double seconds_between_lines = 5;
    const std::scoped_lock lock(mutex_);
    if (done == 0) batch_start_ = last_line_ = now();
    done_ = done;
    total_ = total;
    if (done > 0) batch_end_ = batch_start_ + (now() - batch_start_) / share_done();
    batch_end_ = std::min(batch_end_, time_limit_.value_or(batch_end_));
    if (live_) return draw({});
    if (done == 0 || done >= total || now() < last_line_ + seconds_between_lines) return;
    last_line_ = now();
    draw(status() + '\n');
  }

 private:
  static constexpr const char* erase_line = "\r\x1b[K";

  [[nodiscard]] double share_done() const { return static_cast<double>(done_) / static_cast<double>(total_); }

  [[nodiscard]] std::string status() const {
    const std::string time = done_ == 0 ? rough_duration(now() - batch_start_) + " so far"
                                        : "about " + rough_duration(batch_end_ - now()) + " left";
    return fmt::format("{} of {} done, {}", done_, total_, time);
  }

  /// Writes the lines, and the status below them. That is short, since a line that wraps cannot be erased.
  void draw(const std::string& lines) {
    constexpr std::size_t bar_width = 10;
    std::string text = (drawn_ ? erase_line : "") + lines;
    drawn_ = live_ && done_ < total_;
    if (drawn_) text += fmt::format("[{:<{}}] {}", std::string(bar_width * done_ / total_, '='), bar_width, status());
    std::fputs(text.c_str(), stderr);
  }

  void tick(const std::stop_token& stop) {
    std::condition_variable_any never;
    std::unique_lock lock(mutex_);
    while (!never.wait_for(lock, stop, std::chrono::seconds(1), [&] { return stop.stop_requested(); })) draw({});
  }

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<double> time_limit_;
  bool live_ = is_terminal(stderr);
  std::mutex mutex_;
  bool drawn_ = false;
  std::size_t done_ = 0;
  std::size_t total_ = 0;
  double batch_start_ = 0;  ///< in seconds since the start, as are the next two
  double batch_end_ = 0;
  double last_line_ = 0;
  std::jthread ticker_;
};

std::string tinted_outcome(const std::string& outcome) {
  const std::string line = fmt::format("{:.100}", report::printable(outcome));
  const std::string word = line.substr(0, line.find_first_of(" :"));
  if (word == "failed") return tinted(stderr, Tint::red, word) + line.substr(word.size());
  return word == "passed" ? tinted(stderr, Tint::green, word) + line.substr(word.size()) : line;
}

}  // namespace

runner::Progress print_runs(std::optional<double> time_limit, OutcomeText text) {
  const auto display = std::make_shared<ProgressDisplay>(time_limit);
  const auto print_run = [display, text](std::size_t number, const runner::RunOutcome& outcome) {
    const auto seconds = static_cast<std::size_t>(display->now());
    display->print(
        fmt::format("{:>4}:{:02} {:>4}  {}", seconds / 60, seconds % 60, number, tinted_outcome(text(outcome))));
  };
  return {.stage =
              [display](const runner::Stage& stage) {
                display->print(tinted(stderr, Tint::bold, report::printable(report::stage_text(stage))));
              },
          .run = print_run,
          .advance = [display](std::size_t done, std::size_t total) { display->advance(done, total); },
          .warn = [display](const Notice& warning) { display->print(render(warning, "warning")); }};
}

}  // namespace faultline::cli
