"""What one server will hold and do at once. The command takes larger lists."""

USUAL_PORT = 8765

MAX_UPLOAD_BYTES = 100_000_000
"""Of all the files of a list together, both as they are sent and unpacked."""
MAX_FILES = 100
MAX_ENTRIES = 2_000_000
MAX_CHAIN_BYTES = 20_000_000
"""Of a chain to check, unpacked. That is about a million words, and they are checked in the server itself."""
MAX_FIELD_LENGTH = 20_000
"""Of any field but pasted words."""
MAX_PASTE_SHOWN = 100_000
"""A pasted list that is longer is not put back in its box."""

MAX_HOST_UPLOAD_BYTES = 1_000_000_000
MAX_GUEST_UPLOAD_BYTES = 200_000_000
"""Of the uploads and corrections that are held. Past it, those that have rested longest are forgotten."""
MAX_LISTS = 50
MAX_HELD_BYTES = 2_000_000_000
"""Of loaded lists. Past this or `MAX_LISTS`, the one that has rested longest is loaded again when it is next needed."""
BYTES_PER_ENTRY = 800
"""An estimate that covers a lexicon, its index and its bots."""
MAX_RESULTS = 30
"""For each list. An older one is worked out again when it is next needed."""
MAX_OTHER_RESULTS = 8
"""Previews of tables, and verdicts on records."""

MAX_JOBS = 64
"""Running and waiting."""
MAX_LOADS = 2
"""Running. A list takes most memory while it is being loaded."""
MAX_SEARCHES = 4
"""Running, each in a process of its own."""
MAX_SEARCH_BYTES = 4_000_000_000
MAX_SEARCH_SECONDS = 3_600
