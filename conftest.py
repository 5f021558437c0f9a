"""No test, and no chapter that is run as one, may see what a reader has uploaded here."""

import os
import tempfile

from recsys_helpers.demos import uploads

EMPTY = tempfile.TemporaryDirectory()
os.environ[uploads.VARIABLE] = EMPTY.name
