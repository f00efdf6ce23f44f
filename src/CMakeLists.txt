# A folder may use only those above it. docs/design.md says what each is for.

# The shared vocabulary
add_subdirectory(support)
add_subdirectory(model)
add_subdirectory(logic)
add_subdirectory(spectra)

# Readers
add_subdirectory(formats)
add_subdirectory(source)
add_subdirectory(toolchain)

# Methods
add_subdirectory(sampling)
add_subdirectory(isolation)
add_subdirectory(scanning)
add_subdirectory(localization)
add_subdirectory(experiments)
add_subdirectory(false_pass)
add_subdirectory(reduction)
add_subdirectory(behavior)

# The outside world
add_subdirectory(process)
add_subdirectory(trace)
add_subdirectory(store)
add_subdirectory(coverage)
add_subdirectory(project)
add_subdirectory(build_systems)
add_subdirectory(suites)

# The job
add_subdirectory(runner)
add_subdirectory(hunt)
add_subdirectory(mending)
add_subdirectory(evaluation)
add_subdirectory(report)

# Entry
add_subdirectory(cli)
