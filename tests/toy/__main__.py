"""``python -m tests.toy`` is the ``foxapple`` command with the toy registered."""

import sys

from foxapple.cli import main
from tests.toy import registered

with registered():
    sys.exit(main())
