#include <fmt/core.h>

#include <chrono>
#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/covering_options.hpp"
#include "cli/output.hpp"
#include "formats/models/model_file.hpp"
#include "formats/samples/configuration_file.hpp"
#include "formats/samples/sample_output.hpp"
#include "model/validity.hpp"
#include "sampling/sample_request.hpp"
#include "support/memory_limit.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

struct SampleArguments {
  std::string model;
  std::string output;
  std::string format;
  CoveringOptions covering;
  std::string method = "t-wise";
  std::optional<double> seconds;
  std::optional<std::size_t> steps;
  std::optional<std::size_t> most_rows;
  std::vector<std::string> start_from;
};

/// Those that `--exclude` rules out are left out, with a warning.
Sample read_starting_rows(const std::vector<std::string>& files, const FeatureModel& whole,
                          const FeatureModel& restricted) {
  Sample rows;
  for (const std::string& file : files) {
    std::size_t number = 0;
    for (Configuration& row : formats::read_products(file, whole)) {
      ++number;
      if (const auto violation = find_violation(restricted, row)) {
        print_warning(
            {.message = fmt::format("row {} is left out: it breaks {} from --exclude", number, violation->rule),
             .place = {.file = file}});
      } else {
        rows.push_back(std::move(row));
      }
    }
  }
  return rows;
}

/// The time counts from this call.
sampling::SamplingEffort sampling_effort(const SampleArguments& arguments, const Context& context) {
  const auto elapsed = [start = std::chrono::steady_clock::now()] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  // A quarter is left for the model, the rows and the file.
  sampling::SamplingEffort effort{.seed = context.seed, .steps = arguments.steps, .memory = memory_limit() / 4 * 3};
  if (arguments.seconds) {
    if (*arguments.seconds < 0) throw InputError("--time cannot be negative", "give 0 for the first sample as it is");
    effort.steps = effort.steps.value_or(sampling::unlimited_steps);
    effort.out_of_time = [elapsed, limit = *arguments.seconds] { return elapsed() >= limit; };
  }
  effort.progress = [elapsed, limit = arguments.seconds,
                     last = 0.0](const sampling::SamplingProgress& progress) mutable {
    constexpr double interval = 5;
    if (elapsed() < last + interval) return;
    last = elapsed();
    fmt::print(
        stderr, "{:.0f} s{}: {} {}\n", last,
        limit ? fmt::format(", at most {:.0f} s left", std::max(0.0, *limit - last)) : "",
        counted(progress.rows, "new row"),
        progress.complete ? fmt::format("cover everything; at least {} are needed", progress.lower_bound) : "so far");
  };
  return effort;
}

void print_sample_json(const sampling::SampleRequest& request, const sampling::RequestedSample& sample) {
  nlohmann::ordered_json result{{"size", sample.rows.size()},
                                {"lower_bound", sample.lower_bound},
                                {"added", sample.rows.size() - request.start_from.size()},
                                {"complete", sample.complete}};
  if (sample.coverage) {
    result["covered"] = sample.coverage->covered;
    result["coverable"] = sample.coverage->coverable;
  }
  print_json(result);
}

void print_sample_text(const SampleArguments& arguments, const sampling::SampleRequest& request,
                       const sampling::RequestedSample& sample) {
  const std::size_t size = sample.rows.size();
  const std::size_t given = request.start_from.size();
  fmt::print("{}: {}{}\n", arguments.output, counted(size, "configuration"),
             given == 0 ? "" : fmt::format(", {} of them new", size - given));
  if (sample.coverage) {
    fmt::print("  covers {}\n  covering all takes at least {}\n", coverage_text(*sample.coverage, request.strength),
               counted(sample.lower_bound, "configuration"));
  } else if (!sample.complete) {
    fmt::print("  incomplete: {}\n",
               size == request.most_rows ? "--max cut it short" : "interrupted; --start-from goes on from here");
  } else if (request.method != sampling::SamplingMethod::t_wise) {
    fmt::print("  'faultline check' counts the interactions that it covers\n");
  } else {
    fmt::print("  covers every interaction of strength {}\n  lower bound {}: {}\n", request.strength,
               sample.lower_bound,
               size == sample.lower_bound ? "no sample is smaller"
               : arguments.seconds        ? "a longer --time may find a smaller sample"
                                          : "--time SECONDS may find a smaller sample");
  }
}

ExitStatus run_sample(const SampleArguments& arguments, const Context& context) {
  sampling::SamplingEffort effort = sampling_effort(arguments, context);
  const formats::SampleFormat format = formats::sample_format_for(arguments.output, arguments.format);
  if (std::error_code missing; std::filesystem::equivalent(arguments.output, arguments.model, missing)) {
    throw InputError("the sample would overwrite the model", "name another file after -o");
  }
  sampling::SampleRequest request{.method = sampling::sampling_method_named(arguments.method),
                                  .scope = sampling::scope_named(arguments.covering.cover),
                                  .strength = arguments.covering.strength,
                                  .most_rows = arguments.most_rows};
  const FeatureModel whole = formats::read_model(arguments.model, print_warning);
  const FeatureModel model = arguments.covering.restrict(whole);
  request.start_from = read_starting_rows(arguments.start_from, whole, model);

  effort.stop = context.stop_on_interrupt();
  const sampling::RequestedSample sample = sampling::make_sample(model, request, effort);
  if (sample.rows.empty()) throw UnfinishedError("interrupted before the first row; nothing was written");
  formats::write_sample(arguments.output, format, model, sample.rows, print_warning);
  context.json ? print_sample_json(request, sample) : print_sample_text(arguments, request, sample);
  return ExitStatus::answered;
}

}  // namespace

Command sample_command() {
  const auto arguments = std::make_shared<SampleArguments>();
  std::vector<Option> options{
      {.names = "MODEL", .target = &arguments->model, .help = "The feature model", .required = true},
      {"-o,--output", &arguments->output, "Where to write the sample", "FILE", true}};
  arguments->covering.add_to(options);
  options.insert(
      options.end(),
      {{"--time", &arguments->seconds, "Shrink the sample until this time is up; 0 keeps the first one", "SECONDS"},
       {"--steps", &arguments->steps, "Shrink for so many steps, about a million a second; repeatable, unlike --time",
        "N"},
       {"--start-from", &arguments->start_from, "Configurations to keep as the first rows; may be repeated", "FILE"},
       {.names = "--max",
        .target = &arguments->most_rows,
        .help = "Write at most so many rows",
        .value_name = "N",
        .least = 1},
       {"--method", &arguments->method, "t-wise, one-enabled, one-disabled, most-enabled-disabled, random or all",
        "METHOD"},
       {"--format", &arguments->format, "csv, github (the default for .json) or featureide (a folder)", "FORMAT"}});
  return {.name = "sample",
          .summary = "Choose few configurations that cover every interaction of t features",
          .example = "faultline sample features.uvl -t 2 --time 10 -o sample.csv",
          .options = std::move(options),
          .run = [arguments](const Context& context) { return run_sample(*arguments, context); }};
}

}  // namespace faultline::cli
