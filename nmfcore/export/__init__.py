"""Results as files: spreadsheets, tables for papers, and self-contained HTML reports."""
