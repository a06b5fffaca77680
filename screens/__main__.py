"""`python -m screens`, the same as `referee`."""

import sys

from screens.cli import main

sys.exit(main())
