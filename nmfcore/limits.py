"""How large a document and an upload may be."""

MAX_SENTENCES = 5_000
MAX_SENTENCE_WORDS = 2_000
# Far more than 5,000 real sentences hold. It lets a huge text be refused without splitting it.
MAX_CHARACTERS = 5_000_000

MEGABYTE = 1_000_000
MAX_UPLOAD_BYTES = 100 * MEGABYTE
MAX_UNPACKED_BYTES = 1_000 * MEGABYTE
MAX_UNPACKED_FILES = 100_000
MAX_ARCHIVE_DEPTH = 3
# Of one document with its markup: a text, Markdown or HTML file, a <DOC>, a Word file's body.
MAX_PROSE_BYTES = 20 * MEGABYTE
MAX_ELEMENTS = 100_000  # The tags of a web page, or the paragraphs and runs of a Word file.
MAX_PAGE_PARAGRAPHS = 20_000  # Of a web page, with its comments.

# Of a table, or of a file with a document on each line.
MAX_ROWS = 1_000_000
MAX_CELLS = 20_000_000
MAX_LINE_CHARACTERS = 100 * MEGABYTE
