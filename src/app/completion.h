#pragma once

#include <CLI/CLI.hpp>

namespace kept {

// A script for bash, zsh or fish, from the commands and flags as they are declared.
std::string CompletionScript(const CLI::App& app, const std::string& shell);

}  // namespace kept
