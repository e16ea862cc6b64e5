import sys

from hub.reference.sections import document

sys.stdout.buffer.write(document().encode())
