#include "runner/dispatcher.hpp"

#include "support/parallel.hpp"

namespace faultline::runner {

void ThreadDispatcher::finish(std::span<store::Run> runs, const RunEnded& ended) {
  run_in_parallel(runs.size(), options_.jobs, options_.stop,
                  [&](std::size_t item, std::size_t worker, const std::stop_token& stop) {
                    if (!runner_.finish(runs[item], worker, stop)) return;
                    const std::scoped_lock lock(reporting_);
                    ended(runs[item]);
                  });
}

void ThreadDispatcher::measure(std::span<const CoverageRequest> requests, const Spectra& blank, const Measured& ended) {
  run_in_parallel(requests.size(), options_.jobs, options_.stop,
                  [&](std::size_t item, std::size_t, const std::stop_token& stop) {
                    const Measurement measurement = executor_.measure(requests[item], blank, runner_.limits(), stop);
                    const std::scoped_lock lock(reporting_);
                    ended(item, measurement);
                  });
}

}  // namespace faultline::runner
