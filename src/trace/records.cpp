#include "trace/records.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <unordered_map>
#include <unordered_set>

#include "trace/dependency_rules.hpp"
#include "trace/mapped_file.hpp"
#include "trace/stand_in/protocol.h"
#include "trace/symbol_tables.hpp"

namespace faultline::trace {
namespace {

struct Field {
  char tag = 0;
  std::string_view content;
};

std::optional<Field> take_field(std::string_view& bytes) {
  std::uint32_t length = 0;
  constexpr std::size_t head = 1 + sizeof length;
  if (bytes.size() < head) return std::nullopt;
  std::memcpy(&length, bytes.data() + 1, sizeof length);
  if (bytes.size() - head < length) return std::nullopt;
  const Field field{bytes.front(), bytes.substr(head, length)};
  bytes.remove_prefix(head + length);
  return field;
}

toolchain::Exit exit_of_status(std::string_view digits) {
  int status = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), status);
  return WIFSIGNALED(status) ? toolchain::Exit::by_signal(WTERMSIG(status))
                             : toolchain::Exit::with_status(WEXITSTATUS(status));
}

void drop_repeated(std::vector<std::string>& files) {
  std::vector<std::string> kept;
  kept.reserve(files.size());  // so that the views stay valid
  std::unordered_set<std::string_view> seen(files.size());
  for (std::string& file : files) {
    if (!seen.contains(file)) seen.insert(kept.emplace_back(std::move(file)));
  }
  files = std::move(kept);
}

bool has_argument(const Action& action, std::string_view argument) {
  return std::ranges::find(action.arguments, argument) != action.arguments.end();
}

class RecordReader {
 public:
  void read(std::string_view fields, std::vector<Action>& actions) {
    Action action;
    bool had_sources = true;
    while (const std::optional<Field> field = take_field(fields)) {
      had_sources = had_sources && field->tag != field_absent;
      take(*field, action);
    }
    action.inputs.insert(action.inputs.begin(), action.sources.begin(), action.sources.end());
    std::erase_if(action.inputs, [](const std::string& file) { return file.starts_with("/dev/"); });
    drop_repeated(action.inputs);
    action.probe = action.probe || (had_sources && left_no_mark(action));
    const bool names_its_outputs = action.kind == Action::Kind::compile && action.output.empty() && !action.probe &&
                                   (has_argument(action, "-c") || has_argument(action, "-S"));
    if (names_its_outputs && (action.succeeded() || action.sources.size() == 1)) {
      for (const std::string& source : action.sources) actions.push_back(alone(action, source));
    } else {
      actions.push_back(std::move(action));
    }
  }

 private:
  void take(const Field& field, Action& action) {
    const std::string_view text = field.content;
    switch (field.tag) {
      case field_link:
        action.kind = Action::Kind::link;
        break;
      case field_archive:
        action.kind = Action::Kind::archive;
        break;
      case field_probe:
        action.probe = true;
        break;
      case field_folder:
        action.folder = text;
        break;
      case field_launcher:
        action.launcher = absolute(action, text);
        break;
      case field_program:
        action.program = absolute(action, text);
        break;
      case field_tool:
        action.tool = absolute(action, text);
        break;
      case field_argument:
        action.arguments.emplace_back(text);
        break;
      case field_delivered:
        action.delivered.emplace_back(text);
        break;
      case field_variable:
        action.variables.emplace(text.substr(0, text.find('=')), text.substr(text.find('=') + 1));
        break;
      case field_source:
        action.sources.push_back(absolute(action, text == "-" ? "/dev/stdin" : text));
        break;
      case field_output:
        action.output = absolute(action, text == "-" ? "/dev/stdout" : text);
        break;
      case field_input:
        add_if_there(action, text);
        break;
      case field_status:
        action.exit = exit_of_status(text);
        break;
      case field_compiler_rules:
        add_headers(action, text);
        break;
      case field_linker_rules:
        for (const std::string& file : linker_prerequisites(text)) add_if_there(action, file);
        break;
      case field_printed:
        action.printed = text;
        break;
      default:
        break;
    }
  }

  /// A linker also reads the driver's temporary objects, which are of no interest.
  void add_if_there(Action& action, std::string_view name) {
    std::string file = absolute(action, name);
    if (file_exists(file)) action.inputs.push_back(std::move(file));
  }

  void add_headers(Action& action, std::string_view rules) {
    for (std::string& name : compiler_prerequisites(rules)) {
      std::string file = absolute(action, name);
      const bool missing = !action.succeeded() && !name.starts_with('/') && !file_exists(file) &&
                           std::ranges::find(action.sources, file) == action.sources.end();
      (missing ? action.missing_headers : action.inputs).push_back(std::move(missing ? name : file));
    }
  }

  /// Links are resolved only up to the last "..", so that one that is retargeted later still shows as a change.
  std::string absolute(const Action& action, std::string_view name) {
    std::string file = name.starts_with('/') ? std::string(name) : (action.folder + '/').append(name);
    for (const std::string_view idle : {"/./", "//"}) {
      for (std::size_t at = 0; (at = file.find(idle, at)) != std::string::npos;) file.erase(at, idle.size() - 1);
    }
    const std::size_t up = file.rfind("/../");
    if (up == std::string::npos) return file;
    const auto [known, is_new] = real_folders_.try_emplace(file.substr(0, up + 3));
    if (is_new) known->second = spellings_of(known->first).back();
    return file.replace(0, up + 3, known->second);
  }

  /// Scripts that try the compiler out have names of their own for the files, but they all clean up.
  static bool left_no_mark(const Action& action) {
    return !action.sources.empty() && std::ranges::none_of(action.sources, file_exists) && !file_exists(action.output);
  }

  /// The part of `cc -c a.c b.c` that concerns one source. It keeps the headers of all.
  Action alone(const Action& whole, const std::string& source) {
    const auto is_other = [&](const std::string& file) {
      return file != source && std::ranges::find(whole.sources, file) != whole.sources.end();
    };
    Action part = whole;
    part.sources = {source};
    std::erase_if(part.inputs, is_other);
    std::erase_if(part.arguments, [&](const std::string& word) { return is_other(absolute(whole, word)); });
    const std::string_view name = base_name(source);
    part.output = absolute(whole, name.substr(0, name.rfind('.'))) + (has_argument(whole, "-S") ? ".s" : ".o");
    return part;
  }

  std::unordered_map<std::string, std::string> real_folders_;
};

/// `ar` adds to an archive, so what earlier runs put there may still be in it.
void inherit_members(Action& later, const Action& earlier) {
  const MappedFile archive(later.output);
  std::unordered_set<std::string_view> names;
  for (const ArchiveMember& member : members_of(archive.bytes())) names.insert(base_name(member.name));
  for (const std::string& file : earlier.inputs) {
    if (names.contains(base_name(file))) later.inputs.push_back(file);
  }
  drop_repeated(later.inputs);
}

void keep_last_of_each_output(std::vector<Action>& actions) {
  std::unordered_map<std::string, Action*> last;
  std::vector<Action> kept;
  kept.reserve(actions.size());  // so that the pointers stay valid
  std::ranges::reverse(actions);
  for (Action& action : actions) {
    const bool has_output = !action.probe && !action.output.empty();
    const auto later = has_output ? last.find(action.output) : last.end();
    if (later == last.end()) {
      Action& moved = kept.emplace_back(std::move(action));
      if (has_output) last.emplace(moved.output, &moved);
    } else if (action.kind == Action::Kind::archive) {
      inherit_members(*later->second, action);
    }
  }
  std::ranges::reverse(kept);
  actions = std::move(kept);
}

std::unordered_set<std::string> linked_files(const std::vector<Action>& actions) {
  std::unordered_set<std::string> files;
  for (const Action& action : actions) {
    if (!action.probe && action.kind != Action::Kind::compile) files.insert(action.inputs.begin(), action.inputs.end());
  }
  return files;
}

/// What a probe depends on, without the names of its scratch files, which differ from run to run.
std::string probe_key(const Action& probe) {
  std::string key = probe.launcher + '\n' + probe.program + '\n' + probe.tool;
  for (const std::string& file : probe.inputs) {
    if (!lies_in(file, probe.folder) && file_exists(file)) key.append("\n").append(file);
  }
  for (const std::string& header : probe.missing_headers) key.append("\n").append(header);
  for (const std::string& word : probe.arguments) {
    if (word.starts_with("-l")) key.append("\n").append(word);
  }
  return key;
}

}  // namespace

BuildTrace read_trace(const std::filesystem::path& records) {
  const MappedFile file(records.string());
  std::string_view bytes = file.bytes();
  BuildTrace trace;
  RecordReader reader;
  while (const std::optional<Field> record = take_field(bytes)) {
    if (record->tag != field_record) break;
    reader.read(record->content, trace.actions);
  }
  keep_last_of_each_output(trace.actions);
  return trace;
}

BuildTrace merge(BuildTrace earlier, BuildTrace later) {
  const std::unordered_set<std::string> once_linked = linked_files(earlier.actions);
  std::unordered_set<std::string> probes;
  std::unordered_set<std::string> made_again;
  for (const Action& action : later.actions) {
    if (action.probe) {
      probes.insert(probe_key(action));
    } else {
      made_again.insert(action.output);
    }
  }

  BuildTrace merged;
  for (Action& action : earlier.actions) {
    const bool stays =
        action.probe ? probes.insert(probe_key(action)).second : action.succeeded() && file_exists(action.output);
    if (stays) merged.actions.push_back(std::move(action));
  }
  std::ranges::move(later.actions, std::back_inserter(merged.actions));
  keep_last_of_each_output(merged.actions);

  const std::unordered_set<std::string> linked = linked_files(merged.actions);
  for (Action& action : merged.actions) {
    action.left_over = action.kind == Action::Kind::compile && !action.probe && !made_again.contains(action.output) &&
                       !linked.contains(action.output) && (action.left_over || once_linked.contains(action.output));
  }
  return merged;
}

}  // namespace faultline::trace
