# A folder may use only those above it. docs/design.md says what each is for.

# Data
add_subdirectory(support)
add_subdirectory(model)
add_subdirectory(spectra)

# Foundations
add_subdirectory(logic)
add_subdirectory(formats)
add_subdirectory(source)
add_subdirectory(toolchain)

# Methods
add_subdirectory(isolation)
add_subdirectory(sampling)
add_subdirectory(behavior)
add_subdirectory(localization)
add_subdirectory(false_pass)
add_subdirectory(reduction)

# The outside world
add_subdirectory(process)
add_subdirectory(trace)
add_subdirectory(execution)
add_subdirectory(store)
add_subdirectory(project)
add_subdirectory(discovery)
add_subdirectory(coverage)
add_subdirectory(suites)

# The job
add_subdirectory(hunt)
add_subdirectory(evaluation)
add_subdirectory(report)

# Entry
add_subdirectory(cli)
