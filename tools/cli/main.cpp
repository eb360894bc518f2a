#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iostream>

#include "cli.h"

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_DFL);  // a closed pipe ends us quietly, whatever the parent ignores
  std::signal(SIGXFSZ, SIG_IGN);  // a file size limit is a write error, not a crash
  return optype_collector::cli::run_cli({argv + 1, argv + argc}, std::getenv, std::cout, std::cerr,
                                        ::isatty(STDOUT_FILENO) != 0);
}
