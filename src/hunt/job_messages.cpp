// Messages are CBOR, because the output of commands and the names of tests need not be UTF-8.
#include "hunt/job_messages.hpp"

#include <nlohmann/json.hpp>

template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  static void to_json(json& message, const std::optional<Value>& value) { message = value ? json(*value) : json(); }
  static void from_json(const json& message, std::optional<Value>& value) {
    value = message.is_null() ? std::nullopt : std::optional(message.get<Value>());
  }
};

namespace faultline {

namespace process {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Process, arguments, folder, environment, time_limit)
}
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Step, verdict, ending, seconds, output)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestResult, name, step, attempts, flaky_signature)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Run, id, wanted, clean, build, listing, listed, results, finished)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Durations::OfTest, slowest, longest_wait, time_outs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Durations, slowest_build, tests)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Experience, durations, flaky, failed_before)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Notice, message, fix)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measurement, spectra, tests, warnings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobOrder, kind, command, project, settings, state, selected, run, experience,
                                   fail_fast, borrowed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobReport, step, run, builds, tests, measurement, log)

namespace {

std::string encode_message(const nlohmann::json& message) {
  std::string bytes;
  nlohmann::json::to_cbor(message, bytes);
  return bytes;
}

template <typename Message>
Message decode_message(const std::string& bytes) try {
  return nlohmann::json::from_cbor(bytes).get<Message>();
} catch (const nlohmann::json::exception& error) {
  throw UnfinishedError(std::string("cannot read the message of a job: ") + error.what(),
                        "run the command again, with the same release of faultline on every node");
}

}  // namespace

std::string encode_order(const JobOrder& order) { return encode_message(order); }
std::string encode_report(const JobReport& report) { return encode_message(report); }
JobOrder decode_order(const std::string& bytes) { return decode_message<JobOrder>(bytes); }
JobReport decode_report(const std::string& bytes) { return decode_message<JobReport>(bytes); }

}  // namespace faultline
