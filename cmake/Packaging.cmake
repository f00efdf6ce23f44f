# What `cmake --install` and `cpack` deliver. docs/install.md describes it.
include(GNUInstallDirs)

install(TARGETS faultline)

# The program describes itself when it is installed, so these know every command and cost a build nothing.
set(described ${PROJECT_BINARY_DIR}/described)
file(MAKE_DIRECTORY ${described})
install(CODE "set(faultline [[$<TARGET_FILE:faultline>]])\nset(described [[${described}]])")
install(CODE [[
  execute_process(COMMAND ${faultline} describe man COMMAND gzip -9n OUTPUT_FILE ${described}/faultline.1.gz
                  COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${faultline} describe bash OUTPUT_FILE ${described}/faultline COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${faultline} describe zsh OUTPUT_FILE ${described}/_faultline COMMAND_ERROR_IS_FATAL ANY)
  # Debian's zsh looks in one folder under /usr, and in another under /usr/local.
  set(zsh_functions site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES "(^|/)usr/?$" AND EXISTS /etc/debian_version)
    set(zsh_functions vendor-completions)
  endif()
]])
install(FILES ${described}/faultline.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${described}/faultline DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${described}/_faultline DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_functions}")

install(DIRECTORY docs/ TYPE DOC)
install(FILES CHANGELOG.md TYPE DOC)
install(DIRECTORY examples/parcel examples/coffee DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples
        PATTERN .faultline EXCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)

# The notices of the code that is inside the binary travel with it.
set(notices ${CMAKE_INSTALL_DOCDIR}/licenses)
foreach(package libasm-java libcadical-dev libcli11-dev libfmt-dev libhwy-dev libjacoco-java libsqlitecpp-dev
                libtomlplusplus-dev nlohmann-json3-dev rapidjson-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION ${notices} RENAME ${package} OPTIONAL)
endforeach()
foreach(language c cpp java)
  get_target_property(notice grammar_${language} LICENSE_FILE)
  install(FILES ${notice} DESTINATION ${notices} RENAME tree-sitter-${language})
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The faultline authors" CACHE STRING "The package's maintainer, as NAME <ADDRESS>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "find the options and lines that break a configurable program")
set(CPACK_PACKAGE_DESCRIPTION "faultline builds and tests a small sample of a project's configurations,
narrows each failure down to the options that cause it, and ranks the
lines that may be at fault.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "graphviz")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "build-essential, cmake, default-jdk-headless, slurm-client")
include(CPack)
