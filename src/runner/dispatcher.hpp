#pragma once

#include <functional>
#include <span>

#include "runner/options.hpp"
#include "runner/runner.hpp"

namespace faultline::runner {

/// Spreads a batch of runs over the workers at hand: the threads of this process, or the jobs of a cluster.
class Dispatcher {
 public:
  using RunEnded = std::function<void(const store::Run&)>;
  /// Told the request's position.
  using Measured = std::function<void(std::size_t, const Measurement&)>;

  virtual ~Dispatcher() = default;

  // Both return early on a stop request, and tell `ended` of one result at a time.
  virtual void finish(std::span<store::Run> runs, const RunEnded& ended) = 0;
  virtual void measure(std::span<const CoverageRequest> requests, const Spectra& blank, const Measured& ended) = 0;
};

/// Gives each thread one run after another.
class ThreadDispatcher final : public Dispatcher {
 public:
  /// Keeps references to all.
  ThreadDispatcher(Runner& runner, Executor& executor, const RunOptions& options)
      : runner_(runner), executor_(executor), options_(options) {}

  void finish(std::span<store::Run> runs, const RunEnded& ended) override;
  void measure(std::span<const CoverageRequest> requests, const Spectra& blank, const Measured& ended) override;

 private:
  Runner& runner_;
  Executor& executor_;
  const RunOptions& options_;
  std::mutex reporting_;
};

}  // namespace faultline::runner
