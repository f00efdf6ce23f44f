#include <cstdio>
#include <exception>
#include <filesystem>
#include <iostream>
#include <new>

#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "store/run.hpp"
#include "support/error.hpp"

namespace faultline::cli {
namespace {

ExitStatus run_command_line(std::span<char*> arguments) {
  std::vector<Command> commands{
      // In the order of the help.
      init_command(),     scan_command(),   hunt_command(),    mend_command(),   run_command(),
      report_command(),   merge_command(),  isolate_command(), model_command(),  sample_command(),
      check_command(),    reduce_command(), audit_command(),   locate_command(), import_command(),
      evaluate_command(), fts_command(),    convert_command(), worker_command(),
  };
  commands.push_back(describe_command(commands));
  Context context{.stop_on_interrupt = stop_on_interrupt};
  const Command* command = parse_arguments(commands, arguments, context);
  const ExitStatus status = command == nullptr ? ExitStatus::answered : command->run(context);
  if (std::fflush(stdout) != 0) throw UnfinishedError("cannot write the result to standard output");
  return status;
}

ExitStatus run_and_report_errors(std::span<char*> arguments) {
  try {
    return run_command_line(arguments);
  } catch (const InputError& error) {
    std::cerr << error.what() << '\n';
    return ExitStatus::bad_input;
  } catch (const Error& error) {
    std::cerr << error.what() << '\n';
  } catch (const Stopped&) {
    return ExitStatus::interrupted;
  } catch (const std::bad_alloc&) {
    std::cerr << "faultline: error: out of memory\n";
  } catch (const std::filesystem::filesystem_error& error) {
    const bool full = error.code() == std::errc::no_space_on_device;
    std::cerr << render({"cannot use '" + error.path1().string() + "': " + error.code().message(),
                         full ? "free some space and run the command again" : ""})
              << '\n';
  } catch (const std::exception& error) {
    std::cerr << "faultline: error: " << error.what() << '\n';
  }
  return ExitStatus::undecided;
}

}  // namespace
}  // namespace faultline::cli

int main(int count, char** arguments) {
  using namespace faultline::cli;
  const ExitStatus status = run_and_report_errors({arguments, static_cast<std::size_t>(count)});
  return static_cast<int>(was_interrupted() ? ExitStatus::interrupted : status);
}
