# Runs at install time, since only then is the prefix known: the systemd unit and the completions.

get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}" ABSOLUTE)
get_filename_component(kept_installed "${kept_bindir}/kept" ABSOLUTE BASE_DIR "${prefix}")

# systemd reads share/ under ~/.local and /usr/local alike. Debian has places of its own.
if(prefix STREQUAL "/usr")
  set(unit_folder lib/systemd/user)
  set(zsh_folder share/zsh/vendor-completions)
else()
  set(unit_folder share/systemd/user)
  set(zsh_folder share/zsh/site-functions)
endif()

configure_file("${CMAKE_CURRENT_LIST_DIR}/kept.service.in" "${kept_scratch}/kept.service" @ONLY)
file(INSTALL "${kept_scratch}/kept.service" DESTINATION "${prefix}/${unit_folder}")

function(install_completion shell folder name)
  execute_process(COMMAND "${kept_program}" completion ${shell}
                  OUTPUT_FILE "${kept_scratch}/${name}" COMMAND_ERROR_IS_FATAL ANY)
  file(INSTALL "${kept_scratch}/${name}" DESTINATION "${prefix}/${folder}")
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()

install_completion(bash share/bash-completion/completions kept)
install_completion(zsh ${zsh_folder} _kept)
install_completion(fish share/fish/vendor_completions.d kept.fish)
