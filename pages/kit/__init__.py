"""What pages share: the session, the sidebar, progress and safe text."""
