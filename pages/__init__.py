"""The app's pages. They arrange; nmfcore computes."""
