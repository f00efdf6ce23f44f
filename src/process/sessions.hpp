#pragma once

#include <sys/types.h>

#include <set>
#include <vector>

// Each command leads a session. Its process group is not enough to find what it started: Ninja, timeout(1) and shells
// with job control put their children in groups of their own.
namespace faultline::process {

using Sessions = std::set<pid_t>;

/// The machine's processes, as far as /proc shows them.
std::vector<pid_t> all_processes();

/// Adds the sessions that members of these have started, as long as their parents live.
Sessions with_descendants(Sessions sessions);

/// Sends the signal once to each process group in the sessions.
void signal_sessions(const Sessions& sessions, int signal);

}  // namespace faultline::process
