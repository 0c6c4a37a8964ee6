"""All that is stored about one person: exporting, merging and erasing it."""
