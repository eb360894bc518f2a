"""The commands `ascend-optypes` and `optype_collector`, and `python -m ascend_optypes`."""

import os
import signal
import sys

from ._tool import executable


def main() -> int:
    # Python ignores SIGPIPE and the tool would inherit that, but a closed pipe should end it quietly.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        os.execv(executable(), [executable(), *sys.argv[1:]])
    except OSError as failure:
        # A traceback would exit with 1, which means conflicts.
        print(f"optype_collector: error: cannot run {executable()}: {failure.strerror}", file=sys.stderr)
    return 2


if __name__ == "__main__":
    sys.exit(main())
