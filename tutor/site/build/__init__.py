"""Building the site's folder."""
