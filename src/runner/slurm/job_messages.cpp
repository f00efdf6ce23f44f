// Messages are CBOR, because the output of commands and the names of tests need not be UTF-8.

#include "runner/slurm/job_messages.hpp"

#include <nlohmann/json.hpp>

#include "store/encoding.hpp"

template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  static void to_json(json& message, const std::optional<Value>& value) { message = value ? json(*value) : json(); }
  static void from_json(const json& message, std::optional<Value>& value) {
    value = message.is_null() ? std::nullopt : std::optional(message.get<Value>());
  }
};

namespace faultline {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Notice, message, fix)

namespace process {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Process, arguments, folder, environment, time_limit)
}  // namespace process

namespace runner {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Durations::OfTest, slowest, longest_wait, time_outs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Durations, slowest_build, tests)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Precautions, always_clean, sensitive_tests, stateful_tests)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestStatistics, durations, flaky, failed, failed_before, precautions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measurement, spectra, tests, warnings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobOrder, kind, command, project, inputs, state, selected, statistics, fail_fast,
                                   unlisted)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobReport, builds, tests, measurement, log)

namespace {

std::string encode_message(const nlohmann::json& message) {
  std::string bytes;
  nlohmann::json::to_cbor(message, bytes);
  return bytes;
}

template <typename Read>
auto decode_message(const std::string& bytes, Read read) try {
  return read(nlohmann::json::from_cbor(bytes));
} catch (const nlohmann::json::exception& error) {
  throw UnfinishedError(std::string("cannot read the message of a job: ") + error.what(),
                        "run the command again, with the same release of faultline on every node");
}

}  // namespace

std::string encode_order(const JobOrder& order) {
  return encode_message(nlohmann::json::array({order, store::encode_run(order.run)}));
}

std::string encode_report(const JobReport& report) {
  return encode_message(
      nlohmann::json::array({report, store::encode_run(report.run), store::encode_step(report.step)}));
}

JobOrder decode_order(const std::string& bytes) {
  return decode_message(bytes, [](const nlohmann::json& parts) {
    auto order = parts.at(0).get<JobOrder>();
    order.run = store::decode_run(parts.at(1).get<std::string>());
    return order;
  });
}

JobReport decode_report(const std::string& bytes) {
  return decode_message(bytes, [](const nlohmann::json& parts) {
    auto report = parts.at(0).get<JobReport>();
    report.run = store::decode_run(parts.at(1).get<std::string>());
    report.step = store::decode_step(parts.at(2).get<std::string>());
    return report;
  });
}

}  // namespace runner

}  // namespace faultline
