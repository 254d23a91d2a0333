# What `cmake --install` installs, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)

install(TARGETS kept)
install(PROGRAMS packaging/kept-service TYPE BIN)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC)

install(CODE "
  set(kept_program [[$<TARGET_FILE:kept>]])
  set(kept_scratch [[${PROJECT_BINARY_DIR}/packaging]])
  set(kept_bindir [[${CMAKE_INSTALL_BINDIR}]])")
install(SCRIPT packaging/InstallGenerated.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Kept contributors <kept@localhost>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "household assistant that keeps its word")
set(CPACK_PACKAGE_DESCRIPTION
    "Kept plans mornings, recovers from delays, does file chores and finds musical
ideas. It is an MCP server with its own web app, and every action ends in a
signed receipt. Start it for good with: kept-service enable")
set(CPACK_STRIP_FILES ON)
# So that the install script sees the real prefix, and not the staging folder.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, ffmpeg, tzdata")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libpam-systemd, openssh-client, restic")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "caddy, rclone")
include(CPack)
