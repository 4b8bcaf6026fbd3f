"""``python -m foxapple`` is the ``foxapple`` command."""

import sys

from foxapple.cli import main

if __name__ == "__main__":
    sys.exit(main())
