"""Personal data: pages. Only `progress_file` is for the static site too."""
